// SPDX-License-Identifier: GPL-2.0-or-later
/* Stands in for a module, where no kernel's headers are at hand. Tests find lines by their comments. */
#include "include/wrapper.h"

volatile int after;

static inline __attribute__((always_inline)) void inner(int value)
{
	target(value);		/* in inner */
	after = 1;		/* after the call */
}

static inline __attribute__((always_inline)) void middle(int value)
{
	inner(value + 1);	/* in middle */
}

void outer(int value)
{
	middle(value);		/* in outer */
}

void wrapped(int value)
{
	wrapper(value);		/* in wrapped */
	after = 2;
}

void direct(int value)
{
	target(value);		/* in direct */
	after = 3;
}

void last(void)
{
}
