/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The kernel records a stack as an entry of its own, after the event. Other
 * CPUs' events come between the two, and so may an interrupt's. So each event
 * waits in a slot, one for each CPU and context. A trigger can send a synthetic
 * event, with its stack, between an event and that one's stack, so the event
 * before the last waits too.
 */
#ifndef WHOCALLED_INPUT_JOIN_H
#define WHOCALLED_INPUT_JOIN_H

#include "model/record.h"

#define MAX_CPUS	8192
#define SLOT_FRAMES	128	/* frames in an event's own text */

enum irq_context { IN_TASK, IN_SOFTIRQ, IN_HARDIRQ, IN_NMI, NR_IRQ_CONTEXTS };

/* What the columns before an event say. */
struct context {
	struct origin origin;
	enum irq_context irq;
	bool irqs_on;		/* false if they were off, or if the columns do not say */
};

/* From an entry's common_flags. */
static inline void context_set_flags(struct context *context, u64 flags)
{
	context->irq = flags & WC_FLAG_NMI ? IN_NMI : flags & WC_FLAG_HARDIRQ ? IN_HARDIRQ :
		       flags & WC_FLAG_SOFTIRQ ? IN_SOFTIRQ : IN_TASK;
	context->irqs_on = !(flags & WC_FLAG_IRQS_OFF);
}

/* Where an event's stack begins. */
enum __attribute__((packed)) stack_start {
	START_IN_TRACER,	/* in the tracer's frames, or at the traced function */
	START_AT_PROBE,		/* the same, but the probe may be in the function's prologue */
	START_UNSURE,		/* the same, or at the caller */
};

/* Which of x86's unwinders the kernel has. */
enum unwinder { UNWINDER_UNKNOWN, UNWINDER_FRAME_POINTER, UNWINDER_ORC };

struct slot {
	struct record record;	/* not counted if record.event is NULL */
	struct site *point;	/* the function that was probed, if the event says */
	struct task *interrupt;	/* the one that the event's notes name, or NULL */
	struct slot *earlier;	/* the other slot of its CPU and context */
	enum irq_context irq;	/* what the entry's flags say */
	bool waiting;
	bool has_stack;		/* the event has stack= itself, so ignore a stack entry after it */
	bool is_vague;		/* its columns may lack the CPU, the task and the flags */
	enum stack_start stack_start;
	struct site *frames[SLOT_FRAMES];
	struct details details;	/* valid if record.details points to it */
};

/*
 * Call for an event that a breakpoint may have sent. x86 flags all that runs in a breakpoint as
 * an NMI, whatever was running, so that flag then says nothing.
 */
static inline void slot_doubt_nmi(struct slot *slot)
{
	if (slot->irq == IN_NMI)
		slot->irq = IN_TASK;
}

struct join {
	struct slot *slots[MAX_CPUS + 1][NR_IRQ_CONTEXTS];	/* by CPU + 1 */
	int nr_rows;
	struct slot lone;
	unsigned int machine;	/* SITE_X86 or SITE_ARM64, if an earlier stack told which */
	enum unwinder unwinder;
	bool was_trusted;	/* a probe's stack gave a caller while the unwinder was not known */

	/* The stack that is being read. */
	struct context context;
	struct slot *owner;
	u32 depth;
	u32 enough;	/* frames to read if only the caller is wanted */
	unsigned int flags;	/* of all its frames */
	struct site *frames[MAX_FRAMES];
};

struct reader;

/* Gives a slot to a new event, and counts the event that was in it. */
int join_begin_event(struct reader *reader, const struct context *context, struct slot **slot);

/* The slot that join_begin_event() last gave for @context, or NULL. */
struct slot *join_last_event(struct reader *reader, const struct context *context);

/* For an event that never has a stack, and may come between another event and that one's stack. */
struct slot *join_begin_lone(struct reader *reader, const struct context *context);
int join_end_lone(struct reader *reader);

int join_begin_stack(struct reader *reader, const struct context *context);
int join_add_frame(struct reader *reader, struct site *site);
void join_drop_frame(struct reader *reader);
int join_end_stack(struct reader *reader);

/* Adds "?" for a frame that could not be read because of @err, and returns @err. */
int join_add_unread_frame(struct reader *reader, int err);

/* Whether more frames of the stack being read would affect the report. */
bool join_wants_frames(const struct reader *reader);

int join_flush_cpu(struct reader *reader, int cpu);
int join_flush_all(struct reader *reader);
void join_free(struct join *join);

#endif /* WHOCALLED_INPUT_JOIN_H */
