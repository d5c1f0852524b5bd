// SPDX-License-Identifier: GPL-2.0-or-later
/* With the files beside it, stands in for a kernel or a module whose inlining is known. */
#include "shared.h"

volatile int after, __tracepoint_ping;

KEPT void backend(int value) { after = value; }
KEPT void _printk(int value) { after = value + 1; }

/* A tracepoint, and a function that is only named like one. */
INLINED void trace_ping(void) { after = __tracepoint_ping; }
INLINED void trace_lookalike(void) { after = 2; }

INLINED void traced(void)
{
	trace_ping();
	trace_lookalike();
	_printk(after);
	after = 3;
}

/* gcc keeps a name this short out of .debug_str. The next is the end of another name. */
INLINED void up(void) { after = 4; }
INLINED void apper(void) { after = 5; }
INLINED void early(void) { after = 6; }

INLINED void alloc_noprof(void) { after = 10; }
#define alloc() alloc_noprof()

/* Global, so it keeps a copy. Only link-time optimisation can inline it in third.c. */
__attribute__((__used__)) void shared(int value) { after = value * 7; }

KEPT void twice(int value)
{
	wrapper(value);
	wrapper(after);
	early();
	alloc();
}

KEPT void once(int value)
{
	wrapper(value + 1);
	traced();
	shared(value);
	up();
	apper();
}

INLINED void only_early(void) { after = 8; }

KEPT __attribute__((__section__(".init.text"))) void start(void)
{
	early();
	only_early();
}
