/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The columns before an event, in every layout:
 *
 *   task-12  (  10) [001] d..1.  27.777026:      TGID and flags are optional
 *   task-12         [001] .....  83991921749:    a clock that counts ticks
 *   task-12           1d..1. 39070us*:           latency-format
 *   task-12           1d..1. 27.777026:          trace-cmd report -l
 *   task 12 1 0 00000000 00000001 [1a7f2b] 39.070ms (+0.014ms):    the same, verbose
 */
#ifndef WHOCALLED_INPUT_COLUMNS_H
#define WHOCALLED_INPUT_COLUMNS_H

#include "input/join.h"

struct columns {
	struct context context;	/* complete except for its task */
	struct span comm;
	const char *time;	/* where the timestamp's column begins, or NULL */
	const char *event;	/* the rest of the line */
};

/* The parts of columns, for the other layouts too. A number must be below @limit. */
bool columns_take_int(const char **p, int *value, u64 limit);
const char *columns_take_flags(const char *p, struct context *context);

/* "27.777026", "83991921749" or "39070us*" */
bool columns_take_time(const char **cursor, struct origin *origin);

/* The last timestamp up to its decimal point, which the next one mostly begins with too. */
struct second {
	u64 text, mask;		/* as scan_word() gives it */
	size_t len;		/* or 0 */
	s64 ns;
};

/* Reads the timestamp at columns->time, and finds the event after it. */
bool columns_parse_time(struct columns *columns, const char *end, struct second *second);

/*
 * A task's name can hold anything, even what looks like columns. The kernel pads
 * it to a fixed width, so this looks only there and is never misled.
 */
bool columns_parse_padded(struct span line, struct columns *columns);

/* Finds the columns in a line whose padding was removed, or that has a prefix. */
bool columns_parse_loose(struct span line, struct columns *columns);

/* pstore's "CPU:0 ts:1 ADDRESS  ADDRESS  f <- g+0x1/0x2", where old kernels have "0" for the first two. */
bool columns_parse_pstore(const char *p, struct columns *columns);

#endif /* WHOCALLED_INPUT_COLUMNS_H */
