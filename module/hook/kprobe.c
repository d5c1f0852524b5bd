// SPDX-License-Identifier: GPL-2.0-only
/* Hooks functions with kprobes. */
#include <linux/slab.h>

#include "../base/mutex.h"
#include "../compat/kprobes.h"
#include "kprobe.h"
#include "kprobe_switch.h"

/*
 * unregister_kprobe() waits for a grace period, and unregister_kprobes() is not on
 * Android's symbol lists. So up to this many work items each unregister one kprobe
 * at the same time, and their grace periods overlap.
 */
#define WC_BATCH 64

struct entry_probe {
	struct wc_kprobe base;
	struct kprobe kprobe;
	const struct wc_point *point;
};

/* Guarded by wc_mutex. */
static struct wc_kprobe *leaving[WC_BATCH];
static unsigned int nr_leaving;

/* With no post_handler, x86 can turn the breakpoint into a jump. */
static int on_entry(struct kprobe *kprobe, struct pt_regs *regs)
{
	const struct wc_point *point = container_of(kprobe, struct entry_probe, kprobe)->point;
	struct wc_hit *hit = wc_hit_enter();

	if (unlikely(!hit)) {
		wc_point_lose(point);
		return 0;
	}
	wc_hit_from_kprobe(hit, point->function, regs);
	wc_point_deliver(point, hit);
	wc_hit_exit(hit);
	return 0;
}

static void remove_kprobe(struct work_struct *work)
{
	unregister_kprobe(&container_of(work, struct entry_probe, base.removal)->kprobe);
}

int wc_kprobe_add(struct wc_point *point)
{
	struct entry_probe *probe = kzalloc(sizeof(*probe), GFP_KERNEL);
	int err;

	lockdep_assert_held(&wc_mutex);
	if (!probe)
		return -ENOMEM;
	probe->point = point;
	probe->kprobe.addr = (kprobe_opcode_t *)point->function;
	probe->kprobe.pre_handler = on_entry;
	wc_compat_kprobe_excuse_faults(&probe->kprobe);
	err = register_kprobe(&probe->kprobe);
	if (err) {
		kfree(probe);
		return err;
	}
	INIT_WORK(&probe->base.removal, remove_kprobe);
	point->kprobe = &probe->base;
	wc_kprobe_switch_count(1);
	return 0;
}

void wc_kprobe_remove(struct wc_point *point)
{
	struct wc_kprobe *probe = point->kprobe;

	lockdep_assert_held(&wc_mutex);
	if (nr_leaving == WC_BATCH)
		wc_kprobe_flush();
	leaving[nr_leaving++] = probe;
	wc_kprobe_switch_count(-1);
	queue_work(system_highpri_wq, &probe->removal);
}

void wc_kprobe_flush(void)
{
	lockdep_assert_held(&wc_mutex);
	while (nr_leaving)
		flush_work(&leaving[--nr_leaving]->removal);
}

unsigned long wc_kprobe_missed(const struct wc_point *point)
{
	lockdep_assert_held(&wc_mutex);
	return READ_ONCE(container_of(point->kprobe, struct entry_probe, base)->kprobe.nmissed);
}
