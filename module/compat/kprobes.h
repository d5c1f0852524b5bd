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

/*
 * The return address that a kretprobe replaced with @trampoline in the function
 * that this task has just entered, with frame pointer @fp; 0 if there is none.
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

/* An address at the start of the first function called @name, or 0. Sleeps. */
static inline unsigned long wc_compat_kprobe_address(const char *name)
{
#ifdef WC_KPROBE
	struct kprobe kprobe = { .symbol_name = name, .flags = KPROBE_FLAG_DISABLED };

	if (!register_kprobe(&kprobe)) {
		unsigned long addr = (unsigned long)kprobe.addr;

		unregister_kprobe(&kprobe);
		return addr;
	}
#endif
	return 0;
}

#ifdef WC_KPROBE
static inline void wc_compat_unregister_kprobes(struct kprobe **probes, unsigned int count)
{
#ifdef WC_GKI
	while (count--)
		unregister_kprobe(probes[count]);
#else
	unregister_kprobes(probes, count);
#endif
}
#endif

#endif
