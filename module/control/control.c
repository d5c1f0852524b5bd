// SPDX-License-Identifier: GPL-2.0-only
/* Adds, removes and clears probes and watches. */
#include <linux/slab.h>

#include "../base/lockdown.h"
#include "../base/mutex.h"
#include "../cause/hooks.h"
#include "../cause/origins.h"
#include "../hook/attach.h"
#include "../probe/probe.h"
#include "../symbol/modules.h"
#include "../watch/types/list.h"
#include "control.h"
#include "sweep.h"

LIST_HEAD(wc_entries);

/* Guarded by wc_mutex. */
static unsigned int nr_entries;
static u32 last_serial;

/* An open file that wrote a temp entry's line. The entry ends when its last user closes. */
struct wc_user {
	struct list_head node;
	const void *owner;
};

static bool is_temp(const struct wc_entry *entry)
{
	return !list_empty(&entry->users);
}

/* Drops the user that is @owner, or every user if @owner is NULL. */
static void drop_users(struct wc_entry *entry, const void *owner)
{
	struct wc_user *user, *next;

	list_for_each_entry_safe(user, next, &entry->users, node) {
		if (owner && user->owner != owner)
			continue;
		list_del(&user->node);
		kfree(user);
	}
}

static int add_user(struct wc_entry *entry, const void *owner)
{
	struct wc_user *user = kzalloc(sizeof(*user), GFP_KERNEL);

	if (!user)
		return -ENOMEM;
	drop_users(entry, owner);
	user->owner = owner;
	list_add(&user->node, &entry->users);
	return 0;
}

struct wc_entry *wc_control_find(const char *name)
{
	struct wc_entry *entry;

	list_for_each_entry(entry, &wc_entries, node)
		if (!strcmp(entry->spec->name, name))
			return entry;
	return NULL;
}

/* Destroys all the entries on @doomed together, so that they share their grace periods. */
static void destroy(struct list_head *doomed)
{
	struct wc_entry *entry, *next;
	unsigned int i;

	lockdep_assert_held(&wc_mutex);
	list_for_each_entry(entry, doomed, node) {
		for (i = 0; i < entry->nr_taps; i++)
			wc_tap_detach(&entry->taps[i]);
		wc_filter_stop(&entry->filter);
	}
	wc_taps_settle();
	list_for_each_entry_safe(entry, next, doomed, node) {
		if (entry->ops->cleanup)
			entry->ops->cleanup(entry);
		wc_tally_retire(entry->tally);
		if (entry->filter.has_cause)
			wc_causes_put();
		wc_filter_cleanup(&entry->filter);
		wc_skip_free(entry->capture.skip);
		wc_hit_stats_cleanup(&entry->stats);
		drop_users(entry, NULL);
		kfree(entry->spec);
		kfree(entry);
		nr_entries--;
	}
	wc_counts_settle();
	wc_sweep(&wc_entries);
	wc_channels_notify();
}

static int destroy_one(struct wc_entry *entry)
{
	LIST_HEAD(doomed);

	list_move(&entry->node, &doomed);
	destroy(&doomed);
	return 0;
}

/* Makes @entry show causes if @spec asks, with stacks as deep as either of them keeps. */
static int follow_causes(struct wc_entry *entry, const struct wc_spec *spec, struct wc_refusal *why)
{
	unsigned int depth = max(spec->depth, entry->capture.depth);
	int err = 0;

	if (entry->filter.has_cause) {
		wc_origins_deepen(depth);
	} else if (wc_spec_has(spec, CAUSE)) {
		err = wc_causes_get(depth, why);
		/* Pairs with wc_filter_has_cause(). */
		smp_store_release(&entry->filter.has_cause, !err);
	}
	return err;
}

/* Makes a running entry serve @spec too: it lasts as long, and keeps as much. */
static int share(struct wc_entry *entry, const struct wc_spec *spec, const void *owner,
		 struct wc_refusal *why)
{
	bool was_temp = is_temp(entry), had_cause = entry->filter.has_cause;
	bool deepens = spec->depth > entry->capture.depth;
	int err = follow_causes(entry, spec, why);

	if (err)
		return err;
	if (!wc_spec_has(spec, TEMP))
		drop_users(entry, NULL);
	else if (was_temp)
		err = add_user(entry, owner);
	if (deepens)
		wc_capture_deepen(&entry->capture, spec->depth);
	if (deepens || was_temp != is_temp(entry) || had_cause != entry->filter.has_cause)
		wc_spec_amend(entry->spec, entry->capture.depth, entry->filter.has_cause,
			      is_temp(entry));
	return err;
}

