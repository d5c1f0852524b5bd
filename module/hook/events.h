/* SPDX-License-Identifier: GPL-2.0-only */
/* From a tracepoint's name to it, its event and its fields. Under wc_mutex; these sleep. */
#ifndef WC_HOOK_EVENTS_H
#define WC_HOOK_EVENTS_H

#include "../base/refusal.h"
#include "../symbol/modules.h"

struct wc_event {
	struct tracepoint *tracepoint;	/* NULL for a system call's event, or a dynamic one */
	struct trace_event_call *call;	/* NULL for a bare tracepoint */
	const struct wc_module *module;	/* NULL in vmlinux */
};

struct wc_field {
	unsigned int offset, size;
	bool is_signed;
};

/* @target is SYSTEM:NAME, or :NAME to find a tracepoint that may have no event. */
int wc_event_find(const char *target, struct wc_event *event, struct wc_refusal *why);
int wc_event_field(const char *target, const char *name, struct wc_field *field,
		   struct wc_refusal *why);

#endif
