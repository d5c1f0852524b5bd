/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the outputs say about waits for locks, in words. The text is not escaped. */
#ifndef WHOCALLED_OUTPUT_LOCK_WORDS_H
#define WHOCALLED_OUTPUT_LOCK_WORDS_H

#include "model/chains.h"
#include "output/phrase.h"

/* "sh (198)", "readers" or "?". */
struct phrase blocker_words(const struct blocker *blocker);

/* "sh (198)" for the task that waits. */
struct phrase waiter_words(const struct hold *hold);

/* "mutex NAME" or "rwsem NAME", for the lock that @hold waits for. */
struct phrase lock_words(const struct hold *hold);

/* "held by sh (198)", or why the holder is not named. */
struct phrase held_words(const struct wait *wait);

/* The same, with where that holder is now. @by is a set of enum key. */
struct phrase link_words(const struct link *link, unsigned int by);

#endif /* WHOCALLED_OUTPUT_LOCK_WORDS_H */
