/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The build ids of the running kernel and its modules, which tie a saved file to its debug info. */
#ifndef WHOCALLED_KERNEL_BUILD_ID_H
#define WHOCALLED_KERNEL_BUILD_ID_H

#include <stdio.h>

#include "util/types.h"

#define BUILD_ID_SIZE 129

/* @module is "vmlinux", or a module's name. Returns false if it has none. */
bool build_id_read(const char *module, char hex[BUILD_ID_SIZE]);

/* Prints "# build-id module=NAME id=HEX" for vmlinux and each loaded module. */
void build_ids_print(FILE *out);

#endif /* WHOCALLED_KERNEL_BUILD_ID_H */
