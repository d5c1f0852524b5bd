/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kernel's tracepoints, as tracefs describes them. A name is "system:event". */
#ifndef WHOCALLED_KERNEL_TRACEPOINTS_H
#define WHOCALLED_KERNEL_TRACEPOINTS_H

#include "kernel/file.h"
#include "kernel/raw.h"
#include "trace/abi.h"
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

/* What an event's format says of one field. */
struct event_field {
	char type[WC_MAX_NAME];
	int size;
	bool is_signed, is_string;
	bool is_symbol;		/* the event prints it with %ps or the like */
	char *print_format;	/* the whole event's, which the caller frees */
};

/* Returns -ENOENT if the event's format cannot be read, and -EINVAL if it has no such field. */
int tracepoint_field(const char *tracepoint, struct span name, struct event_field *field);

/* TAG, if the field's type begins with "KEYWORD TAG"; or else an empty span. */
struct span event_field_tag(const struct event_field *field, const char *keyword);

#endif /* WHOCALLED_KERNEL_TRACEPOINTS_H */
