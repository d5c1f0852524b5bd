/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Turns "req->pnode.prio" into the module's "arg1@8:s32", and "sig == 9" into
 * "arg1:s32==9". What is in the module's syntax already needs no BTF.
 */
#ifndef WHOCALLED_KERNEL_OPERAND_H
#define WHOCALLED_KERNEL_OPERAND_H

#include "kernel/request.h"

int operand_format(const char *text, const char *target, struct types *types, struct words *words,
		   struct error *error);
int condition_format(const char *text, const char *target, struct types *types, struct words *words,
		     struct error *error);

#endif /* WHOCALLED_KERNEL_OPERAND_H */
