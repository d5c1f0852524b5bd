/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What both timelines say of a single call. */
#ifndef WHOCALLED_OUTPUT_CALL_WORDS_H
#define WHOCALLED_OUTPUT_CALL_WORDS_H

#include "model/calls.h"
#include "output/phrase.h"

/* "sh (198)", "idle on CPU 1" or "hardirq on CPU 0" */
struct phrase call_thread_words(const struct call *call);

/* "retval=-EINVAL, size=12"; empty if it has no value but its duration. */
struct phrase call_value_words(const struct call *call);

#endif /* WHOCALLED_OUTPUT_CALL_WORDS_H */
