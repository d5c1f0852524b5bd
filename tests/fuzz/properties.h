/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What must hold of any input to our parsers, for the fuzzer and for the seeded
 * tests. Each returns NULL, or the property that was broken.
 */
#ifndef WHOCALLED_FUZZ_PROPERTIES_H
#define WHOCALLED_FUZZ_PROPERTIES_H

#include <stddef.h>

/* A line for /proc/whocalled/probes. */
const char *check_line(const char *line, size_t len);

/* A file for "whocalled report". Its length picks the options. */
const char *check_input(const char *text, size_t len);

/* The same for the reader alone, which can be tried far more often. */
const char *check_reading(const char *text, size_t len);

#endif /* WHOCALLED_FUZZ_PROPERTIES_H */
