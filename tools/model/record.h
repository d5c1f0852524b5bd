/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every kind of input is turned into. */
#ifndef WHOCALLED_MODEL_RECORD_H
#define WHOCALLED_MODEL_RECORD_H

#include "model/cause.h"
#include "model/sums.h"

#define NO_PID (-1)
#define NO_CPU (-1)

/* Trace clocks such as x86-tsc and counter do not count time. */
enum clock { CLOCK_NONE, CLOCK_NS, CLOCK_TICKS, NR_CLOCKS };

/* What follows a string that was cut, for people. */
#define TEXT_CUT_WORDS "... (cut)"

/* Who did something, and when. */
struct origin {
	struct site *caller;	/* as the input names it, or NULL */
	struct site **frames;	/* innermost first */
	u32 depth;
	u32 first_level;	/* the level of frames[0] */
	struct task *task;	/* or an interrupt, which has no pid; or NULL */
	int pid;
	int cpu;
	enum clock clock;
	s64 time;
};

/* What an event or a row has besides one plain number. */
struct details {
	struct sums sums;
	const char *text;	/* the first value if it is a string or a symbol, or NULL */
	bool is_cut;		/* the text is only the start of the string */
	bool has_bucket;
	u32 bucket;		/* of its durations */
};

/* One event of a trace, or one row of a callers file. */
struct record {
	struct event *event;
	struct origin origin;
	struct cause *cause;	/* or NULL */
	struct tally tally;	/* with its first value */
	const struct details *details;	/* or NULL */
};

#endif /* WHOCALLED_MODEL_RECORD_H */
