/* SPDX-License-Identifier: GPL-2.0-only */
/* Kprobes and return probes. */
#ifndef WC_COMPAT_KPROBES_H
#define WC_COMPAT_KPROBES_H

#include <linux/kprobes.h>

#ifdef WC_KRETPROBE
static inline struct kretprobe *wc_compat_kretprobe(struct kretprobe_instance *instance)
{
#ifdef WC_HAVE_GET_KRETPROBE
	return get_kretprobe(instance);
#else
	return instance->rp;
#endif
}
#endif

#if defined(WC_KPROBE) && defined(WC_HAVE_KPROBE_FAULT_HANDLER)
/*
 * The kernel has charged the miss to every kprobe at this address, and @kprobe->list is the ring
 * of those. A kprobe that is being unregistered has left the ring, and would never be met again.
 */
static inline int wc_compat_take_miss_back(struct kprobe *kprobe, struct pt_regs *regs, int trap)
{
	struct kprobe *other = kprobe;

	do {
		other->nmissed--;
		other = list_entry(READ_ONCE(other->list.next), struct kprobe, list);
	} while (other != kprobe && READ_ONCE(kprobe->list.prev) != LIST_POISON2);
	return 0;
}

/* Before Linux 5.14, each bad pointer that a kprobe's handler read counted as a missed hit. */
static inline void wc_compat_kprobe_excuse_faults(struct kprobe *kprobe)
{
	WRITE_ONCE(kprobe->fault_handler, wc_compat_take_miss_back);
}
#else
static inline void wc_compat_kprobe_excuse_faults(struct kprobe *kprobe) {}
#endif

/**
 * wc_compat_kretprobe_origin() - Find a return address that a kretprobe has replaced
 * @trampoline: the return address now in its place
 * @fp: the frame pointer at the entry of the function that current has just entered
 *
 * Context: Any.
 * Return: The original return address, or 0 if no kretprobe has replaced it.
 */
static inline unsigned long wc_compat_kretprobe_origin(unsigned long trampoline, unsigned long fp)
{
#if defined(CONFIG_KRETPROBES) && defined(WC_HAVE_GET_KRETPROBE) && \
	!defined(CONFIG_KRETPROBE_ON_RETHOOK)
	struct kretprobe_instance *instance;

	llist_for_each_entry(instance, current->kretprobe_instances.first, llist) {
		if ((unsigned long)instance->fp != fp)
			break;
		if ((unsigned long)instance->ret_addr != trampoline)
			return (unsigned long)instance->ret_addr;
	}
#endif
	return 0;
}

/**
 * wc_compat_kprobe_symbol() - Look a symbol up by registering a disabled kprobe on it
 * @name: the symbol's exact name
 * @can_probe: if not NULL, set to whether the kprobe was accepted
 *
 * Context: Sleeps.
 * Return: The address of the first symbol called @name; 0 if none, or without kprobes.
 */
static inline unsigned long wc_compat_kprobe_symbol(const char *name, bool *can_probe)
{
#ifdef WC_KPROBE
	struct kprobe kprobe = { .symbol_name = name, .flags = KPROBE_FLAG_DISABLED };
	/* register_kprobe() sets .addr before it checks that the address can be probed. */
	int err = register_kprobe(&kprobe);

	if (!err)
		unregister_kprobe(&kprobe);
	if (can_probe)
		*can_probe = !err;
	return (unsigned long)kprobe.addr;
#else
	return 0;
#endif
}

/* Sleeps. Where a kprobe on the first function called @name would go, or 0 if none can. */
static inline unsigned long wc_compat_kprobe_address(const char *name)
{
	bool can_probe = false;
	unsigned long addr = wc_compat_kprobe_symbol(name, &can_probe);

	return can_probe ? addr : 0;
}

#endif
