// SPDX-License-Identifier: GPL-2.0-only
/* Attaches taps to the functions that their targets match. */
#include <linux/hashtable.h>
#include <linux/slab.h>

#include "../base/mutex.h"
#include "../symbol/lookup.h"
#include "../symbol/names.h"
#include "../symbol/text.h"
#include "arguments.h"
#include "ftrace.h"
#include "function.h"
#include "hazards.h"
#include "kprobe.h"
#include "kretprobe.h"

/* Registering a kprobe takes milliseconds, and uses stop_machine() on some kernels. */
#define WC_MAX_KPROBES 4096
/* For one tap. Each kretprobe has room of its own for calls under way. */
#define WC_MAX_KRETPROBES 256U

/* Guarded by wc_mutex. */
static DEFINE_HASHTABLE(points, 10);
static LIST_HEAD(dead_links);
static HLIST_HEAD(dead_points);
static unsigned int nr_kprobes;

/* The state of one search for the functions that a tap's target matches. */
struct attachment {
	struct wc_tap *tap;
	struct wc_refusal *why;
	bool is_glob;
	bool must_hook_all;
	unsigned int matches;
};

/* Returns the reason why @function must not have a kprobe, or NULL if it may. */
static const char *kprobe_hazard(const struct attachment *to, unsigned long function, char *name)
{
	bool is_untraced;

	/* A built-in watch hooks only a driver interface, which is safe on every kernel. */
	if (to->tap->exported)
		return NULL;
	/* With a function tracer, an entry gets a kprobe only if the tracer refuses it. */
	is_untraced = __is_defined(WC_FTRACE) && (!to->tap->returned || wc_ftrace_try(function));
	/* A module may be built without ftrace: allow a kprobe there by name, but not by glob. */
	if (!wc_range_has(&wc_vmlinux, function))
		return to->is_glob && is_untraced ? "it has no ftrace site" : NULL;
	if (to->tap->returned && wc_hazard_for_returns(name))
		return "following a return may call it";
	/* The kernel's own kprobe events go by this too. */
	if (is_untraced)
		return "the kernel keeps its tracers out of it: probe a caller";
	return wc_hazard_of(function, name);
}

static bool has_kretprobe(const struct wc_point *point)
{
	return __is_defined(WC_KRETPROBE) && point->returns;
}

static bool has_kprobe(const struct wc_point *point)
{
	return __is_defined(WC_KPROBE) && (!__is_defined(WC_FTRACE) || point->kprobe);
}

static void hold_ftrace(const struct wc_point *point, int change)
{
	if (__is_defined(WC_FTRACE) && IS_ENABLED(CONFIG_KPROBES_ON_FTRACE) && has_kretprobe(point))
		wc_ftrace_hold(change);
}

static int hook(struct wc_point *point, const struct wc_link *link, bool kprobe_too)
{
	int err = __is_defined(WC_FTRACE) && !point->returns ? wc_ftrace_add(point) : -EOPNOTSUPP;

	if (err != -EOPNOTSUPP || !__is_defined(WC_KPROBE) || !kprobe_too)
		return err;
	if (nr_kprobes == WC_MAX_KPROBES)
		return -E2BIG;
	err = has_kretprobe(point) ? wc_kretprobe_add(point, link) : wc_kprobe_add(point);
	if (err)
		return err;
	nr_kprobes++;
	hold_ftrace(point, 1);
	return 0;
}

static bool is_linked(const struct wc_point *point, const struct wc_tap *tap)
{
	const struct wc_link *link;

	hlist_for_each_entry(link, &point->links, point_node)
		if (link->tap == tap)
			return true;
	return false;
}

/* Finds or hooks the point that is to serve @link. */
static struct wc_point *get_point(unsigned long function, const struct wc_link *link,
				  bool kprobe_too)
{
	bool returns = link->tap->returned;
	struct wc_point *point;
	int err;

	hash_for_each_possible(points, point, node, function)
		if (point->function == function && point->returns == returns &&
		    (!returns || is_linked(point, link->tap)))
			return point;
	point = kzalloc(sizeof(*point), GFP_KERNEL);
	if (!point)
		return ERR_PTR(-ENOMEM);
	point->function = function;
	point->returns = returns;
	err = hook(point, link, kprobe_too);
	if (err) {
		kfree(point);
		return ERR_PTR(err);
	}
	hash_add(points, &point->node, function);
	return point;
}

static unsigned long missed_at(const struct wc_point *point)
{
	if (has_kretprobe(point))
		return wc_kretprobe_collect(point);
	return has_kprobe(point) ? wc_kprobe_missed(point) : 0;
}

static void collect_link(struct wc_link *link)
{
	unsigned long missed = missed_at(link->point);

	wc_hit_stats_add(link->tap->stats, WC_LOST_MISSED, missed - link->missed);
	link->missed = missed;
}

