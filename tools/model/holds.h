/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Who holds what: copied from the module's files, or rebuilt from its events.
 * Times are a recording's timestamps. In a saved file, the moment of saving is 0.
 */
#ifndef WHOCALLED_MODEL_HOLDS_H
#define WHOCALLED_MODEL_HOLDS_H

#include <sys/queue.h>

#include "model/names.h"
#include "model/profile.h"
#include "trace/abi.h"
#include "util/array.h"

/* The most live requests on one limit in a recording. Capped, since each change visits them all. */
#define MAX_REQUESTS 10000

struct watch {
	enum wc_combine combine;
	const char *unit;
	s64 lost;
	struct accuracy accuracy;
	char name[];
};

/* One input. Objects of different inputs are never mixed; totals are. */
struct source {
	const char *name;
	bool recorded;		/* rebuilt from events */
	bool timeless;		/* on a clock that does not count time */
	s64 since;		/* when a recording begins */
	s64 now;		/* the moment at which its holds are live */
	struct source *next;
};

struct holder {
	struct site *caller;
	struct stack *stack;	/* or NULL */
	struct task *task;	/* or NULL */
	int pid;
};

/* A value that one caller holds on an object. For a reference count, gets and puts change it. */
struct hold {
	struct object *object;
	struct holder holder;
	u64 id;
	s64 value;
	s64 since, until;	/* until is set when it ends */
	s64 winning_since;
	s64 won_ns;		/* time spent winning, not counting the current spell */
	s64 gets, puts;
	bool winner;
	/* An unpaired count that began with a put; not a hold in the totals. */
	bool owed;
	bool unexplained;	/* its caller is unknown: it began at some time before since */

	LIST_ENTRY(hold) link;
};

/* From time on, the effective value was this. */
struct step {
	s64 time;
	s64 effective;
};

/* A period in which this hold decided a limit. The reigns of tied holds overlap. */
struct reign {
	const struct hold *hold;
	s64 since, until;
};

LIST_HEAD(hold_list, hold);

struct object {
	struct object_key {
		struct watch *watch;
		struct source *source;
		const char *name;
	} key;
	const char *cpus;	/* of a cpufreq policy, or NULL */
	s64 effective;
	bool unpaired;		/* each hold is one caller's gets less its puts */
	struct hold_list live;

	/*
	 * Filled only from a recording, with KEEP_HISTORY. A sum has no reigns, as all its
	 * holds win.
	 */
	struct hold_list ended;	/* the last to end first */
	struct array steps;	/* in order of time */
	struct array reigns;	/* in order of their ends; the last end at source->now */

	/* While events are replayed. */
	struct hold *remainder;	/* the part of the effective value that no hold explains */
	s64 known;		/* the sum of the other holds */
	size_t nr_live, nr_winners;
};

struct total_key {
	struct watch *watch;
	struct site *caller;
	struct stack *stack;
};

struct total {
	struct total_key key;
	s64 holds, held_ns, winning_ns, longest_ns, unchanged, stray;
};

struct holds {
	struct map watches, objects, totals;
	struct source *sources;	/* the newest first */
	struct map ids;		/* the live holds of the recording that is being read */
	bool keep_history;
};

/* Each of these returns NULL if memory runs out. Strings are from struct names. */
struct watch *holds_watch(struct holds *holds, struct span name);
struct source *holds_new_source(struct holds *holds, const char *name);
struct object *holds_object(struct holds *holds, const struct object_key *key);
struct hold *holds_new_hold(struct object *object, const struct hold *like);

/* Adds @total to the one in @totals that has its key. */
int totals_add(struct map *totals, const struct total *total);

void holds_free(struct holds *holds);

static inline bool holds_exist(const struct holds *holds)
{
	return map_count(&holds->objects) || map_count(&holds->totals);
}

/* The memory watch can have millions of holds, so they are shown by caller and not by object. */
static inline bool watch_is_grouped(const struct watch *watch)
{
	return !strcmp(watch->unit, "B");
}

static inline s64 elapsed(s64 since, s64 until)
{
	return until > since ? sub_clamped(until, since) : 0;
}

#endif /* WHOCALLED_MODEL_HOLDS_H */
