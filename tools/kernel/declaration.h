/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Spells the types of BTF as C does. */
#ifndef WHOCALLED_KERNEL_DECLARATION_H
#define WHOCALLED_KERNEL_DECLARATION_H

#include "kernel/btf_file.h"
#include "kernel/request.h"

/* Adds "const char *name" to @words. @name may be "". */
void declaration_add(struct words *words, const struct btf_file *file, u32 id, const char *name);

/* Adds "(int dfd, int mode)". */
void declaration_add_arguments(struct words *words, const struct btf_file *file, u32 prototype);

#endif /* WHOCALLED_KERNEL_DECLARATION_H */
