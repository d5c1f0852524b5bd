// SPDX-License-Identifier: GPL-2.0-only
/*
 * Follows calls to their return. The kernel gives each call one of the kretprobe's instances,
 * and takes it back with no word if the task exits. It has no list of them either, so we list
 * each instance when we first meet it.
 */
#include <linux/pid_namespace.h>
#include <linux/slab.h>

#include "../compat/kprobes.h"
#include "../unwind/replaced.h"
#include "kprobe.h"
#include "kprobe_switch.h"
#include "kretprobe.h"

/* For a tap that has no max_calls. It is generous because some of the hooked functions sleep. */
#define WC_CALLS_A_CPU	8
#define WC_CALLS_MIN	256

/* An instance's data. Old kernels do not zero it. */
struct flight {
	u32 index;		/* in the list, if the list agrees */
	u32 task;		/* the pid plus one while a call is under way, or else 0 */
	unsigned long frame;	/* for wc_replaced_drop() */
	u64 saved[];		/* for the tap */
};

struct return_probe {
	struct wc_kprobe base;
	struct wc_tap *tap;
	const struct wc_link *link;
	unsigned long function;
	struct flight **flights;
	unsigned int room;		/* of @flights: one for each instance */
	atomic_t listed;
	struct kretprobe kretprobe;
};

static __always_inline struct return_probe *to_probe(struct kretprobe *kretprobe)
{
	return container_of(kretprobe, struct return_probe, kretprobe);
}

static struct return_probe *point_probe(const struct wc_point *point)
{
	return container_of(point->kprobe, struct return_probe, base);
}

static noinline int lose(struct return_probe *probe)
{
	wc_hit_stats_add(probe->tap->stats, WC_LOST_RECURSION, 1);
	return 1;
}

/* Ends the call of @task, unless something else just has. */
static bool claim(struct flight *flight, u32 task)
{
	return cmpxchg(&flight->task, task, 0) == task;
}

static void abandon(struct return_probe *probe, struct flight *flight, u32 task)
{
	if (task && claim(flight, task))
		wc_hit_stats_add(probe->tap->stats, WC_LOST_UNRETURNED, 1);
}

static __always_inline bool is_listed(const struct return_probe *probe, const struct flight *flight)
{
	return flight->index < probe->room && READ_ONCE(probe->flights[flight->index]) == flight;
}

/* @flight is new, or the last call that had it never returned. */
static noinline void reset(struct return_probe *probe, struct flight *flight)
{
	if (is_listed(probe, flight)) {
		abandon(probe, flight, READ_ONCE(flight->task));
		return;
	}
	flight->task = 0;
	flight->index = atomic_inc_return(&probe->listed) - 1;
	if (flight->index < probe->room)
		/* Pairs with the dependent reads in next_under_way(). */
		smp_store_release(&probe->flights[flight->index], flight);
}

/* Returns nonzero to tell the kernel not to hook this call's return. */
static int on_entry(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct kretprobe *kretprobe = wc_compat_kretprobe(instance);
	struct flight *flight = (struct flight *)instance->data;
	struct return_probe *probe = to_probe(kretprobe);
	struct wc_hit *hit;
	bool wanted;

	/* It is NULL once the kretprobe is being unregistered. */
	if (unlikely(!kretprobe))
		return 1;
	hit = wc_hit_enter();
	if (unlikely(!hit))
		return lose(probe);
	wc_hit_from_kprobe(hit, probe->function, regs);
	if (unlikely(!is_listed(probe, flight) || READ_ONCE(flight->task)))
		reset(probe, flight);
	wanted = wc_link_admits(probe->link, hit) &&
		 probe->tap->called(probe->tap, hit, (struct wc_call *)flight->saved);
	if (likely(wanted)) {
		WRITE_ONCE(flight->task, current->pid + 1);
		wc_replaced_add(&hit->walk, &flight->frame);
	}
	wc_hit_exit(hit);
	return !wanted;
}

/* Returns false if the call has been counted as lost, because its task seemed to have gone. */
static __always_inline bool land(struct flight *flight)
{
	u32 task = READ_ONCE(flight->task);

	if (unlikely(!task || current->exit_state))
		return task && claim(flight, task);
	WRITE_ONCE(flight->task, 0);
	return true;
}

static int on_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct kretprobe *kretprobe = wc_compat_kretprobe(instance);
	struct flight *flight = (struct flight *)instance->data;
	struct return_probe *probe = to_probe(kretprobe);
	struct wc_hit *hit;

	if (unlikely(!kretprobe))
		return 0;
	wc_replaced_drop(flight->frame);
	hit = wc_hit_enter();
	if (unlikely(!hit))
		return land(flight) && lose(probe);
	hit->walk.origin.kind = WC_FROM_NOWHERE;
	hit->walk.origin.function = 0;
	if (likely(land(flight)))
		probe->tap->returned(probe->tap, hit, (struct wc_call *)flight->saved,
				     regs_return_value(regs));
	wc_hit_exit(hit);
	return 0;
}

