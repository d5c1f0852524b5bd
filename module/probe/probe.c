// SPDX-License-Identifier: GPL-2.0-only
/* What a probe does with a hit: filter, capture, count and emit. */
#include "../cause/follow.h"
#include "../count/emit.h"
#include "../count/interrupt.h"
#include "../hook/attach.h"
#include "../symbol/names.h"
#include "operand.h"
#include "probe.h"

#define WC_PROBE_OPTIONS (WC_OPTS_CALLER | WC_OPTS_TASK | WC_OPT(NAME) | WC_OPT(VALUE) | \
			  WC_OPT(BY) | WC_OPT(IF) | WC_OPT(EMIT) | WC_OPT(NOCLONES) | \
			  WC_OPT(PAST))

/*
 * The work that a probe does beyond counting by caller. CHOOSES marks a stack that
 * wc_capture_stack() cannot take, so the general wc_capture() is needed. SKIPS marks a
 * direct caller that must be checked against the skip patterns.
 */
enum { VALUE = 1, BY = 2, STACK = 4, EMITS = 8, CHOOSES = 16, SKIPS = 32, CAUSE = 64, ANY = 128 };

struct wc_probe {
	struct wc_entry entry;
	struct wc_tap tap;
	void (*handle)(struct wc_tap *tap, struct wc_hit *hit);	/* called if the filter passes */
	struct wc_string name;
	struct wc_operand value;
	unsigned int work;
	unsigned int by;
};

