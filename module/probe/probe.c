// SPDX-License-Identifier: GPL-2.0-only
/* Sets a probe up, and counts the hits of one that does not wait for a return. */
#include "../count/stack_texts.h"
#include "../hook/attach.h"
#include "../symbol/names.h"
#include "probe.h"
#include "returns.h"

#define WC_PROBE_OPTIONS (WC_OPTS_CALLER | WC_OPTS_TASK | WC_OPT(NAME) | WC_OPT(VALUE) | \
			  WC_OPT(BY) | WC_OPT(IF) | WC_OPT(EMIT) | WC_OPT(NOCLONES) | \
			  WC_OPT(PAST) | WC_OPT(CALLS) | WC_OPT(WAIT))

typedef void handler_fn(struct wc_tap *tap, struct wc_hit *hit);

static handler_fn handle_any, handle_split_interrupt;

static __always_inline void handle(struct wc_tap *tap, struct wc_hit *hit, unsigned int known)
{
	struct wc_probe *probe = wc_tap_probe(tap);
	const unsigned int work = wc_probe_work(probe, known);
	struct wc_sighting seen = {};
	struct wc_tally *tally;
	struct wc_row *row;
	unsigned int i;
	s64 value = 0;

	if (!wc_names_interrupts(known) && work & (WC_BY | WC_EMITS) && unlikely(!in_task())) {
		if (known == WC_BY)
			handle_split_interrupt(tap, hit);
		else
			handle_any(tap, hit);
		return;
	}
	if (work & WC_VALUE && !wc_values_read(&probe->values, hit, 0, &value))
		goto fault;
	for (i = 1; work & WC_SUMS && i < probe->values.count; i++)
		if (!wc_values_read(&probe->values, hit, i, hit->numbers))
			goto fault;
	wc_probe_identify(probe, hit, known, value, &seen);
	if (work & WC_TEXT && !wc_values_read_text(&probe->values, hit, &seen.depth))
		goto fault;
	tally = READ_ONCE(probe->entry.tally);
	row = known == WC_ANY ? wc_counts_row(hit, tally, seen.first, seen.depth) :
				wc_counts_row_unrolled(hit, tally, seen.first, seen.depth);
	wc_probe_count(probe, hit, known, &seen, row, value, NULL);
	return;
fault:
	wc_hit_stats_add(&probe->entry.stats, WC_LOST_FAULT, 1);
}

/* Each common combination of work gets its own copy of handle(), with the rest compiled out. */
#define HANDLERS(X)					\
	X(caller, 0)					\
	X(stack, WC_STACK)				\
	X(sum, WC_VALUE)				\
	X(stack_sum, WC_STACK | WC_VALUE)		\
	X(split, WC_BY)					\
	X(split_sum, WC_BY | WC_VALUE)			\
	X(text, WC_BY | WC_TEXT)			\
	X(event, WC_EMITS)				\
	X(stack_event, WC_STACK | WC_EMITS)		\
	X(past, WC_SKIPS)				\
	X(past_sum, WC_SKIPS | WC_VALUE)		\
	X(past_split, WC_SKIPS | WC_BY)			\
	X(past_split_sum, WC_SKIPS | WC_BY | WC_VALUE)	\
	X(past_text, WC_SKIPS | WC_BY | WC_TEXT)	\
	X(past_event, WC_SKIPS | WC_EMITS)		\
	X(past_stack, WC_STACK | WC_CHOOSES)		\
	X(any, WC_ANY)

#define DEFINE_HANDLER(name, work)					\
static noinline void handle_##name(struct wc_tap *tap, struct wc_hit *hit) \
{									\
	handle(tap, hit, work);						\
}
HANDLERS(DEFINE_HANDLER)
DEFINE_HANDLER(split_interrupt, WC_BY | WC_INTERRUPT)

/*
 * For a probe that only counts a function's calls by caller, and may send events. If the direct
 * caller is the answer and has a row, this needs no call that returns, and so saves no registers.
 * Otherwise the @general handler starts again.
 */
