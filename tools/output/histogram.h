/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Histograms as bars of text, from the first bucket that has a count to the last. */
#ifndef WHOCALLED_OUTPUT_HISTOGRAM_H
#define WHOCALLED_OUTPUT_HISTOGRAM_H

#include <stdio.h>

#include "model/profile.h"

int histogram_print_values(FILE *out, const s64 counts[NR_BUCKETS]);
int histogram_print_durations(FILE *out, const s64 counts[NR_TIME_BUCKETS]);

/* The lines of bars that histogram_print_durations() prints. */
size_t histogram_height(const s64 counts[NR_TIME_BUCKETS]);

#endif /* WHOCALLED_OUTPUT_HISTOGRAM_H */
