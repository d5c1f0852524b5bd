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

/* Sleeps. The address of the first symbol called @name, or 0. Sets *@can_probe, if it is given. */
static inline unsigned long wc_compat_kprobe_symbol(const char *name, bool *can_probe)
{
#ifdef WC_KPROBE
	struct kprobe kprobe = { .symbol_name = name, .flags = KPROBE_FLAG_DISABLED };
	/* This fills the address in before it checks that a kprobe can go there. */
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

/* Sleeps. An address at the start of the first function called @name, or 0. */
static inline unsigned long wc_compat_kprobe_address(const char *name)
{
	bool can_probe = false;
	unsigned long addr = wc_compat_kprobe_symbol(name, &can_probe);

	return can_probe ? addr : 0;
}

#endif
