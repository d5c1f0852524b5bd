// SPDX-License-Identifier: GPL-2.0-or-later
#include "shared.h"

/* This unit alone has a copy of it, and only third.c inlines it. */
void (*pointer)(void) __attribute__((__used__)) = copied;

KEPT void far_a(int value) { wrapper(value + 2); }
KEPT void far_b(int value) { wrapper(value + 3); }