static void remove_kretprobe(struct work_struct *work)
{
	unregister_kretprobe(&container_of(work, struct return_probe, base.removal)->kretprobe);
}

static void free_probe(struct return_probe *probe)
{
	wc_replaced_put();
	kvfree(probe->flights);
	kfree(probe);
}

int wc_kretprobe_add(struct wc_point *point, const struct wc_link *link)
{
	struct return_probe *probe = kzalloc(sizeof(*probe), GFP_KERNEL);
	struct wc_tap *tap = link->tap;
	int err;

	if (!probe || wc_replaced_get()) {
		kfree(probe);
		return -ENOMEM;
	}
	probe->tap = tap;
	probe->link = link;
	probe->function = point->function;
	probe->room = tap->max_calls ?:
		      max(WC_CALLS_MIN + 0U, WC_CALLS_A_CPU * num_possible_cpus());
	probe->flights = kvcalloc(probe->room, sizeof(*probe->flights), GFP_KERNEL);
	probe->kretprobe.kp.addr = (kprobe_opcode_t *)point->function;
	probe->kretprobe.entry_handler = on_entry;
	probe->kretprobe.handler = on_return;
	probe->kretprobe.data_size = sizeof(struct flight) +
				     (tap->call_size ?: sizeof(struct wc_call));
	probe->kretprobe.maxactive = probe->room;
	err = probe->flights ? register_kretprobe(&probe->kretprobe) : -ENOMEM;
	if (err) {
		free_probe(probe);
		return err;
	}
	/* Registering has cleared what this sets. */
	wc_compat_kprobe_excuse_faults(&probe->kretprobe.kp);
	INIT_WORK(&probe->base.removal, remove_kretprobe);
	point->kprobe = &probe->base;
	wc_kprobe_switch_count(1);
	return 0;
}

void wc_kretprobe_free(struct wc_point *point)
{
	free_probe(point_probe(point));
}

/* The first flight from *@index on that has a call under way, or NULL. *@index moves past it. */
static struct flight *next_under_way(struct return_probe *probe, unsigned int *index)
{
	struct flight *flight;

	lockdep_assert_held(&wc_mutex);
	while (*index < min_t(unsigned int, atomic_read(&probe->listed), probe->room)) {
		flight = READ_ONCE(probe->flights[(*index)++]);
		if (flight && READ_ONCE(flight->task))
			return flight;
	}
	return NULL;
}

static bool has_exited(pid_t pid)
{
	const struct task_struct *task;
	bool exited;

	rcu_read_lock();
	task = pid_task(find_pid_ns(pid, &init_pid_ns), PIDTYPE_PID);
	exited = !task || READ_ONCE(task->exit_state);
	rcu_read_unlock();
	return exited;
}

unsigned long wc_kretprobe_collect(const struct wc_point *point)
{
	struct return_probe *probe = point_probe(point);
	unsigned int index = 0;
	struct flight *flight;
	u32 task;

	while ((flight = next_under_way(probe, &index))) {
		task = READ_ONCE(flight->task);
		/* The idle tasks have pid 0. */
		if (task > 1 && has_exited(task - 1))
			abandon(probe, flight, task);
	}
	return READ_ONCE(probe->kretprobe.nmissed) + READ_ONCE(probe->kretprobe.kp.nmissed);
}

void wc_kretprobe_give_up(const struct wc_point *point)
{
	struct return_probe *probe = point_probe(point);
	unsigned int index = 0;
	struct flight *flight;

	while ((flight = next_under_way(probe, &index)))
		abandon(probe, flight, READ_ONCE(flight->task));
}

void wc_kretprobe_status(const struct wc_point *point, struct wc_tap_status *status)
{
	struct return_probe *probe = point_probe(point);
	unsigned int index = 0;

	while (next_under_way(probe, &index))
		status->under_way++;
	status->bytes += probe->room * (sizeof(struct kretprobe_instance) +
					probe->kretprobe.data_size + sizeof(*probe->flights));
}

void wc_kretprobe_visit(const struct wc_point *point, wc_call_visitor visit)
{
	struct return_probe *probe = point_probe(point);
	unsigned int index = 0;
	struct flight *flight;

	while ((flight = next_under_way(probe, &index)))
		visit(probe->tap, (struct wc_call *)flight->saved);
}
