/* SPDX-License-Identifier: GPL-2.0-only */
/* Looks up a tracepoint, its trace event and the event's fields by name. */
#ifndef WC_HOOK_EVENTS_H
#define WC_HOOK_EVENTS_H

#include "../spec/spec.h"
#include "../symbol/modules.h"

struct wc_event {
	struct tracepoint *tracepoint;	/* NULL for a system call's event, or a dynamic one */
	struct trace_event_call *call;	/* NULL for a bare tracepoint */
	const struct wc_module *module;	/* NULL in vmlinux */
};

struct wc_field {
	unsigned int offset, size;
	bool is_signed;
	enum wc_base base;
};

/**
 * wc_event_find() - Look up a tracepoint and its trace event
 * @target: "SYSTEM:NAME", or ":NAME" for a tracepoint that may have no event
 * @event: receives the result, which is valid until wc_mutex is released
 * @why: receives the reason for a failure
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0, -ENOENT if there is no such tracepoint, or -EINVAL if it cannot be hooked.
 */
int wc_event_find(const char *target, struct wc_event *event, struct wc_refusal *why);

/**
 * wc_event_field() - Locate an integer or string field in a trace event's record
 * @target: the event, as "SYSTEM:NAME"
 * @name: the field's name
 * @field: receives the field's offset, size, signedness and kind
 * @why: receives the reason for a failure, which lists the fields if @name is not one
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_event_field(const char *target, const char *name, struct wc_field *field,
		   struct wc_refusal *why);

#endif