static __always_inline void set_by(struct wc_key *key, unsigned int by, s64 value)
{
	key->value = by & WC_BY_VALUE ? value : 0;
	key->cpu = by & WC_BY_CPU ? raw_smp_processor_id() : 0;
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

static void handle_any(struct wc_tap *tap, struct wc_hit *hit);

/*
 * @known is a compile-time constant: the probe's work flags, or ANY to read them at run
 * time. Only the copy for ANY deals with causes, and names interrupts.
 */
static __always_inline void handle(struct wc_tap *tap, struct wc_hit *hit, unsigned int known)
{
	struct wc_probe *probe = container_of(tap, struct wc_probe, tap);
	const unsigned int work = known == ANY ? probe->work : known;
	struct wc_entry *entry = &probe->entry;
	unsigned int first = work & BY ? WC_KEY_PAIR(comm) : WC_KEY_PAIR(tally);
	enum wc_context context = WC_IN_TASK;
	u32 handler = WC_SYMBOL_UNKNOWN;
	struct wc_key *key = &hit->key;
	struct wc_counter *counter;
	unsigned long depth = 0;
	struct wc_row *row;
	s64 value = 0;

	if (known == ANY) {
		context = wc_hit_context(hit);
	} else if (work & (BY | EMITS) && unlikely(!in_task())) {
		handle_any(tap, hit);
		return;
	}
	if (work & VALUE) {
		if (!wc_operand_read(&probe->value, hit)) {
			wc_hit_stats_add(&entry->stats, WC_LOST_FAULT, 1);
			return;
		}
		value = hit->operand;
	}
	if (context && (work & EMITS || probe->by & WC_BY_TASK))
		handler = wc_interrupt_handler(hit);
	if (known != ANY && work & STACK && !(work & CHOOSES)) {
		depth = wc_capture_stack(hit, &entry->capture);
	} else {
		wc_capture(hit, &entry->capture, true, work & SKIPS ? entry->capture.skip : NULL);
		depth = work & STACK ? key->depth : 0;
	}
	if (work & BY)
		set_by(key, probe->by, value);
	if (context && probe->by & WC_BY_TASK)
		wc_key_set_interrupt(key, context, handler);
	if (work & CAUSE && wc_cause_find(context, &key->cause)) {
		first = WC_KEY_PAIR(cause);
		if (!(work & BY))
			wc_key_clear_by(key);
	}

	row = wc_counts_row(hit, READ_ONCE(entry->tally), first, depth);
	counter = &hit->counters[row->slot];
	local64_inc(&counter->count);
	if (work & VALUE) {
		local64_add(value, &counter->sum);
		wc_row_stretch(row, WC_STAT_MIN, value);
		wc_row_stretch(row, WC_STAT_MAX, value);
	}
	if (!(work & EMITS))
		return;
	key->first = first;
	if (context) {
		key->first = min_t(unsigned int, first, WC_KEY_PAIR(comm));
		wc_key_set_interrupt(key, context, handler);
	}
	wc_emit_call(hit, &entry->stats, &probe->name, value);
}

/* Each common combination of work gets its own copy of handle(), with the rest compiled out. */
#define HANDLERS(X)			\
	X(caller, 0)			\
	X(stack, STACK)			\
	X(sum, VALUE)			\
	X(stack_sum, STACK | VALUE)	\
	X(split, BY)			\
	X(split_sum, BY | VALUE)	\
	X(event, EMITS)			\
	X(stack_event, STACK | EMITS)	\
	X(past, SKIPS)			\
	X(past_sum, SKIPS | VALUE)	\
	X(past_split, SKIPS | BY)	\
	X(past_split_sum, SKIPS | BY | VALUE)	\
	X(past_event, SKIPS | EMITS)	\
	X(past_stack, STACK | CHOOSES)	\
	X(any, ANY)

#define DEFINE_HANDLER(name, work)					\
static void handle_##name(struct wc_tap *tap, struct wc_hit *hit)	\
{									\
	handle(tap, hit, work);						\
}
HANDLERS(DEFINE_HANDLER)

#define LIST_HANDLER(name, work) { work, handle_##name },

static const struct {
	unsigned int work;
	void (*handle)(struct wc_tap *tap, struct wc_hit *hit);
} handlers[] = { HANDLERS(LIST_HANDLER) };

static void handle_filtered(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_probe *probe = container_of(tap, struct wc_probe, tap);

	if (wc_filter_passes(&probe->entry.filter, hit, &probe->entry.stats))
		probe->handle(tap, hit);
}

static void choose_handler(struct wc_probe *probe)
{
	const struct wc_spec *spec = probe->entry.spec;
	const struct wc_capture *capture = &probe->entry.capture;
	unsigned int i;

	probe->work = (spec->by ? BY : 0) | (wc_spec_has(spec, VALUE) ? VALUE : 0) |
		      (spec->depth ? STACK : 0) | (wc_spec_has(spec, EMIT) ? EMITS : 0) |
		      (wc_spec_has(spec, CAUSE) ? CAUSE : 0);
	if (spec->depth &&
	    (spec->depth == 1 || capture->level != 1 || capture->skip || capture->by_target))
		probe->work |= CHOOSES;
	if (capture->direct && capture->skip)
		probe->work |= SKIPS;
	for (i = 0; handlers[i].work != probe->work && handlers[i].work != ANY; i++)
		;
	probe->handle = handlers[i].handle;
	probe->tap.hit = probe->entry.filter.active ? handle_filtered : probe->handle;
}

static int start(struct wc_entry *entry, struct wc_refusal *why)
{
	struct wc_probe *probe = container_of(entry, struct wc_probe, entry);
	struct wc_capture *capture = &entry->capture;
	const struct wc_spec *spec = entry->spec;
	struct wc_tap *tap = &probe->tap;
	struct wc_skip *skip;
	int err;

	probe->name = (struct wc_string){ spec->name, strlen(spec->name) };
	probe->value = spec->value;
	probe->by = spec->by;
	entry->taps = tap;
	entry->nr_taps = 1;
	tap->target = spec->target;
	tap->stats = &entry->stats;
	tap->no_clones = wc_spec_has(spec, NOCLONES);

	err = wc_spec_allow(spec, WC_PROBE_OPTIONS, why) ?:
	      wc_filter_init(&entry->filter, spec, tap, why);
	if (!err && wc_spec_has(spec, VALUE))
		err = wc_operand_bind(&probe->value, tap, why);
	if (err)
		return err;

	capture->level = wc_spec_has(spec, LEVEL) ? spec->level : 1;
	capture->depth = spec->depth;
	capture->by_target = strpbrk(spec->target, WC_GLOB_CHARS);
	skip = wc_skip_for_probe(spec->skip, wc_spec_has(spec, PAST) ? spec->target : NULL);
	if (IS_ERR(skip))
		return PTR_ERR(skip);
	capture->skip = skip;
	/* With skip=, the direct caller is probably skipped, so do not try that shortcut. */
	wc_capture_prepare(capture, wc_tap_is_function(tap) && !spec->skip);
	choose_handler(probe);
	entry->tally = wc_tally_new(entry, probe->work & VALUE, false);
	if (!entry->tally)
		return -ENOMEM;
	return wc_tap_attach(tap, why);
}

const struct wc_entry_ops wc_probe_ops = {
	.size = sizeof(struct wc_probe),
	.start = start,
};
