// SPDX-License-Identifier: GPL-2.0-only
/* Walks the kernel's list of wakeup sources. */
#include <linux/device.h>
#include <linux/pm_wakeup.h>
#include <linux/slab.h>

#include "../../base/peek.h"
#include "../counted.h"
#include "wakeup_sources.h"

#ifdef CONFIG_PM_SLEEP

void wc_wakeup_source_label(const struct wakeup_source *source, struct wc_label *label)
{
	const struct device *in_sysfs;
	const char *name;
	int id;

	wc_label_set(label, NULL, "", NULL);
	if (wc_peek(name, source->name) && name)
		wc_peek_string(label->name, name, sizeof(label->name));
	/* A source that a driver has embedded, and not created, was given no id. */
	if (wc_peek(id, source->id) && wc_peek(in_sysfs, source->dev) && (id || in_sysfs))
		snprintf(label->instance, sizeof(label->instance), "wakeup%d", id);
}

/* @state is the source or a copy of it. */
static void audit(struct wc_census *census, const struct wakeup_source *source,
		  const struct wakeup_source *state)
{
	struct wc_label label;
	struct wc_count_part part = {
		.object = (unsigned long)source,
		.label = &label,
		.handle = READ_ONCE(state->active_count),
		.count = 1,
	};

	if (!state->active)
		return;
	wc_wakeup_source_label(source, &label);
	wc_counted_audit(census, &part);
}

#ifndef WC_AVOID_WAKEUP_WALK

/* Given an empty list, older kernels return its head as if that were a source. */
static struct wakeup_source *first_source(void)
{
	struct wakeup_source *first;

	do {
		first = wakeup_sources_walk_start();
		if (!first || list_empty(&first->entry))
			return NULL;
		/* It may still be the head, if a source has just been added. */
	} while (first != wakeup_sources_walk_start());
	return first;
}

void wc_wakeup_sources_enumerate(struct wc_census *census)
{
	int index = wakeup_sources_read_lock();
	struct wakeup_source *source;

	for (source = first_source(); source; source = wakeup_sources_walk_next(source))
		audit(census, source, source);
	wakeup_sources_read_unlock(index);
}

#else

/*
 * android14-5.15's symbol list lacks wakeup_sources_walk_start() and its read lock. So
 * add a dummy source to the list and walk round from there, with reads that cannot fault.
 */
#define WC_MAX_SOURCES 65536

/* Returns false if the list changed during the walk. */
static bool go_round(struct wc_census *census, const struct wakeup_source *ours)
{
	const struct list_head *link = &ours->entry, *next, *back;
	const struct wakeup_source *source;
	struct wakeup_source copy;
	unsigned int i;

	for (i = 0; i < WC_MAX_SOURCES; i++, link = next) {
		if (!wc_peek(next, link->next) || !wc_peek(back, next->prev) || back != link)
			return false;
		if (next == &ours->entry)
			return true;
		source = list_entry(next, struct wakeup_source, entry);
		/* The timer function rules out the list's head, and a source being freed. */
		if (wc_peek(copy, *source) && copy.timer.function == ours->timer.function)
			audit(census, source, &copy);
	}
	return false;
}

void wc_wakeup_sources_enumerate(struct wc_census *census)
{
	struct wakeup_source *ours = kzalloc(sizeof(*ours), GFP_KERNEL);

	if (!ours) {
		census->incomplete = true;
		return;
	}
	ours->name = KBUILD_MODNAME;
	wakeup_source_add(ours);
	census->incomplete |= !go_round(census, ours);
	wakeup_source_remove(ours);
	kfree(ours);
}

#endif

#endif /* CONFIG_PM_SLEEP */
