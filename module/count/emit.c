// SPDX-License-Identifier: GPL-2.0-only
/* Formats a hit's caller and stack as text, and sends the trace events. */
#include "emit.h"
#include "notes.h"

#define CREATE_TRACE_POINTS
#include "../../trace/events.h"

/* perf warns of a record larger than PERF_MAX_TRACE_SIZE, which was small before 5.16. */
#define WC_EVENT_OTHER_FIELDS	(WC_SYMBOL_SIZE + 512)
#define WC_STACK_ROOM		min_t(size_t, WC_STACK_SIZE, \
				      PERF_MAX_TRACE_SIZE - WC_EVENT_OTHER_FIELDS)

static __always_inline struct wc_string spell(struct wc_hit *hit, u32 id, unsigned int level)
{
	if (unlikely(id == WC_SYMBOL_UNKEPT))
		return (struct wc_string){
			hit->scratch.sites.symbol,
			wc_sites_name(&hit->scratch.sites, hit->scratch.unkept[level]),
		};
	return (struct wc_string){ wc_symbols[id]->text, wc_symbols[id]->len };
}

unsigned int wc_emit_spell_stack(struct wc_hit *hit, unsigned int taken)
{
	const char *end = hit->stack + WC_STACK_ROOM - taken - sizeof(";" WC_UNKNOWN);
	char *out = hit->stack;
	unsigned int level;

	for (level = 0; level < hit->key.depth; level++) {
		struct wc_string frame = spell(hit, hit->key.frames[level], level);

		if (out + frame.len > end) {
			memcpy(out, WC_UNKNOWN, sizeof(WC_UNKNOWN));
			return out + strlen(WC_UNKNOWN) - hit->stack;
		}
		wc_string_copy(out, &frame);
		out += frame.len;
		*out++ = ';';
	}
	*--out = '\0';
	return out - hit->stack;
}

/*
 * Format the stack first. The text of a WC_SYMBOL_UNKEPT caller is in the scratch buffer,
 * which the next look-up overwrites.
 */
static __always_inline const struct wc_event_caller *spell_caller(struct wc_hit *hit)
{
	unsigned int notes = 0;

	if (unlikely(hit->key.first != WC_KEY_PAIR(tally)))
		notes = wc_notes_spell(&hit->key, hit->notes, WC_STACK_ROOM / 2);
	hit->event.notes.len = notes;
	hit->event.stack.len = hit->key.depth ? wc_emit_spell_stack(hit, notes) : 0;
	hit->event.caller = spell(hit, hit->key.caller, hit->caller_level);
	return &hit->event;
}

void wc_emit_call(struct wc_hit *hit, struct wc_hit_stats *stats, const struct wc_string *probe,
		  s64 value)
{
	if (trace_call_enabled() && wc_emit_may_send(stats))
		trace_call(probe, value, spell_caller(hit));
}

void wc_emit_freq(struct wc_hit *hit, struct wc_hit_stats *stats, int cid, int type, int value)
{
	if (trace_freq_qos_user_setting_enabled() && wc_emit_may_send(stats))
		trace_freq_qos_user_setting(cid, type, value, spell_caller(hit));
}

void wc_emit_hold(struct wc_hit *hit, struct wc_hit_stats *stats, const struct wc_event_hold *hold)
{
	if (wc_emit_may_send(stats))
		trace_hold(hold, spell_caller(hit));
}
