// SPDX-License-Identifier: GPL-2.0-only
/* Tracks modules as they are loaded and unloaded. */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "../base/clock.h"
#include "../base/guard.h"
#include "modules.h"

LIST_HEAD(wc_modules);

static void (*module_changed)(const struct wc_module *module, bool coming);

const struct wc_module *wc_modules_find(unsigned long addr)
{
	const struct wc_module *module;

	list_for_each_entry_lockless(module, &wc_modules, node)
		if (wc_range_has(&module->core, addr) || wc_range_has(&module->init, addr))
			return module;
	return NULL;
}

bool wc_modules_has_left(const char *symbol, u64 when)
{
	const char *name = strchr(symbol, '[');
	const struct wc_module *module;
	size_t len;

	lockdep_assert_held(&wc_mutex);
	if (!name++)
		return false;
	len = strcspn(name, "]");
	list_for_each_entry(module, &wc_modules, node)
		if (!strncmp(module->mod->name, name, len) && !module->mod->name[len])
			return module->since > when;
	return true;
}

static struct wc_module *tracked(const struct module *mod)
{
	struct wc_module *module;

	list_for_each_entry(module, &wc_modules, node)
		if (module->mod == mod)
			return module;
	return NULL;
}

/* If this fails, the module's addresses get no names, which is better than stale names. */
static struct wc_module *track(struct module *mod, u64 since, gfp_t gfp)
{
	struct wc_module *module = kmalloc(sizeof(*module), gfp);

	if (!module)
		return NULL;
	module->mod = mod;
	module->since = since;
	wc_compat_module_text(mod, &module->core, &module->init);
	if (mod->state != MODULE_STATE_COMING)
		module->init.size = 0;
	list_add_tail_rcu(&module->node, &wc_modules);
	return module;
}

static void forget(struct wc_module *module)
{
	list_del_rcu(&module->node);
	wc_guard_synchronize();
	module_changed(module, false);
	kfree(module);
}

static int on_coming(struct notifier_block *block, unsigned long state, void *mod)
{
	struct wc_module *module;

	if (state != MODULE_STATE_COMING)
		return NOTIFY_DONE;
	mutex_lock(&wc_mutex);
	module = track(mod, wc_now(), GFP_KERNEL);
	if (module)
		module_changed(module, true);
	mutex_unlock(&wc_mutex);
	return NOTIFY_OK;
}

static int on_live_or_going(struct notifier_block *block, unsigned long state, void *mod)
{
	struct wc_module *module;

	mutex_lock(&wc_mutex);
	module = tracked(mod);
	if (module && state == MODULE_STATE_LIVE)
		WRITE_ONCE(module->init.size, 0);
	else if (module && state == MODULE_STATE_GOING)
		forget(module);
	mutex_unlock(&wc_mutex);
	return NOTIFY_OK;
}

/*
 * The priorities make us attach to a module after the kernel's tracers have set it up,
 * and detach before they tear it down.
 */
static struct notifier_block last = { .notifier_call = on_coming, .priority = INT_MIN };
static struct notifier_block first = { .notifier_call = on_live_or_going, .priority = INT_MAX };

/*
 * Tracks the modules that are already loaded. The kernel's module list is not exported,
 * but the kset behind /sys/module can be reached from our own kobject. A module's state
 * is set to GOING before the notifiers run, so any module tracked here has yet to send us
 * its GOING notification.
 */
static int track_loaded(void)
{
	struct kset *kset = THIS_MODULE->mkobj.kobj.kset;
	struct module_kobject *entry;
	int err = 0;

	mutex_lock(&wc_mutex);
	spin_lock(&kset->list_lock);
	list_for_each_entry(entry, &kset->list, kobj.entry) {
		struct module *mod = entry->mod;

		if (!mod || mod->state > MODULE_STATE_COMING || tracked(mod))
			continue;
		if (!track(mod, 0, GFP_ATOMIC))
			err = -ENOMEM;
	}
	spin_unlock(&kset->list_lock);
	mutex_unlock(&wc_mutex);
	return err;
}

int wc_modules_init(void (*changed)(const struct wc_module *module, bool coming))
{
	int err;

	module_changed = changed;
	err = register_module_notifier(&first) ?: register_module_notifier(&last) ?: track_loaded();
	if (err)
		wc_modules_cleanup();
	return err;
}

void wc_modules_cleanup(void)
{
	struct wc_module *module, *next;

	unregister_module_notifier(&last);
	unregister_module_notifier(&first);
	list_for_each_entry_safe(module, next, &wc_modules, node)
		kfree(module);
}