static void unlink(struct wc_link *link)
{
	struct wc_point *point = link->point;

	collect_link(link);
	if (has_kretprobe(point))
		wc_kretprobe_give_up(point);
	hlist_del_rcu(&link->point_node);
	wc_point_update(point);
	list_move(&link->tap_node, &dead_links);
	if (!hlist_empty(&point->links))
		return;
	if (has_kprobe(point)) {
		wc_kprobe_remove(point);
		nr_kprobes--;
		hold_ftrace(point, -1);
	} else if (__is_defined(WC_FTRACE)) {
		wc_ftrace_remove(point);
	}
	hash_del(&point->node);
	hlist_add_head(&point->node, &dead_points);
}

/* Is @name a split-off part, like f.part.0, of a function f that @pattern also matches? */
static bool is_part_of_match(const char *pattern, char *name, unsigned int flags)
{
	size_t stem = wc_name_stem(name);
	char kept = name[stem];
	bool matches;

	if (!(flags & WC_NAME_PART))
		return false;
	name[stem] = '\0';
	matches = glob_match(pattern, name);
	name[stem] = kept;
	return matches;
}

static int enable_parts(struct wc_tap *tap)
{
	const struct wc_link *link;

	if (tap->parts)
		return 0;
	if (wc_parts_enable(&tap->parts))
		return -ENOMEM;
	list_for_each_entry(link, &tap->links, tap_node)
		wc_point_update(link->point);
	return 0;
}

static int refuse_point(const struct attachment *to, const char *name, const char *hazard, int err)
{
	if (err == -ENOMEM)
		return err;
	if (err == -E2BIG)
		return wc_refuse(to->why, err, "at most %d functions can have kprobes",
				 WC_MAX_KPROBES);
	if (!to->must_hook_all)
		return 0;
	return wc_refuse(to->why, -EINVAL, "%s cannot be traced: %s%s", name,
			 hazard ?: "the kernel forbids it",
			 to->matches > 1 ? " (another function of that name can be)" : "");
}

static int link_function(void *data, unsigned long function, char *name)
{
	unsigned int flags = wc_name_flags(name);
	struct attachment *to = data;
	struct wc_tap *tap = to->tap;
	const char *reads = tap->reads_data ? "arguments" : tap->reads_result ? "result" : NULL;
	struct wc_point *point;
	struct wc_link *link;
	const char *hazard;

	if (flags & WC_NAME_CLONE && tap->no_clones)
		return 0;
	to->matches++;
	if (flags & WC_NAME_CLONE && reads)
		return wc_refuse(to->why, -EINVAL,
				 "%s is a compiler clone, whose %s may differ: add noclones to leave it out",
				 name, reads);
	if (reads && !wc_arguments_are_kept(function, name))
		return tap->no_clones && to->is_glob ? 0 :
		       wc_refuse(to->why, -EINVAL,
				 "link-time optimisation may have changed the %s of %s, which is not exported%s",
				 reads, name, to->is_glob ? ": add noclones to leave it out" : "");
	link = kzalloc(sizeof(*link), GFP_KERNEL);
	if (!link)
		return -ENOMEM;
	hazard = kprobe_hazard(to, function, name);
	link->tap = tap;
	link->stem = wc_name_stem_hash(name);
	link->is_part = is_part_of_match(tap->target, name, flags);
	point = link->is_part && enable_parts(tap) ? ERR_PTR(-ENOMEM) :
		get_point(function, link, !hazard);
	if (IS_ERR(point)) {
		kfree(link);
		return refuse_point(to, name, hazard, PTR_ERR(point));
	}
	/* A function in a module is found once for each of its aliases. */
	if (is_linked(point, tap)) {
		kfree(link);
		return 0;
	}
	link->point = point;
	link->missed = point->returns ? 0 : missed_at(point);
	list_add_tail(&link->tap_node, &tap->links);
	hlist_add_head_rcu(&link->point_node, &point->links);
	wc_point_update(point);
	return 0;
}

/* Calls @fn for each function that the tap matches in @module, or anywhere if @module is NULL. */
static int search(const struct wc_tap *tap, const struct wc_module *module, wc_lookup_fn fn,
		  void *data)
{
	if (module)
		return wc_lookup_in_module(tap->target, module, fn, data);
	if (tap->exported)
		return wc_lookup_exported(tap->target, tap->address, fn, data);
	return wc_lookup(tap->target, fn, data);
}

static int count_match(void *count, unsigned long function, char *name)
{
	++*(unsigned int *)count;
	return 0;
}

/* Counts first, because adding and removing hundreds of kretprobes takes seconds. */
static int check_room(const struct wc_tap *tap, const struct wc_module *module,
		      struct wc_refusal *why)
{
	unsigned int most = min(WC_MAX_KRETPROBES, WC_MAX_CALLS / tap->max_calls), count = 0;
	int err = search(tap, module, count_match, &count);
	const struct wc_link *link;

