/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every kind of input is turned into. */
#ifndef WHOCALLED_MODEL_RECORD_H
#define WHOCALLED_MODEL_RECORD_H

#include "model/cause.h"
#include "model/tally.h"

#define NO_PID (-1)
#define NO_CPU (-1)

/* Trace clocks such as x86-tsc and counter do not count time. */
enum clock { CLOCK_NONE, CLOCK_NS, CLOCK_TICKS, NR_CLOCKS };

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

/* One event of a trace, or one row of a callers file. */
struct record {
	struct event *event;
	struct origin origin;
	struct cause *cause;	/* or NULL */
	struct tally tally;
};

#endif /* WHOCALLED_MODEL_RECORD_H */
