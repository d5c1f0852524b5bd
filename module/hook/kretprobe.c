// SPDX-License-Identifier: GPL-2.0-only
/* Hooks the entry to a function of vmlinux and its return, for calls that can fail. */
#include <linux/slab.h>

#include "../compat/kprobes.h"
#include "../symbol/lookup.h"
#include "kprobe_switch.h"
#include "kretprobe.h"

/* For maxactive. It is generous because some of the hooked functions sleep. */
#define WC_CALLS_A_CPU	8
#define WC_CALLS_MIN	256

struct wc_kretprobe {
	struct wc_tap *tap;
	unsigned long function;
	unsigned long missed;		/* how much of nmissed is in the tap's stats already */
	struct kretprobe kretprobe;
};

static struct wc_kretprobe *to_probe(struct kretprobe_instance *instance)
{
	struct kretprobe *kretprobe = wc_compat_kretprobe(instance);

	return kretprobe ? container_of(kretprobe, struct wc_kretprobe, kretprobe) : NULL;
}

static struct wc_hit *enter(const struct wc_kretprobe *probe)
{
	struct wc_hit *hit = probe ? wc_hit_enter() : NULL;

	if (probe && !hit)
		wc_hit_stats_add(probe->tap->stats, WC_LOST_RECURSION, 1);
	return hit;
}

/* Returns nonzero to tell the kernel not to hook this call's return. */
static int on_entry(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct wc_kretprobe *probe = to_probe(instance);
	struct wc_hit *hit = enter(probe);
	bool wanted;

	if (!hit)
		return 1;
	wc_hit_from_kprobe(hit, probe->function, regs);
	wanted = probe->tap->called(probe->tap, hit, (struct wc_call *)instance->data);
	wc_hit_exit(hit);
	return !wanted;
}

static int on_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct wc_kretprobe *probe = to_probe(instance);
	struct wc_hit *hit = enter(probe);

	if (!hit)
		return 0;
	wc_origin_set(&hit->walk.origin, WC_FROM_NOWHERE, 0, 0, 0, 0);
	probe->tap->returned(probe->tap, hit, (struct wc_call *)instance->data,
			     regs_return_value(regs));
	wc_hit_exit(hit);
	return 0;
}

static int take_function(void *data, unsigned long function, char *name)
{
	*(unsigned long *)data = function;
	return 0;
}

static int attach(struct wc_tap *tap, struct wc_refusal *why)
{
	struct wc_kretprobe *probe;
	unsigned long function = 0;
	int err;

	err = wc_lookup_exported(tap->target, tap->address, take_function, &function);
	if (err || !function)
		return err ?: wc_refuse(why, -ENOENT, "this kernel has no %s", tap->target);
	probe = kzalloc(sizeof(*probe), GFP_KERNEL);
	if (!probe)
		return -ENOMEM;
	probe->tap = tap;
	probe->function = function;
	probe->kretprobe.kp.addr = (kprobe_opcode_t *)function;
	probe->kretprobe.entry_handler = on_entry;
	probe->kretprobe.handler = on_return;
	probe->kretprobe.data_size = sizeof(struct wc_call);
	probe->kretprobe.maxactive = max(WC_CALLS_MIN + 0U, WC_CALLS_A_CPU * num_possible_cpus());
	err = register_kretprobe(&probe->kretprobe);
	if (err) {
		kfree(probe);
		return wc_refuse(why, err, "the kernel refused a kretprobe on %s", tap->target);
	}
	tap->state = probe;
	wc_kprobe_switch_count(1);
	return 0;
}

static void detach(struct wc_tap *tap)
{
	struct wc_kretprobe *probe = tap->state;

	if (!probe)
		return;
	unregister_kretprobe(&probe->kretprobe);
	wc_kprobe_switch_count(-1);
	kfree(probe);
}

static void collect(struct wc_tap *tap)
{
	struct wc_kretprobe *probe = tap->state;
	unsigned long missed = READ_ONCE(probe->kretprobe.nmissed) +
			       READ_ONCE(probe->kretprobe.kp.nmissed);

	wc_hit_stats_add(tap->stats, WC_LOST_MISSED, missed - probe->missed);
	probe->missed = missed;
}

static void status(const struct wc_tap *tap, struct wc_tap_status *status)
{
	status->hooks |= WC_HOOK_KRETPROBE;
	status->attached++;
}

const struct wc_hook wc_kretprobe_hook = {
	.attach = attach,
	.detach = detach,
	.collect = collect,
	.status = status,
};
