/* SPDX-License-Identifier: GPL-2.0-only */
/* Sends the module's events. All of these run in a hit. */
#ifndef WC_COUNT_EMIT_H
#define WC_COUNT_EMIT_H

#include <linux/trace_events.h>

#include "../../trace/events.h"
#include "../base/hit_stats.h"
#include "../compat/rcu.h"
#include "channel.h"
#include "notes.h"

/* perf warns of a record larger than PERF_MAX_TRACE_SIZE, which was small before 5.16. */
#define WC_EVENT_OTHER_FIELDS	(WC_SYMBOL_SIZE + WC_COMM_SIZE + 512)
#define WC_STACK_ROOM		min_t(size_t, WC_STACK_SIZE, \
				      PERF_MAX_TRACE_SIZE - WC_EVENT_OTHER_FIELDS)

/* How much of hit->stack may be filled before wc_emit_noted_call(). */
#define WC_FIRST_NOTES_ROOM	(WC_STACK_ROOM - WC_NOTES_FIXED - 2 * sizeof(";" WC_UNKNOWN))

/* Where a probe's events go, and under what name. */
struct wc_emitter {
	struct wc_string name;
	struct wc_channel *channel;	/* or NULL for tracefs; set under wc_mutex */
};

static __always_inline bool wc_emit_is_wanted(const struct wc_emitter *emitter)
{
	return READ_ONCE(emitter->channel) || trace_call_enabled();
}

/* Tracepoints rely on RCU, and some kernels let the idle loop be hooked without it. */
static __always_inline bool wc_emit_may_send(struct wc_hit_stats *stats)
{
	if (likely(!is_idle_task(current)) || wc_compat_rcu_is_watching())
		return true;
	wc_hit_stats_add(stats, WC_HITS_UNSENT, 1);
	return false;
}

/*
 * Each sends one event, if it is enabled, with the caller and notes from the hit's key.
 * If RCU is not watching, the event is counted in @stats as WC_HITS_UNSENT instead.
 */
void wc_emit_to_channel(struct wc_hit *hit, struct wc_hit_stats *stats,
			const struct wc_emitter *emitter, const struct wc_row *row, s64 value,
			struct wc_channel *channel);
void wc_emit_to_tracefs(struct wc_hit *hit, struct wc_hit_stats *stats,
			const struct wc_emitter *emitter, const struct wc_row *row, s64 value);
void wc_emit_freq(struct wc_hit *hit, struct wc_hit_stats *stats, int cid, int type, int value);
void wc_emit_hold(struct wc_hit *hit, struct wc_hit_stats *stats, const struct wc_event_hold *hold);

/* wc_emit_to_tracefs() for the usual event, which has only a kept caller and may be sent. */
void wc_emit_caller_alone(const struct wc_emitter *emitter, s64 value, struct wc_hit *hit);

/*
 * Sends a probe's call, which was counted in @row, to wherever its events go. A probe with stacks
 * must be a user of wc_stack_texts.
 */
static __always_inline void wc_emit_call(struct wc_hit *hit, struct wc_hit_stats *stats,
					 const struct wc_emitter *emitter, const struct wc_row *row,
					 s64 value)
{
	struct wc_channel *channel = READ_ONCE(emitter->channel);
	const struct wc_key *key = &hit->key;

	if (channel)
		wc_emit_to_channel(hit, stats, emitter, row, value, channel);
	else if (!trace_call_enabled())
		return;
	else if (key->depth || key->first != WC_KEY_PAIR(tally) ||
		 key->caller == WC_SYMBOL_UNKEPT || is_idle_task(current))
		wc_emit_to_tracefs(hit, stats, emitter, row, value);
	else
		wc_emit_caller_alone(emitter, value, hit);
}

/* Like wc_emit_call(), where the notes begin with the @taken bytes that are in hit->stack. */
void wc_emit_noted_call(struct wc_hit *hit, struct wc_hit_stats *stats,
			const struct wc_emitter *emitter, s64 value, unsigned int taken);

/**
 * wc_emit_spell_stack() - Format the key's frames as "a;b;c" in hit->stack
 * @hit: a hit whose key has at least one frame
 * @taken: where in hit->stack to begin, after the notes
 *
 * A stack that does not fit is cut short, and ends in "?".
 *
 * Context: In a hit.
 * Return: The length of the text.
 */
unsigned int wc_emit_spell_stack(struct wc_hit *hit, unsigned int taken);

#endif
