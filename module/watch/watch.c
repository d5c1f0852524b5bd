// SPDX-License-Identifier: GPL-2.0-only
/* Starts and stops a watch of any type. */
#include <linux/slab.h>

#include "../skip.h"
#include "tracks.h"
#include "watch.h"

const struct wc_watch_type * const wc_watch_types[] = {
	&wc_freq_watch, &wc_latency_watch, &wc_wakeup_watch, &wc_runtime_pm_watch, &wc_clk_watch,
	&wc_regulator_watch, &wc_memory_watch, &wc_blocked_watch, &wc_irqs_off_watch,
	&wc_preempt_off_watch, NULL
};

struct wc_row *wc_watch_caller(struct wc_watch *watch, struct wc_hit *hit)
{
	wc_capture_nearby(hit, &watch->entry.capture);
	return wc_counts_row(hit, watch->entry.tally, WC_KEY_PAIR(tally), hit->key.depth);
}

struct wc_row *wc_watch_recall(struct wc_watch *watch, struct wc_hit *hit, struct wc_row *row)
{
	wc_row_key(row ?: &watch->entry.tally->overflow, watch->entry.tally, &hit->key);
	return row;
}

bool wc_watch_note_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	unsigned int i;

	if (!wc_watch_admits(watch, hit))
		return false;
	for (i = 0; i < ARRAY_SIZE(call->args); i++)
		call->args[i] = wc_hit_arg(hit, i);
	call->row = wc_watch_caller(watch, hit);
	return true;
}

const char *wc_watch_object_name(const struct wc_watch *watch, const struct wc_hold *hold,
				 char buffer[WC_OBJECT_NAME_SIZE])
{
	if (!watch->type->name_object)
		return hold->name;
	watch->type->name_object(hold, buffer);
	return buffer;
}

static int choose_type(struct wc_watch *watch, struct wc_refusal *why)
{
	const struct wc_spec *spec = watch->entry.spec;
	const struct wc_watch_type * const *type;
	size_t len;

	len = scnprintf(why->reason, sizeof(why->reason),
			"a watch needs acquire=, release= and key=, or one of the names");
	for (type = wc_watch_types; *type && strcmp((*type)->name, spec->name); type++)
		len += scnprintf(why->reason + len, sizeof(why->reason) - len, " %s", (*type)->name);
	if (!*type && !(spec->acquire && spec->release && wc_spec_has(spec, KEY)))
		return -ENOENT;
	if (*type && (*type)->missing)
		return wc_refuse(why, -EOPNOTSUPP, "%s needs %s", spec->name, (*type)->missing);
	watch->type = *type ?: &wc_own_watch;
	return wc_spec_allow(spec, WC_OPTS_CALLER | WC_OPT(SIZE) | watch->type->options, why);
}

static int attach(struct wc_watch *watch, const struct wc_watch_hook *hook, struct wc_tap *tap,
		  struct wc_refusal *why)
{
	int err = -ENOENT;

	if (hook->tracepoint) {
		tap->target = hook->tracepoint;
		tap->typed = hook->typed;
		err = wc_tap_attach(tap, why);
	}
	if (err == -ENOENT && hook->function) {
		tap->target = hook->function;
		tap->exported = true;
		tap->address = hook->address;
		tap->typed = NULL;
		tap->hit = hook->hit;
		tap->called = hook->called;
		tap->returned = hook->returned;
		err = wc_tap_attach(tap, why);
	}
	if (!err || !hook->optional || err == -ENOMEM)
		return err;
	watch->partial |= err != -ENOENT;
	return 0;
}

static int init_capture(struct wc_watch *watch)
{
	struct wc_capture *capture = &watch->entry.capture;
	const struct wc_spec *spec = watch->entry.spec;

	/* Which of a subsystem's functions are inlined varies, so its frames go by name. */
	capture->level = wc_spec_has(spec, LEVEL) ? spec->level : !watch->type->skip;
	capture->depth = spec->depth;
	if (watch->type->skip || spec->skip) {
		capture->skip = wc_skip_new(spec->skip, watch->type->skip);
		if (!capture->skip)
			return -ENOMEM;
	}
	wc_capture_prepare(capture, false);
	return 0;
}

static int start(struct wc_entry *entry, struct wc_refusal *why)
{
	struct wc_watch *watch = wc_entry_watch(entry);
	const struct wc_watch_type *type;
	unsigned int i;
	int err;

	err = choose_type(watch, why) ?: init_capture(watch);
	if (err)
		return err;
	type = watch->type;
	watch->name_len = strlen(entry->spec->name);
	entry->tally = wc_tally_new(entry, WC_KEY_PAIR(tally), false);
	entry->taps = kcalloc(type->nr_hooks, sizeof(*entry->taps), GFP_KERNEL);
	if (!entry->tally || !entry->taps)
		return -ENOMEM;
	entry->nr_taps = type->nr_hooks;
	for (i = 0; i < entry->nr_taps; i++)
		entry->taps[i].books = &entry->books;

	err = wc_table_init(&watch->table, entry->spec->size ?: type->size, !type->name_object,
			    type->shape == WC_SHAPE_KEYED || type->shape == WC_SHAPE_POOLED);
	if (!err && type->shape == WC_SHAPE_LIMIT)
		err = wc_tracks_init(watch);
	if (!err && type->prepare)
		err = type->prepare(watch, why);
	/* A condition is read where the hold is acquired, which is the last hook. */
	err = err ?: wc_filter_init(&entry->filter, entry->spec, &entry->taps[type->nr_hooks - 1],
				    why);
	for (i = 0; i < entry->nr_taps && !err; i++)
		err = type->hooks ? attach(watch, &type->hooks[i], &entry->taps[i], why) :
				    wc_tap_attach(&entry->taps[i], why);
	if (!err && type->attached)
		type->attached(watch);
	return err;
}

static void cleanup(struct wc_entry *entry)
{
	struct wc_watch *watch = wc_entry_watch(entry);

	wc_tracks_cleanup(watch);
	if (watch->type && watch->type->cleanup)
		watch->type->cleanup(watch);
	wc_table_cleanup(&watch->table);
	kfree(entry->taps);
}

const struct wc_entry_ops wc_watch_ops = {
	.size = sizeof(struct wc_watch),
	.start = start,
	.cleanup = cleanup,
};
