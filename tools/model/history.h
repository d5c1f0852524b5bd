/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What happened to each object of a recording, in order of time. It needs KEEP_HISTORY. */
#ifndef WHOCALLED_MODEL_HISTORY_H
#define WHOCALLED_MODEL_HISTORY_H

#include "model/report.h"

/* A time for which a hold was held, or was winning. */
struct period {
	const struct hold *hold;
	s64 since, until;
	bool began_earlier;	/* than since */
	bool goes_on;		/* after until */
};

/* One object's history, clipped to the filter's times. Valid only during the visit callback. */
struct history {
	const struct object *object;
	bool splits_waits;	/* as in struct historian */
	s64 from, until;	/* the same for all the objects of one source */
	struct array steps;	/* struct step */
	/*
	 * Both hold struct period, sorted by start. Only a limit has reigns, which are the
	 * periods in which a hold won. The memory watch has too many holds to list.
	 */
	struct array holds, reigns;
};

struct historian {
	int (*visit)(struct historian *historian, const struct history *history);
	bool splits_waits;	/* a wait for a lock is one period for each holder of the lock */
};

/* Whether any input was hold events, on a clock that counts time. */
bool history_exists(const struct report *report);

/* Visits objects by input, watch and name. Stops at the first error of a visit, and returns it. */
int history_walk(struct historian *historian, const struct report *report);

#endif /* WHOCALLED_MODEL_HISTORY_H */
