/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The steps of a probe's hit. probe.c takes them all at once, and returns.c takes some at a
 * function's entry and the rest at its return. In each, @known is a compile-time constant:
 * the probe's work flags, or WC_ANY to read them at run time.
 */
#ifndef WC_PROBE_STEPS_H
#define WC_PROBE_STEPS_H

#include "../cause/follow.h"
#include "../count/emit.h"
#include "../count/interrupt.h"
#include "entry.h"
#include "values.h"

/* The work that a probe does beyond counting by caller. */
enum {
	WC_VALUE	= BIT(0),	/* its first value is a number */
	WC_BY		= BIT(1),
	WC_STACK	= BIT(2),
	WC_EMITS	= BIT(3),
	WC_CHOOSES	= BIT(4),	/* a stack that wc_capture_stack() cannot take */
	WC_SKIPS	= BIT(5),	/* skip patterns may rule the direct caller out */
	WC_CAUSE	= BIT(6),
	WC_TEXT		= BIT(7),	/* its first value is a string or a symbol */
	WC_SUMS		= BIT(8),	/* it has more values than one */
	WC_NOTES	= BIT(9),	/* its events have notes about their values */
	WC_ANY		= BIT(10),
	WC_INTERRUPT	= BIT(11),	/* only in @known: the hit may be in an interrupt */
};

struct wc_probe {
	struct wc_entry entry;
	struct wc_tap tap;
	void (*handle)(struct wc_tap *tap, struct wc_hit *hit);	/* called if the filter passes */
	struct wc_emitter emitter;
	unsigned int work;
	unsigned int by;
	bool is_timed;		/* it follows returns, and needs the calls' durations */
	bool uses_stack_texts;
	struct wc_values values;
};

static __always_inline struct wc_probe *wc_tap_probe(struct wc_tap *tap)
{
	return container_of(tap, struct wc_probe, tap);
}

static __always_inline unsigned int wc_probe_work(const struct wc_probe *probe, unsigned int known)
{
	return known == WC_ANY ? probe->work : known;
}

static __always_inline bool wc_names_interrupts(unsigned int known)
{
	return known & (WC_ANY | WC_INTERRUPT);
}

/* What is known of a hit beside its key. */
struct wc_sighting {
	unsigned int first;		/* the pair at which the key begins */
	unsigned long depth;		/* as for wc_counts_row() */
	enum wc_context context;
	u32 handler;			/* if it has a context that will be shown */
};

static __always_inline void wc_probe_set_by(struct wc_key *key, unsigned int by, s64 value)
{
	key->value = by & WC_BY_VALUE ? value : 0;
	key->cpu = by & WC_BY_CPU ? raw_smp_processor_id() : 0;
	key->bucket = 0;
	key->has_symbol = false;
	if (by & WC_BY_TASK) {
		key->pid = current->pid;
		/*
		 * Old kernels leave stale bytes after the NUL. Those change only when the
		 * task is renamed, so they do not split a task's row.
		 */
		memcpy(key->comm, current->comm, sizeof(key->comm));
	} else {
		key->pid = 0;
		memset(key->comm, 0, sizeof(key->comm));
	}
}

/* Fills @seen and the key, but for any text. @value is the first. */
static __always_inline void wc_probe_identify(struct wc_probe *probe, struct wc_hit *hit,
					      unsigned int known, s64 value,
					      struct wc_sighting *seen)
{
	const unsigned int work = wc_probe_work(probe, known);
	const struct wc_capture *capture = &probe->entry.capture;
	struct wc_key *key = &hit->key;

	seen->first = work & WC_BY ? WC_KEY_PAIR(comm) : WC_KEY_PAIR(tally);
	seen->context = wc_names_interrupts(known) ? wc_hit_context(hit) : WC_IN_TASK;
	seen->handler = WC_SYMBOL_UNKNOWN;
	if (seen->context && (work & WC_EMITS || probe->by & WC_BY_TASK))
		seen->handler = wc_interrupt_handler(hit);
	if (known != WC_ANY && work & WC_STACK && !(work & WC_CHOOSES)) {
		seen->depth = wc_capture_stack(hit, capture);
	} else {
		wc_capture(hit, capture, true, work & WC_SKIPS ? capture->skip : NULL);
		seen->depth = work & WC_STACK ? key->depth : 0;
	}
	if (work & WC_BY)
		wc_probe_set_by(key, probe->by, value);
	if (seen->context && probe->by & WC_BY_TASK)
		wc_key_set_interrupt(key, seen->context, seen->handler);
	if (work & WC_CAUSE && wc_cause_find(seen->context, &key->cause)) {
		seen->first = WC_KEY_PAIR(cause);
		if (!(work & WC_BY))
			wc_key_clear_by(key);
	}
}

/*
 * Counts the hit in @row, and sends its event. @value is its first value, and the others are
 * in hit->numbers. @duration is NULL unless it has returned.
 */
static __always_inline void wc_probe_count(struct wc_probe *probe, struct wc_hit *hit,
					   unsigned int known, const struct wc_sighting *seen,
					   struct wc_row *row, s64 value, const u64 *duration)
{
	const unsigned int work = wc_probe_work(probe, known);
	struct wc_counter *counter = &hit->counters[row->slot];
	struct wc_hit_stats *stats = &probe->entry.stats;
	struct wc_key *key = &hit->key;

	local64_inc(&counter->count);
	if (work & WC_VALUE) {
		local64_add(value, &counter->sum);
		wc_row_stretch(row, WC_STAT_MIN, value);
		wc_row_stretch(row, WC_STAT_MAX, value);
	}
	if (work & WC_SUMS)
		wc_values_add_others(row, hit->numbers);
	if (!(work & WC_EMITS))
		return;
	key->first = seen->first;
	if (seen->context) {
		key->first = min_t(unsigned int, seen->first, WC_KEY_PAIR(comm));
		wc_key_set_interrupt(key, seen->context, seen->handler);
	}
	if (!(work & WC_NOTES)) {
		wc_emit_call(hit, stats, &probe->emitter, row, value);
	} else if (wc_emit_is_wanted(&probe->emitter)) {
		wc_emit_noted_call(hit, stats, &probe->emitter, value,
				   wc_values_note_event(&probe->values, hit, value, duration));
	}
}

#endif
