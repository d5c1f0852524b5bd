/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counts by caller, at the finest grain that the output will need. */
#ifndef WHOCALLED_MODEL_PROFILE_H
#define WHOCALLED_MODEL_PROFILE_H

#include "model/record.h"

/* The keys that rows can be grouped by, as in --by. */
enum key {
	KEY_EVENT	= BIT(0),
	KEY_CALLER	= BIT(1),
	KEY_SITE	= BIT(2),	/* keep offsets, in the caller and in stacks */
	KEY_MODULE	= BIT(3),
	KEY_STACK	= BIT(4),
	KEY_TASK	= BIT(5),
	KEY_PID		= BIT(6),
	KEY_CPU		= BIT(7),
	KEY_VALUE	= BIT(8),
	KEY_PROCESS	= BIT(9),
	KEY_OBJECT	= BIT(10),
	KEY_CAUSE	= BIT(11),
	/* These two tell causes further apart, and have no names in --by. */
	KEY_CAUSE_PID	= BIT(12),
	KEY_CAUSE_HOPS	= BIT(13),
	KEY_DURATION	= BIT(14),	/* its power of two */
	KEY_TEXT	= BIT(15),	/* the value if it is a string or a symbol; has no name in --by */
	KEY_TRAIL	= BIT(16),	/* the object and the task of a total; has no name in --by */
};

/* What --by cause stands for. */
#define CAUSE_KEYS (KEY_CAUSE | KEY_CAUSE_PID)

/* The keys that give each caller a row of its own. */
#define CALLER_KEYS (KEY_CALLER | KEY_SITE | KEY_STACK)

/* The keys that only a live hold has, and not a total. */
#define LIVE_KEYS (KEY_TASK | KEY_PID | KEY_PROCESS | KEY_OBJECT)

/* A diff reads two inputs into one profile. Any other report has only SIDE_AFTER. */
enum side { SIDE_AFTER, SIDE_BEFORE, NR_SIDES };

/* Powers of two: bucket 64 is 0, 65 is 1, 66 is 2 to 3, 63 is -1, 62 is -3 to -2. */
#define NR_BUCKETS 128

/* What the module's stats file says of how far a probe's or a watch's numbers can be trusted. */
struct accuracy {
	bool inexact;	/* hits may have been missed, beyond those that are counted as lost */
	s64 gaps;	/* times that its hook was switched off, or a child could not be followed */
};

/* The counts in a probe's row of stats that a report explains one by one. */
enum shortfall {
	SHORT_MISSED,		/* only of a probe that follows returns */
	SHORT_UNRETURNED,
	SHORT_FAULT,
	SHORT_CUT,
	SHORT_UNDER_WAY,	/* not lost, and not counted yet */
	NR_SHORTFALLS
};

/* Their keys in stats. */
extern const char *const shortfall_keys[NR_SHORTFALLS];

/* A probe of the module's, or an event of a trace, identified by its name. */
struct probe {
	s64 age_ns[NR_SIDES];	/* how long it was counted for; 0 if unknown */
	s64 lost[NR_SIDES];
	s64 shortfalls[NR_SIDES][NR_SHORTFALLS];
	s64 calls[NR_SIDES];	/* how many calls under way it can follow; 0 if it follows none */
	struct accuracy accuracy;
	bool in_trace;		/* seen in the trace that is being read */
	char name[];
};

#define UNIT_KHZ "kHz"

/* Strings are from struct names, and "" where they do not apply. */
struct event_key {
	const char *name;
	const char *target;	/* what a probe hit, if that is not its name */
	const char *object;	/* "cid0/max" for a frequency request */
	const char *unit;	/* of its values */
	s64 unloaded;		/* in a diff of holds: those that an unloaded module left */
};

struct event {
	struct event_key key;
	struct probe *probe;
	s64 *histogram;		/* NR_BUCKETS counts, or NULL if no single value was seen */
	const char *value_field;	/* the one field that --value names, if that is its value; or NULL */
	bool no_amounts;	/* some of its values are names or durations, so it has no histogram */
	enum verdict wanted;
};

/* A member that is not being grouped by is NULL, NO_PID, NO_CPU or 0. */
struct cell_key {
	struct event *event;
	struct site *caller;
	struct stack *stack;
	struct task *task;
	struct cause *cause;
	s64 value;
	int pid;
	int cpu;
	u32 has_value;
	u32 side;

	/* The key of a cell that has no sums ends here. */
	const char *text;	/* with has_value, the value's name; without, a string or a symbol */
	const struct value_set *set;
	__u16 is_cut;		/* of the text */
	__u16 has_sums;
	__u16 has_bucket;
	__u16 bucket;		/* of durations */
};

struct cell {
	struct cell_key key;
	struct tally tally;
	struct sums sums[];	/* one if key.has_sums */
};

struct profile {
	struct map probes, events, cells;
	struct counters *counters;	/* see counters.h */
};

/* The function or the tracepoint that was hit. */
static inline const char *event_target(const struct event *event)
{
	return *event->key.target ? event->key.target : event->key.name;
}

struct probe *profile_probe(struct profile *profile, struct span name);
struct event *profile_event(struct profile *profile, const struct event_key *key);
int profile_add(struct profile *profile, const struct cell_key *key, const struct tally *tally);

/* The same for a key with has_sums. The first value of @sums has the count. */
int profile_add_sums(struct profile *profile, const struct cell_key *key, const struct sums *sums);

/* The two halves of profile_add(). The histogram takes only a tally with a single value. */
int profile_add_to_cell(struct profile *profile, const struct cell_key *key, const struct tally *tally);
int profile_add_to_histogram(struct event *event, const struct tally *tally);

void profile_free(struct profile *profile);

/* The least and the greatest value in a bucket of a histogram. */
void bucket_bounds(int bucket, s64 *least, s64 *greatest);

#endif /* WHOCALLED_MODEL_PROFILE_H */
