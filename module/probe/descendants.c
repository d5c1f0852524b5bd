// SPDX-License-Identifier: GPL-2.0-only
/* Follows forks: looking up the tree at each hit would lose a child whose parent has gone. */
#include <linux/sched/signal.h>

#include "../compat/sched.h"
#include "../hook/attach.h"
#include "descendants.h"

/* Every new process is written down, in or out, so a reused id needs no exit hook. */
static void on_fork(void *data, struct task_struct *parent, struct task_struct *child)
{
	struct wc_descendants *descendants = container_of(data, struct wc_descendants, forks);

	if (child->tgid != parent->tgid)
		assign_bit(child->tgid, descendants->members, wc_descendants_has(descendants, parent));
}

static bool descends_from(struct task_struct *task, pid_t head)
{
	for (; task->pid; task = rcu_dereference(task->real_parent))
		if (task->tgid == head || task->pid == head)
			return true;
	return false;
}

struct wc_descendants *wc_descendants_new(pid_t head, struct wc_refusal *why)
{
	struct wc_descendants *descendants = wc_table_alloc(1, sizeof(*descendants));
	struct task_struct *task;
	int err;

	if (!descendants)
		return ERR_PTR(-ENOMEM);
	check_trace_callback_type_sched_process_fork(on_fork);
	descendants->forks.target = ":sched_process_fork";
	descendants->forks.typed = on_fork;
	err = wc_tap_attach(&descendants->forks, why);
	if (err) {
		vfree(descendants);
		return ERR_PTR(err);
	}
	rcu_read_lock();
	for_each_process(task)
		if (descends_from(task, head))
			set_bit(task->tgid, descendants->members);
	rcu_read_unlock();
	return descendants;
}

void wc_descendants_stop(struct wc_descendants *descendants)
{
	if (descendants)
		wc_tap_detach(&descendants->forks);
}

void wc_descendants_free(struct wc_descendants *descendants)
{
	vfree(descendants);
}