	list_for_each_entry(link, &tap->links, tap_node)
		count++;
	if (err || count <= most)
		return err;
	return wc_refuse(why, -E2BIG,
			 "with calls=%u, a probe follows the returns of at most %u functions, not %u",
			 tap->max_calls, most, count);
}

/* Links the tap to what search() finds. */
static int link_matches(struct attachment *to, const struct wc_module *module)
{
	struct wc_tap *tap = to->tap;
	int err, flushed;

	to->is_glob = strpbrk(tap->target, WC_GLOB_CHARS);
	to->must_hook_all = !to->is_glob && !module;
	err = tap->max_calls ? check_room(tap, module, to->why) : 0;
	if (!err && !module && !tap->exported && (tap->returned || !__is_defined(WC_FTRACE)))
		err = wc_hazards_find();
	err = err ?: search(tap, module, link_function, to);
	flushed = __is_defined(WC_FTRACE) ? wc_ftrace_flush() : 0;
	if (!err && flushed)
		return wc_refuse(to->why, flushed, "ftrace refused: is kernel.ftrace_enabled 0?");
	return err;
}

static int attach(struct wc_tap *tap, struct wc_refusal *why)
{
	struct attachment to = { .tap = tap, .why = why };
	int err = link_matches(&to, NULL);

	if (err || !list_empty(&tap->links))
		return err;
	if (to.matches)
		return wc_refuse(why, -EINVAL, "no function that matches %s can be traced",
				 tap->target);
	return wc_refuse(why, -ENOENT,
			 "no function matches %s: it may be inlined, or in a module that is not loaded",
			 tap->target);
}

/* Unlinks @tap from the functions of @module, or from all functions if @module is NULL. */
static bool going(struct wc_tap *tap, const struct wc_module *module)
{
	struct wc_link *link, *next;
	bool any = false;

	list_for_each_entry_safe(link, next, &tap->links, tap_node) {
		if (module && !wc_range_has(&module->core, link->point->function))
			continue;
		unlink(link);
		any = true;
	}
	return any;
}

static void detach(struct wc_tap *tap)
{
	going(tap, NULL);
	wc_parts_retire(tap->parts);
}

static bool coming(struct wc_tap *tap, const struct wc_module *module)
{
	struct wc_refusal why = {};
	struct attachment to = { .tap = tap, .why = &why };
	int err = tap->exported ? 0 : link_matches(&to, module);

	if (!err)
		return false;
	pr_warn("%s is not hooked in %s: %s\n", tap->target, module->mod->name,
		wc_refusal_reason(&why, err));
	tap->is_partial = true;
	return going(tap, module);
}

static void collect(struct wc_tap *tap)
{
	struct wc_link *link;

	list_for_each_entry(link, &tap->links, tap_node)
		collect_link(link);
}

static void status(const struct wc_tap *tap, struct wc_tap_status *status)
{
	const struct wc_link *link;

	status->may_hide |= tap->is_partial;
	if (tap->returned)
		status->hooks |= WC_HOOK_KRETPROBE;
	else if (list_empty(&tap->links))
		status->hooks |= __is_defined(WC_FTRACE) ? WC_HOOK_FTRACE : WC_HOOK_KPROBE;
	list_for_each_entry(link, &tap->links, tap_node) {
		if (has_kretprobe(link->point))
			wc_kretprobe_status(link->point, status);
		else
			status->hooks |= has_kprobe(link->point) ? WC_HOOK_KPROBE : WC_HOOK_FTRACE;
		status->attached++;
	}
}

const struct wc_hook wc_function_hook = {
	.attach = attach,
	.detach = detach,
	.coming = coming,
	.going = going,
	.collect = collect,
	.status = status,
};

void wc_function_visit_calls(struct wc_tap *tap, wc_call_visitor visit)
{
	const struct wc_link *link;

	list_for_each_entry(link, &tap->links, tap_node)
		if (has_kretprobe(link->point))
			wc_kretprobe_visit(link->point, visit);
}

void wc_function_flush(void)
{
	lockdep_assert_held(&wc_mutex);
	if (__is_defined(WC_FTRACE))
		wc_ftrace_flush();
	if (__is_defined(WC_KPROBE))
		wc_kprobe_flush();
}

void wc_function_reclaim(void)
{
	struct wc_link *link, *next_link;
	struct hlist_node *next;
	struct wc_point *point;

	lockdep_assert_held(&wc_mutex);
	list_for_each_entry_safe(link, next_link, &dead_links, tap_node)
		kfree(link);
	INIT_LIST_HEAD(&dead_links);
	hlist_for_each_entry_safe(point, next, &dead_points, node) {
		if (has_kretprobe(point))
			wc_kretprobe_free(point);
		else
			kfree(point->kprobe);
		kfree(point);
	}
	INIT_HLIST_HEAD(&dead_points);
	wc_parts_reclaim();
}
