// SPDX-License-Identifier: GPL-2.0-only
/* Follows forks: looking up the tree at each hit would lose a child whose parent has gone. */
#include <linux/sched/signal.h>

#include "compat/sched.h"
#include "family.h"

/* Every new process is written down, in or out, so a reused id needs no exit hook. */
static void on_fork(void *data, struct task_struct *parent, struct task_struct *child)
{
	struct wc_family *family = container_of(data, struct wc_family, forks);

	if (child->tgid != parent->tgid)
		assign_bit(child->tgid, family->members, wc_family_has(family, parent));
}

static bool descends_from(struct task_struct *task, pid_t head)
{
	for (; task->pid; task = rcu_dereference(task->real_parent))
		if (task->tgid == head || task->pid == head)
			return true;
	return false;
}

struct wc_family *wc_family_new(pid_t head, struct wc_refusal *why)
{
	struct wc_family *family = wc_table_alloc(1, sizeof(*family));
	struct task_struct *task;
	int err;

	if (!family)
		return ERR_PTR(-ENOMEM);
	check_trace_callback_type_sched_process_fork(on_fork);
	family->forks.target = ":sched_process_fork";
	family->forks.typed = on_fork;
	err = wc_tap_attach(&family->forks, why);
	if (err) {
		vfree(family);
		return ERR_PTR(err);
	}
	rcu_read_lock();
	for_each_process(task)
		if (descends_from(task, head))
			set_bit(task->tgid, family->members);
	rcu_read_unlock();
	return family;
}

void wc_family_stop(struct wc_family *family)
{
	if (family)
		wc_tap_detach(&family->forks);
}

void wc_family_free(struct wc_family *family)
{
	vfree(family);
}
