/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The module's trace events. Each carries strings rather than addresses, so a record can
 * still be read after the caller's module is unloaded, or on another machine. Flags are wide
 * enough to leave no padding, which would keep the bytes of an older record.
 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM whocalled

#if !defined(WHOCALLED_EVENTS_H) || defined(TRACE_HEADER_MULTI_READ)
#define WHOCALLED_EVENTS_H

#include <linux/tracepoint.h>

#include "abi.h"
#include "strings.h"

TRACE_EVENT(freq_qos_user_setting,
	TP_PROTO(int cid, int type, int value, const struct wc_event_caller *by),
	TP_ARGS(cid, type, value, by),

	TP_STRUCT__entry(
		__field(int, cid)
		__field(int, type)
		__field(int, value)
		wc_string_field(caller, by->caller)
		wc_string_field(notes, by->notes)
	),

	TP_fast_assign(
		__entry->cid = cid;
		__entry->type = type;
		__entry->value = value;
		wc_string_assign(caller, by->caller);
		wc_notes_assign(by->notes);
	),

	TP_printk("cid=%d type=%d value=%d%s caller=%s",
		  __entry->cid, __entry->type, __entry->value, __get_str(notes), __get_str(caller))
);

TRACE_EVENT(call,
	TP_PROTO(const struct wc_string *probe, s64 value, const struct wc_event_caller *by),
	TP_ARGS(probe, value, by),

	TP_STRUCT__entry(
		__field(s64, value)
		wc_string_field(probe, *probe)
		wc_string_field(caller, by->caller)
		wc_string_field(stack, by->stack)
		__field(u32, has_stack)
		wc_string_field(notes, by->notes)
	),

	TP_fast_assign(
		__entry->value = value;
		wc_string_assign(probe, *probe);
		wc_string_assign(caller, by->caller);
		wc_stack_assign(by->stack);
		wc_notes_assign(by->notes);
	),

	TP_printk("probe=%s value=%lld%s caller=%s%s%s",
		  __get_str(probe), __entry->value, __get_str(notes), __get_str(caller),
		  __entry->has_stack ? " stack=" : "", __get_str(stack))
);

TRACE_EVENT(hold,
	TP_PROTO(const struct wc_event_hold *hold, const struct wc_event_caller *by),
	TP_ARGS(hold, by),

	TP_STRUCT__entry(
		__field(u64, id)
		__field(s64, old)
		__field(s64, new)
		__field(s64, effective)
		__array(char, task, WC_COMM_SIZE)
		wc_string_field(watch, hold->watch)
		wc_string_field(object, hold->object)
		wc_string_field(action, hold->action)
		wc_string_field(caller, by->caller)
		wc_string_field(stack, by->stack)
		__field(u16, has_stack)
		__field(u16, has_instance)
		wc_string_field(instance, hold->instance)
		wc_string_field(notes, by->notes)
	),

	TP_fast_assign(
		__entry->id = hold->id;
		__entry->old = hold->old_value;
		__entry->new = hold->new_value;
		__entry->effective = hold->effective;
		/* For the recorder. The kernel remembers the names of only a few tasks. */
		memcpy(__entry->task, current->comm, WC_COMM_SIZE);
		wc_string_assign(watch, hold->watch);
		wc_string_assign(object, hold->object);
		__entry->has_instance = hold->instance.len != 0;
		wc_string_assign(instance, hold->instance);
		wc_string_assign(action, hold->action);
		wc_string_assign(caller, by->caller);
		wc_stack_assign(by->stack);
		wc_notes_assign(by->notes);
	),

	TP_printk("watch=%s object=%s id=%llu action=%s old=%lld new=%lld effective=%lld%s%s%s caller=%s%s%s",
		  __get_str(watch), __get_str(object), __entry->id, __get_str(action),
		  __entry->old, __entry->new, __entry->effective,
		  __entry->has_instance ? " instance=" : "", __get_str(instance), __get_str(notes),
		  __get_str(caller), __entry->has_stack ? " stack=" : "", __get_str(stack))
);

#endif

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#undef TRACE_INCLUDE_FILE
#define TRACE_INCLUDE_FILE events
#include <trace/define_trace.h>