/* If an entry is allocated, it takes ownership of *@spec, which is then set to NULL. */
static int add(struct wc_spec **spec, const void *owner, struct wc_refusal *why)
{
	const struct wc_entry_ops *ops = (*spec)->kind == WC_SPEC_WATCH ? &wc_watch_ops :
									  &wc_probe_ops;
	struct wc_entry *entry = wc_control_find((*spec)->name);
	int err;

	if (wc_spec_has(*spec, TEMP) && !owner)
		return wc_refuse(why, -EINVAL, "temp needs a file to end with");
	if (entry && (!strcmp(entry->spec->line, (*spec)->line) ||
		      wc_spec_can_share(entry->spec, *spec)))
		return share(entry, *spec, owner, why);
	if (entry)
		return wc_refuse(why, -EEXIST, "the name %s is taken: write -%s first%s",
				 entry->spec->name, entry->spec->name,
				 ops == &wc_probe_ops ? ", or give a name=" : "");
	if (nr_entries == WC_MAX_PROBES)
		return wc_refuse(why, -ENOSPC, "there can be at most %d probes and watches",
				 WC_MAX_PROBES);
	if (wc_locked_down())
		return wc_refuse(why, -EPERM, WC_LOCKED_DOWN);

	entry = kzalloc(ops->size, GFP_KERNEL);
	if (!entry)
		return -ENOMEM;
	swap(entry->spec, *spec);
	entry->ops = ops;
	INIT_LIST_HEAD(&entry->users);
	entry->process = current->tgid;
	entry->writer = task_tgid_vnr(current);
	entry->serial = ++last_serial;
	entry->since = wc_now();
	list_add_tail(&entry->node, &wc_entries);
	nr_entries++;
	err = wc_hit_stats_init(&entry->stats);
	if (!err && wc_spec_has(entry->spec, TEMP))
		err = add_user(entry, owner);
	err = err ?: follow_causes(entry, entry->spec, why) ?: ops->start(entry, why);
	if (err)
		destroy_one(entry);
	else if (ops == &wc_probe_ops)
		/* Attaching can take a long time, which must not dilute the probe's rates. */
		entry->since = wc_now();
	return err;
}

static int refuse_name(const char *name, struct wc_refusal *why)
{
	return wc_refuse(why, -ENOENT, "there is no probe or watch called '%s'", name);
}

int wc_control_line(const char *line, size_t len, const void *owner, struct wc_refusal *why)
{
	struct wc_entry *entry;
	struct wc_spec *spec;
	int err;

	spec = kzalloc(wc_spec_size(len), GFP_KERNEL);
	if (!spec)
		return -ENOMEM;
	err = wc_spec_parse(spec, line, len, why);
	if (!err && spec->kind != WC_SPEC_BLANK) {
		mutex_lock(&wc_mutex);
		if (spec->kind == WC_SPEC_REMOVE) {
			entry = wc_control_find(spec->name);
			err = entry ? destroy_one(entry) : refuse_name(spec->name, why);
		} else {
			err = add(&spec, owner, why);
		}
		mutex_unlock(&wc_mutex);
	}
	kfree(spec);
	return err;
}

void wc_control_retry(wc_refused_fn refused)
{
	struct wc_entry *entry;
	struct wc_refusal why;
	int err;

	lockdep_assert_held(&wc_mutex);
	list_for_each_entry(entry, &wc_entries, node) {
		if (!entry->ops->retry)
			continue;
		*why.reason = '\0';
		err = entry->ops->retry(entry, &why);
		entry->is_waiting = err;
		if (!err || err == -ENOENT || entry->was_refused)
			continue;
		entry->was_refused = true;
		pr_warn("%s is not hooked: %s\n", entry->spec->name, wc_refusal_reason(&why, err));
		refused(err, entry->writer, entry->spec->line, strlen(entry->spec->line), &why);
	}
}

/* A temp probe belongs to the process that added it, and no other may clear its counts. */
static bool is_someone_elses(const struct wc_entry *entry)
{
	return is_temp(entry) && entry->process != current->tgid;
}

/* Clears a probe by swapping in a new tally, so each hit lands wholly in the old or the new. */
static int clear(const struct wc_entry *only)
{
	struct wc_tally *tally, *old, *next;
	struct wc_entry *entry;
	LIST_HEAD(replaced);
	int err = 0;

	list_for_each_entry(entry, &wc_entries, node) {
		if (entry->ops != &wc_probe_ops || (only && entry != only) ||
		    is_someone_elses(entry))
			continue;
		old = entry->tally;
		tally = wc_tally_new(entry, old->nr_values, false);
		if (!tally) {
			err = -ENOMEM;
			break;
		}
		wc_tap_collect(entry->taps);
		wc_hit_stats_clear(&entry->stats);
		wc_tap_restart(entry->taps);
		entry->since = wc_now();
		/* Pairs with the dependent reads in probe.c. */
		smp_store_release(&entry->tally, tally);
		list_add(&old->node, &replaced);
	}
	wc_guard_synchronize();
	list_for_each_entry_safe(old, next, &replaced, node)
		wc_tally_retire(old);
	wc_counts_settle();
	wc_sweep(&wc_entries);
	wc_channels_notify();
	return err;
}

int wc_control_clear(const char *name, struct wc_refusal *why)
{
	struct wc_entry *entry;
	int err;

	mutex_lock(&wc_mutex);
	entry = name ? wc_control_find(name) : NULL;
	if (name && !entry)
		err = refuse_name(name, why);
	else if (entry && entry->ops != &wc_probe_ops)
		err = wc_refuse(why, -EINVAL, "a watch is cleared by removing it and adding it");
	else if (entry && is_someone_elses(entry))
		err = wc_refuse(why, -EPERM, "%s is a temp probe of another process", name);
	else
		err = clear(entry);
	mutex_unlock(&wc_mutex);
	return err;
}

void wc_control_remove(const void *owner)
{
	struct wc_entry *entry, *next;
	LIST_HEAD(doomed);

	mutex_lock(&wc_mutex);
	list_for_each_entry_safe(entry, next, &wc_entries, node) {
		if (owner && !is_temp(entry))
			continue;
		drop_users(entry, owner);
		if (!is_temp(entry))
			list_move(&entry->node, &doomed);
	}
	if (!list_empty(&doomed))
		destroy(&doomed);
	mutex_unlock(&wc_mutex);
}
