/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Lists the kernel's functions from /proc/kallsyms. That is slow, so use it only to search for
 * names.
 */
#ifndef WHOCALLED_KERNEL_FUNCTIONS_H
#define WHOCALLED_KERNEL_FUNCTIONS_H

#include "util/error.h"

/* @module is "" for vmlinux. A result other than 0 ends the walk. */
typedef int (*function_fn)(void *data, const char *name, const char *module);

int functions_each(function_fn visit, void *data, struct error *error);

#endif /* WHOCALLED_KERNEL_FUNCTIONS_H */
