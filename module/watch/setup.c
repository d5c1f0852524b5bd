// SPDX-License-Identifier: GPL-2.0-only
/* Starts and stops a watch of any type. */
#include <linux/slab.h>

#include "../base/mutex.h"
#include "../hook/attach.h"
#include "refresh.h"
#include "setup.h"
#include "tracks.h"

#define WC_MISSING_ARGUMENTS "functions' arguments, which cannot be read on this architecture"

const char *wc_watch_missing(const struct wc_watch_type *type)
{
	unsigned int i;

	for (i = 0; !WC_ARG_REGISTERS && type->hooks && i < type->nr_hooks; i++)
		if (!type->hooks[i].tracepoint && !type->hooks[i].optional)
			return WC_MISSING_ARGUMENTS;
	return type->missing;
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
	if (err == -ENOENT && hook->function && !WC_ARG_REGISTERS) {
		err = wc_refuse(why, -EOPNOTSUPP, "%s needs " WC_MISSING_ARGUMENTS,
				watch->entry.spec->name);
	} else if (err == -ENOENT && hook->function) {
		tap->target = hook->function;
		tap->exported = !hook->internal;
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

	/* Inlining varies by kernel, so a subsystem's frames are skipped by name, not by level. */
	capture->level = wc_spec_has(spec, LEVEL) ? spec->level : !watch->type->skip;
	capture->depth = spec->depth;
	if (watch->type->skip || spec->skip) {
		capture->skip = wc_skip_new(spec->skip, watch->type->skip);
		if (!capture->skip)
			return -ENOMEM;
		capture->skip->excused = watch->type->excused;
	}
	wc_capture_prepare(capture, true);
	return 0;
}

int wc_watch_start(struct wc_watch *watch, const struct wc_watch_type *type, struct wc_refusal *why)
{
	struct wc_entry *entry = &watch->entry;
	unsigned int i;
	int err;

	lockdep_assert_held(&wc_mutex);
	watch->type = type;
	err = init_capture(watch);
	if (err)
		return err;
	watch->name_len = strlen(entry->spec->name);
	entry->tally = wc_tally_new(entry, 0, true);
	entry->taps = kcalloc(type->nr_hooks, sizeof(*entry->taps), GFP_KERNEL);
	if (!entry->tally || !entry->taps)
		return -ENOMEM;
	entry->nr_taps = type->nr_hooks;
	for (i = 0; i < entry->nr_taps; i++)
		entry->taps[i].stats = &entry->stats;

	err = wc_hold_table_init(&watch->table, entry->spec->size ?: type->size, type->hold_size,
				 wc_watch_has_objects(type), type->shape == WC_SHAPE_LIMIT);
	if (!err && type->shape == WC_SHAPE_LIMIT)
		wc_tracks_start(watch);
	if (!err && type->shape == WC_SHAPE_COUNTED) {
		watch->caller_hashes = wc_table_alloc(wc_counts_slots(), sizeof(atomic64_t));
		err = watch->caller_hashes ? 0 : -ENOMEM;
	}
	if (!err && type->prepare)
		err = type->prepare(watch, why);
	/* if= is evaluated at the hook that acquires, which is always the last one. */
	err = err ?: wc_filter_init(&entry->filter, entry->spec, why) ?:
	      wc_filter_bind(&entry->filter, entry->spec, &entry->taps[type->nr_hooks - 1], why);
	for (i = 0; i < entry->nr_taps && !err; i++)
		err = type->hooks ? attach(watch, &type->hooks[i], &entry->taps[i], why) :
				    wc_tap_attach(&entry->taps[i], why);
	if (err)
		return err;
	wc_refresh_begin(watch);
	wc_refresh_end(watch);
	return 0;
}

void wc_watch_cleanup(struct wc_entry *entry)
{
	struct wc_watch *watch = wc_entry_watch(entry);

	lockdep_assert_held(&wc_mutex);
	wc_tracks_stop(watch);
	if (watch->type && watch->type->cleanup)
		watch->type->cleanup(watch);
	wc_hold_table_cleanup(&watch->table);
	vfree(watch->caller_hashes);
	kfree(entry->taps);
}
