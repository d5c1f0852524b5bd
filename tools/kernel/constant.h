/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The right side of a comparison: turns "200ms", "-EINVAL" or "A | B" into what the module takes. */
#ifndef WHOCALLED_KERNEL_CONSTANT_H
#define WHOCALLED_KERNEL_CONSTANT_H

#include "common/condition.h"
#include "kernel/operand.h"

/*
 * Adds the clause's constant to @words. A string or a symbol's name has @operand read as one.
 * Returns -ESRCH if the constant must be a symbol, and there is no such symbol.
 */
int constant_format(const struct scope *scope, const struct wc_clause *clause, struct operand *operand,
		    struct words *words);

#endif /* WHOCALLED_KERNEL_CONSTANT_H */
