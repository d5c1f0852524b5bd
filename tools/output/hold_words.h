/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tables say about holds, in words. The text is not escaped. */
#ifndef WHOCALLED_OUTPUT_HOLD_WORDS_H
#define WHOCALLED_OUTPUT_HOLD_WORDS_H

#include "model/holders.h"
#include "output/phrase.h"

/* How old the one hold of @row is, and whatever else is known of it. May be empty. */
struct phrase hold_words(const struct holds *holds, const struct holder_row *row);

/* The first few tasks of a group of the blocked watch, or the first few objects of another. */
struct phrase example_words(const struct holder_row *row);

/* A sentence that says why @watch has no rows. @watch is NULL if there is no watch to show. */
struct phrase absence_words(const struct report *report, const struct watch *watch);

#endif /* WHOCALLED_OUTPUT_HOLD_WORDS_H */
