// SPDX-License-Identifier: GPL-2.0-only
/*
 * Hooks functions with ftrace. They all share one ftrace_ops, because some
 * kernels walk every ops on each hit.
 */
#include <linux/module.h>

#include "../base/mutex.h"
#include "../compat/ftrace.h"
#include "ftrace.h"

#define WC_POINT_BITS	12
/* Each change to the filter walks every ftrace record in the kernel, so batch the changes. */
#define WC_BATCH	1024

/* Hashed by ftrace address. Changed under wc_mutex, and read with interrupts off. */
static struct hlist_head points[1 << WC_POINT_BITS] __read_mostly;

/* Guarded by wc_mutex. */
static struct {
	unsigned long ips[WC_BATCH];
	unsigned int count;
	bool removing;
	int err;		/* the first failure to add, since the last flush */
} batch;
static unsigned int nr_points, nr_holds;
static bool registered;

static __always_inline struct hlist_head *bucket_of(unsigned long ip)
{
	/* On arm64 a hash takes four instructions, and functions are spread evenly without it. */
	if (IS_ENABLED(CONFIG_ARM64))
		return &points[ip / 16 % ARRAY_SIZE(points)];
	return &points[hash_32(ip, WC_POINT_BITS)];
}

static __always_inline const struct wc_point *find(unsigned long ip)
{
	struct hlist_node *node = READ_ONCE(bucket_of(ip)->first);

	while (likely(node) && unlikely(hlist_entry(node, struct wc_point, ip_node)->ip != ip))
		node = READ_ONCE(node->next);
	return hlist_entry_safe(node, struct wc_point, ip_node);
}

static __always_inline void deliver(const struct wc_point *point, struct wc_hit *hit,
				    unsigned long ret, struct wc_ftrace_regs *regs)
{
	hit->data = regs;
	wc_origin_set(&hit->walk.origin, WC_FROM_FTRACE, point->function, ret,
		      wc_compat_ftrace_sp(regs), wc_compat_ftrace_fp(regs));
	wc_point_deliver(point, hit);
	wc_guard_release(&hit->walk.guard);
}

/* Out of line, so that the usual case need not save its arguments around a call. */
static noinline void deliver_nested(const struct wc_point *point, unsigned long ret,
				    struct wc_ftrace_regs *regs)
{
	struct wc_hit *hit = wc_hit_of(wc_guard_claim_nested());

	if (hit)
		deliver(point, hit, ret, regs);
	else
		wc_point_lose(point);
}

static void on_entry(unsigned long ip, unsigned long ret, struct ftrace_ops *ops,
		     struct wc_ftrace_regs *regs)
{
	const struct wc_point *point;
	struct wc_hit *hit;
	unsigned long flags;

	raw_local_irq_save(flags);
	point = find(ip);
	hit = wc_hit_of(raw_cpu_read(wc_guards));
	if (likely(point && wc_guard_claim(&hit->walk.guard)))
		deliver(point, hit, ret, regs);
	else if (point)
		deliver_nested(point, ret, regs);
	raw_local_irq_restore(flags);
}

static struct ftrace_ops ops = { .func = on_entry, .flags = WC_FTRACE_FLAGS };

/* Never registered, and its filter stays empty: see wc_ftrace_try(). */
static struct ftrace_ops trial;

/* An ops with an empty filter hooks every function, so it must never be registered so. */
static int update_filter(void)
{
	unsigned long idle = (unsigned long)unregister_module_notifier;

	/* With no points, the ops stays registered on a function that is hardly ever called. */
	if (!nr_points)
		return ftrace_set_filter_ip(&ops, wc_compat_ftrace_ip(idle), 0, 1);
	/* A failed removal is harmless: on_entry() finds no point for the address, and returns. */
	return wc_compat_ftrace_filter(&ops, batch.ips, batch.count, batch.removing);
}

static int apply_batch(void)
{
	int err;

	if (!nr_points && !nr_holds) {
		if (registered)
			unregister_ftrace_function(&ops);
		registered = false;
		wc_compat_ftrace_reset(&ops);
		return 0;
	}
	err = update_filter();
	if (err || batch.removing || registered)
		return err;
	err = register_ftrace_function(&ops);
	registered = !err;
	return err;
}

static void drain(void)
{
	bool is_settled = !batch.count && (nr_points || (nr_holds && registered));
	int err = is_settled ? 0 : apply_batch();

	batch.count = 0;
	if (!batch.removing)
		batch.err = batch.err ?: err;
}

static void begin_batch(bool removing)
{
	if (batch.count == WC_BATCH || (batch.count && batch.removing != removing))
		drain();
	batch.removing = removing;
}

static void queue(unsigned long ip, bool removing)
{
	begin_batch(removing);
	batch.ips[batch.count++] = ip;
	nr_points += removing ? -1 : 1;
}

int wc_ftrace_try(unsigned long function)
{
	unsigned long ip = wc_compat_ftrace_ip(function);
	int err;

	lockdep_assert_held(&wc_mutex);
	if (!ip)
		return -EOPNOTSUPP;
	/*
	 * Removing an address from an empty filter changes nothing. It fails with -ENOENT at
	 * an ftrace site, and with -EINVAL elsewhere.
	 */
	err = ftrace_set_filter_ip(&trial, ip, 1, 0);
	if (err == -ENOENT)
		return 0;
	return err == -ENOMEM ? err : -EOPNOTSUPP;
}

int wc_ftrace_add(struct wc_point *point)
{
	int err = wc_ftrace_try(point->function);

	if (err)
		return err;
	point->ip = wc_compat_ftrace_ip(point->function);
	hlist_add_head_rcu(&point->ip_node, bucket_of(point->ip));
	queue(point->ip, false);
	return 0;
}

void wc_ftrace_remove(struct wc_point *point)
{
	lockdep_assert_held(&wc_mutex);
	hlist_del_rcu(&point->ip_node);
	queue(point->ip, true);
}

void wc_ftrace_hold(int change)
{
	lockdep_assert_held(&wc_mutex);
	begin_batch(change < 0);
	nr_holds += change;
}

int wc_ftrace_flush(void)
{
	int err;

	lockdep_assert_held(&wc_mutex);
	drain();
	err = batch.err;
	batch.err = 0;
	return err;
}
