// SPDX-License-Identifier: GPL-2.0-only
/* What a probe does with a hit: filter, capture, count and emit. */
#include "compat/glob.h"
#include "emit.h"
#include "operand.h"
#include "probe.h"
#include "skip.h"

#define WC_PROBE_OPTIONS (WC_OPTS_CALLER | WC_OPTS_TASK | WC_OPT(NAME) | WC_OPT(VALUE) | \
			  WC_OPT(BY) | WC_OPT(IF) | WC_OPT(EMIT) | WC_OPT(NOCLONES))

struct wc_probe {
	struct wc_entry entry;
	struct wc_tap tap;
	struct wc_string name;
	struct wc_operand value;
	bool has_value;
	bool emits;
	u8 by;
};

static __always_inline struct wc_probe *to_probe(struct wc_tap *tap)
{
	return container_of(tap, struct wc_probe, tap);
}

static __always_inline void capture(struct wc_probe *probe, struct wc_hit *hit)
{
	if (!probe->entry.capture.direct || !wc_capture_direct(hit))
		wc_capture_walk(hit, &probe->entry.capture);
}

static __always_inline struct wc_row *count(struct wc_probe *probe, struct wc_hit *hit,
					    unsigned int first, unsigned int end)
{
	struct wc_row *row = wc_counts_row(hit, READ_ONCE(probe->entry.tally), first, end);

	local64_inc(&hit->counters[row->slot].count);
	return row;
}

static void hit_any(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_probe *probe = to_probe(tap);
	struct wc_entry *entry = &probe->entry;
	struct wc_key *key = &hit->key;
	struct wc_row *row;
	s64 value = 0;

	if (entry->filter.active && !wc_filter_passes(&entry->filter, hit, &entry->books))
		return;
	if (probe->has_value && !wc_operand_read(&probe->value, hit, &value)) {
		wc_books_add(&entry->books, WC_LOST_FAULT, 1);
		return;
	}
	capture(probe, hit);
	if (probe->by) {
		key->value = probe->by & WC_BY_VALUE ? value : 0;
		key->cpu = probe->by & WC_BY_CPU ? raw_smp_processor_id() : 0;
		key->pid = probe->by & WC_BY_TASK ? current->pid : 0;
		/* The kernel pads a task's name with zeroes. */
		memcpy(key->comm, current->comm, sizeof(key->comm));
	}
	row = count(probe, hit, READ_ONCE(entry->tally)->first_word, wc_key_end(key));
	if (probe->has_value) {
		local64_add(value, &hit->counters[row->slot].sum);
		wc_row_stretch(row, WC_STAT_MIN, value);
		wc_row_stretch(row, WC_STAT_MAX, value);
	}
	if (probe->emits)
		wc_emit_call(hit, &entry->books, &probe->name, value);
}

/* With no filter, value, by= or emit, and no stack: the key is two words. */
static void hit_caller(struct wc_tap *tap, struct wc_hit *hit)
{
	capture(to_probe(tap), hit);
	count(to_probe(tap), hit, WC_KEY_WORD(tally), WC_KEY_WORD(frames));
}

/* The same with a stack. */
static void hit_stack(struct wc_tap *tap, struct wc_hit *hit)
{
	wc_capture_walk(hit, &to_probe(tap)->entry.capture);
	count(to_probe(tap), hit, WC_KEY_WORD(tally), wc_key_end(&hit->key));
}

static unsigned int first_word(unsigned int by)
{
	if (by & WC_BY_TASK)
		return WC_KEY_WORD(comm);
	if (by & WC_BY_VALUE)
		return WC_KEY_WORD(value);
	return by ? WC_KEY_WORD(cpu) : WC_KEY_WORD(tally);
}

static int start(struct wc_entry *entry, struct wc_refusal *why)
{
	struct wc_probe *probe = container_of(entry, struct wc_probe, entry);
	struct wc_capture *capture = &entry->capture;
	struct wc_spec *spec = entry->spec;
	struct wc_tap *tap = &probe->tap;
	int err;

	probe->name = (struct wc_string){ spec->name, strlen(spec->name) };
	probe->value = spec->value;
	probe->has_value = wc_spec_has(spec, VALUE);
	probe->emits = wc_spec_has(spec, EMIT);
	probe->by = spec->by;
	entry->taps = tap;
	entry->nr_taps = 1;
	tap->target = spec->target;
	tap->books = &entry->books;
	tap->no_clones = wc_spec_has(spec, NOCLONES);

	err = wc_spec_allow(spec, WC_PROBE_OPTIONS, why) ?:
	      wc_filter_init(&entry->filter, spec, tap, why);
	if (!err && probe->has_value)
		err = wc_operand_bind(&probe->value, tap, why);
	if (err)
		return err;
	if (entry->filter.active || probe->has_value || probe->by || probe->emits)
		tap->hit = hit_any;
	else
		tap->hit = spec->depth ? hit_stack : hit_caller;

	capture->level = wc_spec_has(spec, LEVEL) ? spec->level : 1;
	capture->depth = spec->depth;
	capture->by_target = strpbrk(spec->target, WC_GLOB_CHARS);
	capture->skip = spec->skip ? wc_skip_new(spec->skip, NULL) : NULL;
	wc_capture_prepare(capture, wc_tap_is_function(tap));
	entry->tally = wc_tally_new(entry, first_word(spec->by), probe->has_value);
	if (!entry->tally || (spec->skip && !capture->skip))
		return -ENOMEM;
	return wc_tap_attach(tap, why);
}

const struct wc_entry_ops wc_probe_ops = {
	.size = sizeof(struct wc_probe),
	.start = start,
};
