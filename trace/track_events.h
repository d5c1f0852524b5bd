/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The trace events that draw limits in Perfetto. Perfetto recognises kernel track events
 * by the names and types of their fields, so those follow its convention.
 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM whocalled

#if !defined(WHOCALLED_TRACK_EVENTS_H) || defined(TRACE_HEADER_MULTI_READ)
#define WHOCALLED_TRACK_EVENTS_H

#include <linux/tracepoint.h>

#include "strings.h"

TRACE_EVENT_FN(limit_value,
	TP_PROTO(struct wc_event_track *track, s64 value),
	TP_ARGS(track, value),

	TP_STRUCT__entry(
		__field(s64, counter_value)
		__field(u32, scope_limit)
		wc_string_field(track_name, track->name)
	),

	TP_fast_assign(
		__entry->counter_value = value;
		__entry->scope_limit = track->scope;
		wc_string_assign(track_name, track->name);
		track->recorded = true;
	),

	TP_printk("track=%s scope=%u value=%lld",
		  __get_str(track_name), __entry->scope_limit, __entry->counter_value),

	wc_tracks_enable_values, wc_tracks_disable
);

TRACE_EVENT_FN(limit_holder,
	TP_PROTO(struct wc_event_track *track, char type, const struct wc_string *holder),
	TP_ARGS(track, type, holder),

	TP_STRUCT__entry(
		__field(u32, scope_limit)
		wc_string_field(track_name, track->name)
		wc_string_field(slice_name, *holder)
		__field(char, track_event_type)
	),

	TP_fast_assign(
		__entry->scope_limit = track->scope;
		wc_string_assign(track_name, track->name);
		wc_string_assign(slice_name, *holder);
		__entry->track_event_type = type;
		track->recorded = true;
	),

	TP_printk("track=%s scope=%u type=%c holder=%s", __get_str(track_name),
		  __entry->scope_limit, __entry->track_event_type, __get_str(slice_name)),

	wc_tracks_enable_holders, wc_tracks_disable
);

#endif

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#undef TRACE_INCLUDE_FILE
#define TRACE_INCLUDE_FILE track_events
#include <trace/define_trace.h>
