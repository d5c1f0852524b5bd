/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kernel's tracepoints, as tracefs describes them. A name is "system:event". */
#ifndef WHOCALLED_KERNEL_TRACEPOINTS_H
#define WHOCALLED_KERNEL_TRACEPOINTS_H

#include "kernel/file.h"
#include "kernel/raw.h"
#include "util/error.h"
#include "util/span.h"

/* Mounts tracefs if need be. Returns NULL if the kernel has none. */
const char *tracefs_folder(struct error *error);

bool tracefs_is_mounted(void);

/* Reads a file at the top of tracefs. */
int tracefs_each_line(const char *file, line_fn visit, void *data, struct error *error);

/*
 * Calls @visit with each tracepoint's name, except the module's own events, which it cannot
 * probe.
 */
int tracepoints_each(line_fn visit, void *data, struct error *error);

int tracepoint_each_field(const char *name, field_fn visit, void *data);

/* Copies TAG to @tag, for a field of type "struct TAG *". */
int tracepoint_field_tag(const char *name, struct span field, char *tag, size_t size,
			 struct error *error);

#endif /* WHOCALLED_KERNEL_TRACEPOINTS_H */
