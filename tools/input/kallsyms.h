/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names for addresses, from a copy of /proc/kallsyms or a System.map. */
#ifndef WHOCALLED_INPUT_KALLSYMS_H
#define WHOCALLED_INPUT_KALLSYMS_H

#include "util/error.h"

/*
 * A bound on a function's size, needed because no symbol marks the end of a module's last
 * function.
 */
#define MAX_FUNCTION_BYTES (256 << 10)

struct kallsyms;

/* The table must be freed, even if this fails. */
int kallsyms_load(struct kallsyms **kallsyms, const char *path, struct error *error);
void kallsyms_free(struct kallsyms *kallsyms);

/* Formats @address as the kernel's %pS would. Returns false if it is in no function. */
bool kallsyms_format(const struct kallsyms *kallsyms, u64 address, char *text, size_t size);

#endif /* WHOCALLED_INPUT_KALLSYMS_H */
