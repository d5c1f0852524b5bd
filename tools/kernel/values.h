/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values of a request: the words that ask the module for them, and what to call them. */
#ifndef WHOCALLED_KERNEL_VALUES_H
#define WHOCALLED_KERNEL_VALUES_H

#include "kernel/operand.h"
#include "model/value_names.h"

/* Adds " value=A,B", if the request has any. Sets *@has_duration if one is a duration. */
int values_format(const struct scope *scope, const struct request *request, struct words *words,
		  bool *has_duration);

/* Gives @legend the label and the names of each value, unless it has names for that one already. */
int values_describe(const struct scope *scope, const struct request *request, struct legend *legend);

#endif /* WHOCALLED_KERNEL_VALUES_H */
