/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The names and limits that the module and the tool must agree on.
 * docs/formats.md describes the text that carries them.
 */
#ifndef WHOCALLED_ABI_H
#define WHOCALLED_ABI_H

#define WC_NAME			"whocalled"
#define WC_VERSION		"0.1.0"
#define WC_PROC_DIR		"/proc/" WC_NAME

/* The first line of the callers, holders and totals files. */
#define WC_FORMAT_MAGIC		"# whocalled "
#define WC_FORMAT_VERSION	1

/* The option of a trace.dat that has our comment lines: "trace-cmd report --stat" prints it. */
#define WC_TRACEDAT_NOTES	2
/* The option that says that the clock's name follows the table of CPUs. */
#define WC_TRACEDAT_CLOCK	4

/* The event that "whocalled record" adds to a recording: at both ends, and to name a task. */
#define WC_MOMENT_EVENT		"moment"
#define WC_MOMENT_OF_TASK	"at=task "

/* A frame with no name, or the end of a stack that could not be followed. */
#define WC_UNKNOWN		"?"
/* Follows a function that left by a tail call and was put back. */
#define WC_TAIL_SUFFIX		" (tail)"

/* Begins a tag that tells watches of one kind apart, as in "memory:mine". */
#define WC_TAG_MARK		':'

#define WC_COMM_SIZE		16	/* bytes in a task's name, with its NUL */
#define WC_MAX_LINE		4096	/* bytes in a probe line */
#define WC_MAX_NAME		128	/* bytes in a probe's name or target */
#define WC_MAX_PROBES		1024
#define WC_MAX_DEPTH		64	/* frames in a stack */
#define WC_MAX_LEVEL		32
#define WC_MAX_SKIPS		64	/* patterns in one skip= */
#define WC_MAX_TESTS		16	/* comparisons in one if= */
#define WC_MAX_NESTING		8	/* parentheses inside each other */
#define WC_MAX_VALUES		4	/* operands in one value= */
#define WC_MAX_TEXT		255	/* bytes kept of a string */
#define WC_MAX_CALLS		(1 << 18)	/* calls under way that one probe can follow */
#define WC_MAX_HOLDS	(1 << 24)	/* the largest size= of a watch */
#define WC_MAX_DEREFS		4	/* @OFFSETs in one operand */
#define WC_MAX_ARGS		6

/* A cause is followed back through at most this many hand-offs. */
#define WC_MAX_HOPS		4

/* The values of cause_kind=: how the work was handed over. X(id, name, a phrase for "... by"). */
#define WC_HANDOFFS(X)						\
	X(WORK,		"work",		"work queued")		\
	X(DELAYED_WORK,	"delayed-work",	"delayed work queued")	\
	X(KTHREAD_WORK,	"kthread-work",	"kthread work queued")	\
	X(TIMER,	"timer",	"timer started")	\
	X(HRTIMER,	"hrtimer",	"hrtimer started")

/* The values of context= and cause_context=. */
#define WC_INTERRUPTS(X) X(SOFTIRQ, "softirq") X(HARDIRQ, "hardirq") X(NMI, "nmi")

/* In an event's common_flags. These are the kernel's TRACE_FLAG_*. */
#define WC_FLAG_IRQS_OFF	0x01
#define WC_FLAG_HARDIRQ		0x08
#define WC_FLAG_SOFTIRQ		0x10
#define WC_FLAG_NMI		0x40

/* The type= of a freq_qos_user_setting event. */
#define WC_FREQ_MIN		1
#define WC_FREQ_MAX		2

/* A request that asks for nothing, or an object that nothing limits. */
#define WC_DEFAULT_VALUE	(-1)

/* How the holds on one object make its effective value. */
enum wc_combine {
	WC_COMBINE_LIMIT,	/* the least wins; on an object "NAME/min", the greatest */
	WC_COMBINE_SUM,		/* they add up, and all of them win */
	WC_COMBINE_LONGEST,	/* each is a section that has ended, and its value its length */
};

/*
 * The built-in watches: X(id, name, how holds combine, unit of a value). The
 * module defines wc_ID_watch for each. A user's own watch is a sum.
 */
#define WC_WATCHES(X)							\
	X(freq,		"freq-qos",	WC_COMBINE_LIMIT,	"kHz")	\
	X(latency,	"cpu-latency",	WC_COMBINE_LIMIT,	"us")	\
	X(wakeup,	"wakeup",	WC_COMBINE_SUM,		"")	\
	X(runtime_pm,	"runtime-pm",	WC_COMBINE_SUM,		"")	\
	X(clk,		"clk",		WC_COMBINE_SUM,		"")	\
	X(regulator,	"regulator",	WC_COMBINE_SUM,		"")	\
	X(modules,	"modules",	WC_COMBINE_SUM,		"")	\
	X(memory,	"memory",	WC_COMBINE_SUM,		"B")	\
	X(blocked,	"blocked",	WC_COMBINE_SUM,		"")	\
	X(locks,	"locks",	WC_COMBINE_SUM,		"")	\
	X(irqs_off,	"irqs-off",	WC_COMBINE_LONGEST,	"ns")	\
	X(preempt_off,	"preempt-off",	WC_COMBINE_LONGEST,	"ns")

#endif /* WHOCALLED_ABI_H */
