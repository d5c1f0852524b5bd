/* SPDX-License-Identifier: GPL-2.0-only */
/* Trace events. */
#ifndef WC_COMPAT_EVENTS_H
#define WC_COMPAT_EVENTS_H

#include <linux/module.h>
#include <linux/trace.h>
#include <linux/trace_events.h>

/* Open-coded trace_put_event_file(), which is in no Android branch's symbol list. */
static inline void wc_compat_put_event_file(struct trace_event_file *file)
{
	struct trace_event_call *call = file->event_call;
	struct trace_array *instance = file->tr;

#ifdef WC_HAVE_EVENT_REFCNT
	if (call->flags & TRACE_EVENT_FL_DYNAMIC)
		atomic_dec(&call->refcnt);
	else
		module_put(call->module);
#else
	module_put(call->mod);
#endif
	trace_array_put(instance);
}

#endif
