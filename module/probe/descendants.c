// SPDX-License-Identifier: GPL-2.0-only
/*
 * Records each fork in a bitmap of process ids. Following real_parent at each hit
 * would lose a child that was reparented when its parent exited.
 */
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "../base/mutex.h"
#include "../compat/sched.h"
#include "../hook/attach.h"
#include "descendants.h"

/* The all-zero chunk that stands in for every chunk not yet allocated. Never written. */
static unsigned long no_members[BITS_TO_LONGS(WC_PIDS_A_CHUNK)];

/* Returns false if memory has run out. */
static bool fill_spares(struct wc_descendants *descendants, gfp_t gfp)
{
	struct wc_guard *guard;
	unsigned long *chunk;

	while (READ_ONCE(descendants->nr_spares) < WC_SPARE_CHUNKS) {
		chunk = kzalloc(sizeof(no_members), gfp);
		if (!chunk)
			return false;
		guard = wc_lock_enter(&descendants->lock);
		if (descendants->nr_spares < WC_SPARE_CHUNKS) {
			descendants->spares[descendants->nr_spares++] = chunk;
			chunk = NULL;
		}
		wc_lock_exit(&descendants->lock, guard);
		kfree(chunk);
	}
	return true;
}

static void refill(struct work_struct *work)
{
	fill_spares(container_of(work, struct wc_descendants, refill), GFP_KERNEL);
}

static void take_spare(struct wc_descendants *descendants, unsigned long **chunk)
{
	struct wc_guard *guard = wc_lock_enter(&descendants->lock);

	if (*chunk == no_members && descendants->nr_spares)
		/* Pairs with the dependent read in wc_descendants_has(). */
		smp_store_release(chunk, descendants->spares[--descendants->nr_spares]);
	wc_lock_exit(&descendants->lock, guard);
	queue_work(system_highpri_wq, &descendants->refill);
}

static void set_member(struct wc_descendants *descendants, unsigned int pid, bool is_member)
{
	unsigned long **chunk = &descendants->chunks[pid / WC_PIDS_A_CHUNK];

	if (is_member && READ_ONCE(*chunk) == no_members)
		take_spare(descendants, chunk);
	if (READ_ONCE(*chunk) != no_members)
		assign_bit(pid % WC_PIDS_A_CHUNK, READ_ONCE(*chunk), is_member);
	else if (is_member)
		atomic_inc(&descendants->missed);
}

/* Every new process has its bit set or cleared, so pid reuse needs no hook on exit. */
static void on_fork(void *data, struct task_struct *parent, struct task_struct *child)
{
	struct wc_descendants *descendants = container_of(data, struct wc_descendants, forks);
	bool is_member;

	if (child->tgid == parent->tgid)
		return;
	is_member = wc_descendants_has(descendants, parent->tgid);
	set_member(descendants, child->tgid, is_member);
	if (is_member)
		return;
	/* The first scan may have added both meanwhile. Pairs with wc_descendants_new(). */
	smp_mb__after_atomic();
	if (wc_descendants_has(descendants, parent->tgid))
		set_member(descendants, child->tgid, true);
}

/* Under RCU. The process that has the thread @pid. */
static pid_t process_of(pid_t pid)
{
	struct task_struct *process, *thread;

	for_each_process_thread(process, thread)
		if (thread->pid == pid)
			return thread->tgid;
	return pid;
}

static bool descends_from(struct task_struct *task, pid_t head)
{
	for (; task->pid; task = rcu_dereference(task->real_parent))
		if (task->tgid == head)
			return true;
	return false;
}

struct wc_descendants *wc_descendants_new(pid_t head, struct wc_refusal *why)
{
	struct wc_descendants *descendants = kzalloc(sizeof(*descendants), GFP_KERNEL);
	struct task_struct *task;
	unsigned int i;
	int err;

	lockdep_assert_held(&wc_mutex);
	if (!descendants)
		return ERR_PTR(-ENOMEM);
	for (i = 0; i < ARRAY_SIZE(descendants->chunks); i++)
		descendants->chunks[i] = no_members;
	INIT_WORK(&descendants->refill, refill);
	check_trace_callback_type_sched_process_fork(on_fork);
	descendants->forks.target = ":sched_process_fork";
	descendants->forks.typed = on_fork;
	err = fill_spares(descendants, GFP_KERNEL) ? wc_tap_attach(&descendants->forks, why) :
						     -ENOMEM;
	if (err) {
		wc_descendants_free(descendants);
		return ERR_PTR(err);
	}
	rcu_read_lock();
	head = process_of(head);
	for_each_process(task) {
		if (descends_from(task, head)) {
			fill_spares(descendants, GFP_ATOMIC);
			set_member(descendants, task->tgid, true);
			/* A parent is added before its child. Pairs with on_fork(). */
			smp_mb__after_atomic();
		}
	}
	rcu_read_unlock();
	return descendants;
}

void wc_descendants_stop(struct wc_descendants *descendants)
{
	lockdep_assert_held(&wc_mutex);
	if (descendants)
		wc_tap_detach(&descendants->forks);
}

void wc_descendants_free(struct wc_descendants *descendants)
{
	unsigned int i;

	lockdep_assert_held(&wc_mutex);
	if (!descendants)
		return;
	cancel_work_sync(&descendants->refill);
	for (i = 0; i < ARRAY_SIZE(descendants->chunks); i++)
		if (descendants->chunks[i] != no_members)
			kfree(descendants->chunks[i]);
	for (i = 0; i < descendants->nr_spares; i++)
		kfree(descendants->spares[i]);
	kfree(descendants);
}
