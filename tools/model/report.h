/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Everything that was read. Zero-initialise it, set its options (filter, keep, ...), let the
 * inputs add to it, and hand it to a format.
 */
#ifndef WHOCALLED_MODEL_REPORT_H
#define WHOCALLED_MODEL_REPORT_H

#include "model/calls.h"
#include "model/filter.h"
#include "model/holds.h"
#include "model/locator.h"
#include "model/profile.h"

/* Flags for report.keep, besides those of enum key. */
#define KEEP_HISTORY	BIT(16)	/* the holds that have ended, and the longest single calls */
#define KEEP_ALL_CALLS	BIT(17)	/* with KEEP_HISTORY: every single call */
#define KEEP_SINGLES	BIT(18)	/* every hold of memory with its id, however many there are */

/* What is not in the counts. */
struct losses {
	s64 lost;	/* events that the kernel dropped */
	s64 gaps;	/* places where events were dropped and not counted */
	s64 unread;	/* lines or records that made no sense */
	s64 callerless;	/* events that name no caller and have no stack */
	s64 handoffs;	/* hand-offs that the module had no room for, whose causes are "?" */
};

struct build_id {
	const char *module;	/* "vmlinux", or a module's name */
	const char *id;		/* in hex */
};

struct report {
	struct filter filter;
	/*
	 * Which of KEY_SITE, KEY_STACK, KEY_PID, KEY_CPU, KEY_VALUE, KEY_TEXT and the KEEP flags
	 * to spend memory on. Events, callers, causes and the names of tasks are always kept.
	 */
	unsigned int keep;
	bool is_diff;
	bool counts_holds;	/* the profile counts live holds, and not calls: see growth.h */

	struct locator *locator;	/* gives callers and frames their lines, if not NULL */
	bool takes_all;		/* no option drops a record, or changes the caller that it names */
	enum side side;		/* where records go */
	struct names names;
	struct map causes;
	bool has_causes[NR_SIDES];
	struct map value_sets;
	bool has_details;	/* some record had a struct details */
	bool has_durations;
	bool asks_durations;	/* some probe has the duration as a value */
	struct profile profile;
	struct calls calls;
	struct holds holds;
	struct losses losses[NR_SIDES];
	struct map build_ids;	/* merged files may give one module several */
	s64 filtered;		/* calls that the filter left out */
	u64 order;		/* numbers the events as they are read */
};

/* Whether a reader must bother with the frames of a record that names its caller. */
static inline bool report_needs_frames(const struct report *report)
{
	return (report->keep & KEY_STACK) || filter_searches(&report->filter);
}

/* Only @name is needed; the others may be zeroed. Returns NULL if memory runs out. */
struct event *report_event(struct report *report, struct span name, struct span target,
			   struct span object, struct span unit);

/* Applies --skip and --level. @stack is NULL unless stacks are kept and there is one. */
int report_find_caller(struct report *report, const struct origin *origin,
		       struct site **caller, struct stack **stack);

/* Sets the site and the stack of @cause from @origin. --skip and --level do not apply to it. */
int report_place_cause(struct report *report, const struct origin *origin, struct cause *cause);

/* Call it when the options are set, before each input's records. */
void report_begin_input(struct report *report);

int report_add(struct report *report, const struct record *record);
int report_add_build_id(struct report *report, struct span module, struct span id);

void losses_add(struct losses *to, const struct losses *from);

/* The losses of the traces, with those of the probes and watches that the filter lets through. */
struct losses report_losses(const struct report *report, enum side side);

/*
 * What @watch's holds and the kernel's memory changed by in the time that the report is about:
 * between a diff's sides, in its recordings, or since the watch began.
 */
struct change report_change(const struct report *report, const struct watch *watch);

/* Must follow an input's records. If it was a trace, @span_ns gives its events their rates. */
int report_end_input(struct report *report, s64 span_ns);

void report_free(struct report *report);

#endif /* WHOCALLED_MODEL_REPORT_H */
