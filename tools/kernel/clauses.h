/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns a condition such as "sig == SIGKILL || !p" into the module's "arg1:s32==9||arg2:u64==0". */
#ifndef WHOCALLED_KERNEL_CLAUSES_H
#define WHOCALLED_KERNEL_CLAUSES_H

#include "kernel/operand.h"

/* Adds one condition to @words that holds when all @count of @texts do. */
int clauses_format(const struct scope *scope, const char *const *texts, size_t count, struct words *words);

#endif /* WHOCALLED_KERNEL_CLAUSES_H */
