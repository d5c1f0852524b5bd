// SPDX-License-Identifier: GPL-2.0-only
/* Formats a hit's caller and stack as text, and sends the trace events. */
#include "emit.h"
#include "stack_texts.h"

#define CREATE_TRACE_POINTS
#include "../../trace/events.h"

static __always_inline struct wc_string text_of(u32 id)
{
	return (struct wc_string){ wc_symbols[id]->text, wc_symbols[id]->len };
}

static __always_inline struct wc_string spell(struct wc_hit *hit, u32 id, unsigned int level)
{
	if (unlikely(id == WC_SYMBOL_UNKEPT))
		return (struct wc_string){
			hit->scratch.sites.symbol,
			wc_sites_name(&hit->scratch.sites, hit->scratch.unkept[level]),
		};
	return text_of(id);
}

unsigned int wc_emit_spell_stack(struct wc_hit *hit, unsigned int taken)
{
	const char *end = hit->stack + WC_STACK_ROOM - sizeof(";" WC_UNKNOWN);
	char *start = hit->stack + taken, *out = start;
	unsigned int level;

	for (level = 0; level < hit->key.depth; level++) {
		struct wc_string frame = spell(hit, hit->key.frames[level], level);

		if (out + frame.len > end) {
			memcpy(out, WC_UNKNOWN, sizeof(WC_UNKNOWN));
			return out + strlen(WC_UNKNOWN) - start;
		}
		wc_string_copy(out, &frame);
		out += frame.len;
		*out++ = ';';
	}
	*--out = '\0';
	return out - start;
}

/* The notes come first in hit->stack. They may take half of it, and whatever the stack leaves. */
static noinline unsigned int spell_notes(struct wc_hit *hit, unsigned int taken)
{
	unsigned int level, stack = 2 * sizeof(";" WC_UNKNOWN), room = WC_STACK_ROOM - taken;

	for (level = 0; level < hit->key.depth; level++)
		stack += wc_symbols[hit->key.frames[level]]->len + 1;
	return wc_notes_spell(&hit->key, hit->stack + taken, room - min(stack, room / 2));
}

static __always_inline struct wc_string spell_stack(struct wc_hit *hit, unsigned int taken)
{
	return (struct wc_string){ hit->stack + taken, wc_emit_spell_stack(hit, taken) };
}

/* The stack of an event that has no notes, and so has a text that @row alone decides. */
static noinline struct wc_string recall_stack(struct wc_hit *hit, const struct wc_row *row)
{
	struct wc_stack_text *cached = wc_stack_text_of(hit, row);
	struct wc_string stack;

	if (likely(cached && cached->row == wc_row_identity(row, &hit->key)))
		return (struct wc_string){ cached->text, cached->len };
	stack = spell_stack(hit, 0);
	if (cached && stack.len < sizeof(cached->text)) {
		cached->row = wc_row_identity(row, &hit->key);
		cached->len = stack.len;
		memcpy(cached->text, stack.text, stack.len + 1);
	}
	return stack;
}

/*
 * Format the stack first. The text of a WC_SYMBOL_UNKEPT caller is in the scratch buffer,
 * which the next look-up overwrites. @row is NULL unless the stack may come from the cache.
 */
static __always_inline const struct wc_event_caller *spell_caller(struct wc_hit *hit,
								  const struct wc_row *row,
								  unsigned int notes)
{
	if (unlikely(hit->key.first != WC_KEY_PAIR(tally)))
		notes += spell_notes(hit, notes);
	hit->event.notes.len = notes;
	hit->event.stack.len = 0;
	if (hit->key.depth)
		hit->event.stack = row && !notes ? recall_stack(hit, row) : spell_stack(hit, notes);
	hit->event.caller = spell(hit, hit->key.caller, hit->caller_level);
	return &hit->event;
}

static noinline void send_with_text(struct wc_channel *channel, struct wc_hit *hit,
				    const struct wc_emitter *emitter, const struct wc_row *row,
				    s64 value, unsigned int taken)
{
	spell_caller(hit, NULL, taken);
	wc_channel_send(channel, hit, row, value, &emitter->name);
}

void wc_emit_to_channel(struct wc_hit *hit, struct wc_hit_stats *stats,
			const struct wc_emitter *emitter, const struct wc_row *row, s64 value,
			struct wc_channel *channel)
{
	if (wc_emit_may_send(stats) && !wc_channel_send_again(channel, hit, row, value))
		send_with_text(channel, hit, emitter, row, value, 0);
}

void wc_emit_to_tracefs(struct wc_hit *hit, struct wc_hit_stats *stats,
			const struct wc_emitter *emitter, const struct wc_row *row, s64 value)
{
	if (wc_emit_may_send(stats))
		trace_call(&emitter->name, value, spell_caller(hit, row, 0));
}

void wc_emit_caller_alone(const struct wc_emitter *emitter, s64 value, struct wc_hit *hit)
{
	hit->event.notes.len = 0;
	hit->event.stack.len = 0;
	hit->event.caller = text_of(hit->key.caller);
	trace_call(&emitter->name, value, &hit->event);
}

void wc_emit_noted_call(struct wc_hit *hit, struct wc_hit_stats *stats,
			const struct wc_emitter *emitter, s64 value, unsigned int taken)
{
	struct wc_channel *channel = READ_ONCE(emitter->channel);

	if (!wc_emit_may_send(stats))
		return;
	if (channel)
		send_with_text(channel, hit, emitter, NULL, value, taken);
	else
		trace_call(&emitter->name, value, spell_caller(hit, NULL, taken));
}

void wc_emit_freq(struct wc_hit *hit, struct wc_hit_stats *stats, int cid, int type, int value)
{
	if (trace_freq_qos_user_setting_enabled() && wc_emit_may_send(stats))
		trace_freq_qos_user_setting(cid, type, value, spell_caller(hit, NULL, 0));
}

void wc_emit_hold(struct wc_hit *hit, struct wc_hit_stats *stats, const struct wc_event_hold *hold)
{
	if (wc_emit_may_send(stats))
		trace_hold(hold, spell_caller(hit, NULL, 0));
}