static __always_inline void count_directly(struct wc_tap *tap, struct wc_hit *hit,
					   unsigned int known, handler_fn *general)
{
	const struct wc_sighting seen = { .first = WC_KEY_PAIR(tally) };
	struct wc_probe *probe = wc_tap_probe(tap);
	struct wc_capture *capture = &probe->entry.capture;
	struct wc_row *row = NULL;

	if (likely(!(known & WC_EMITS) || in_task()) &&
	    likely(wc_capture_direct(hit, capture, known & WC_SKIPS ? capture->skip : NULL)))
		row = wc_counts_find(hit, READ_ONCE(probe->entry.tally), seen.first, 0);
	if (likely(row))
		wc_probe_count(probe, hit, known, &seen, row, 0, NULL);
	else
		general(tap, hit);
}

/* The handlers that have such a shortcut. */
#define DIRECT_HANDLERS(X)				\
	X(caller, 0)					\
	X(event, WC_EMITS)				\
	X(past, WC_SKIPS)				\
	X(past_event, WC_SKIPS | WC_EMITS)

#define DEFINE_DIRECT_HANDLER(name, work)				\
static void handle_direct_##name(struct wc_tap *tap, struct wc_hit *hit) \
{									\
	count_directly(tap, hit, work, handle_##name);			\
}
DIRECT_HANDLERS(DEFINE_DIRECT_HANDLER)

#define LIST_HANDLER(name, work) { work, false, handle_##name },
#define LIST_DIRECT_HANDLER(name, work) { work, true, handle_direct_##name },

/* A probe gets the first that fits it. */
static const struct handler {
	unsigned int work;
	bool is_direct;
	handler_fn *handle;
} handlers[] = { DIRECT_HANDLERS(LIST_DIRECT_HANDLER) HANDLERS(LIST_HANDLER) };

static void handle_filtered(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_probe *probe = wc_tap_probe(tap);

	if (wc_filter_passes(&probe->entry.filter, hit, &probe->entry.stats))
		probe->handle(tap, hit);
}

static unsigned int find_work(const struct wc_probe *probe)
{
	const struct wc_capture *capture = &probe->entry.capture;
	const struct wc_values *values = &probe->values;
	const struct wc_spec *spec = probe->entry.spec;
	unsigned int work = (probe->by ? WC_BY : 0) | (spec->depth ? WC_STACK : 0) |
			    (wc_spec_has(spec, CAUSE) ? WC_CAUSE : 0);

	if (values->count)
		work |= (values->has_text ? WC_TEXT : WC_VALUE) | (values->count > 1 ? WC_SUMS : 0);
	if (wc_spec_has(spec, EMIT))
		work |= WC_EMITS | (values->label_len || probe->tap.returned ? WC_NOTES : 0);
	if (spec->depth &&
	    (spec->depth == 1 || capture->level != 1 || capture->skip || capture->by_target))
		work |= WC_CHOOSES;
	if (capture->direct && capture->skip)
		work |= WC_SKIPS;
	return work;
}

static bool fits(const struct handler *handler, const struct wc_probe *probe)
{
	if (handler->is_direct && !probe->entry.capture.direct)
		return false;
	return handler->work == probe->work || handler->work == WC_ANY;
}

static void choose_handler(struct wc_probe *probe)
{
	const struct handler *handler = handlers;

	while (!fits(handler, probe))
		handler++;
	probe->handle = handler->handle;
	probe->tap.hit = probe->entry.filter.active ? handle_filtered : probe->handle;
}

/* The part of starting that needs the target to exist. */
static int attach(struct wc_entry *entry, struct wc_refusal *why)
{
	struct wc_probe *probe = container_of(entry, struct wc_probe, entry);
	struct wc_tap *tap = &probe->tap;
	int err;

	err = wc_filter_bind(&entry->filter, entry->spec, tap, why) ?:
	      wc_values_bind(&probe->values, entry->spec, tap, why);
	if (err)
		return err;
	probe->by = entry->spec->by | (probe->values.has_text ? WC_BY_VALUE : 0);
	probe->work = find_work(probe);
	if (tap->returned)
		wc_returns_prepare(probe);
	else
		choose_handler(probe);
	return wc_tap_attach(tap, why);
}

static int start(struct wc_entry *entry, struct wc_refusal *why)
{
	struct wc_probe *probe = container_of(entry, struct wc_probe, entry);
	struct wc_capture *capture = &entry->capture;
	const struct wc_spec *spec = entry->spec;
	struct wc_tap *tap = &probe->tap;
	struct wc_skip *skip;
	int err;

	probe->emitter.name = (struct wc_string){ spec->name, strlen(spec->name) };
	entry->taps = tap;
	entry->nr_taps = 1;
	tap->target = spec->target;
	tap->stats = &entry->stats;
	tap->no_clones = wc_spec_has(spec, NOCLONES);

	err = wc_spec_allow(spec, WC_PROBE_OPTIONS, why) ?: wc_returns_init(probe, why) ?:
	      wc_filter_init(&entry->filter, spec, why);
	if (err)
		return err;

	if (wc_spec_has(spec, EMIT) && spec->depth) {
		if (wc_stack_texts_get())
			return -ENOMEM;
		probe->uses_stack_texts = true;
	}

	capture->level = wc_spec_has(spec, LEVEL) ? spec->level : 1;
	capture->depth = spec->depth;
	capture->by_target = strpbrk(spec->target, WC_GLOB_CHARS);
	skip = wc_skip_for_probe(spec->skip, wc_spec_has(spec, PAST) ? spec->target : NULL);
	if (IS_ERR(skip))
		return PTR_ERR(skip);
	capture->skip = skip;
	/* With skip=, the direct caller is probably skipped, so do not try that shortcut. */
	wc_capture_prepare(capture, wc_tap_is_function(tap) && !spec->skip);
	entry->tally = wc_tally_new(entry, spec->nr_values, false);
	if (!entry->tally)
		return -ENOMEM;
	err = attach(entry, why);
	entry->is_waiting = err == -ENOENT && wc_spec_has(spec, WAIT);
	return entry->is_waiting ? 0 : err;
}

/* A perf counter whose module has gone is set up afresh, as the next one's fields may differ. */
static int retry(struct wc_entry *entry, struct wc_refusal *why)
{
	struct wc_tap_status status = {};

	if (!entry->is_waiting) {
		if (wc_tap_is_function(entry->taps))
			return 0;
		wc_tap_status(entry->taps, &status);
		if (status.attached || !(status.hooks & WC_HOOK_PERF))
			return 0;
		wc_tap_detach(entry->taps);
		wc_taps_settle();
	}
	return attach(entry, why);
}

static void mark(struct wc_entry *entry)
{
	wc_returns_mark(container_of(entry, struct wc_probe, entry));
}

static void cleanup(struct wc_entry *entry)
{
	struct wc_probe *probe = container_of(entry, struct wc_probe, entry);

	wc_values_cleanup(&probe->values);
	if (probe->uses_stack_texts)
		wc_stack_texts_put();
}

const struct wc_entry_ops wc_probe_ops = {
	.size = sizeof(struct wc_probe),
	.start = start,
	.retry = retry,
	.mark = mark,
	.cleanup = cleanup,
};

const struct wc_values *wc_probe_values(const struct wc_entry *entry)
{
	return &container_of(entry, struct wc_probe, entry)->values;
}

unsigned int wc_probe_by(const struct wc_entry *entry)
{
	return container_of(entry, struct wc_probe, entry)->by;
}

struct wc_emitter *wc_probe_emitter(struct wc_entry *entry)
{
	return &container_of(entry, struct wc_probe, entry)->emitter;
}
