// SPDX-License-Identifier: GPL-2.0-only
/* Allocates the recursion guards, and waits for hits to end. */
#include <linux/cpu.h>
#include <linux/slab.h>
#include <linux/smp.h>

#include "guard.h"

DEFINE_PER_CPU(struct wc_guard *, wc_guards);

/*
 * x86 runs a breakpoint's handler as an NMI, so a call that the first hit makes
 * can claim the NMI guard too. That is harmless: the call is real, and a third
 * level of nesting is refused.
 */
struct wc_guard *wc_guard_claim_nested(void)
{
	struct wc_guard *guard = raw_cpu_read(wc_guards)->nmi;

	return in_nmi() && wc_guard_claim(guard) ? guard : NULL;
}

/*
 * Hits run with interrupts off, so once a CPU has answered an IPI, its earlier hits have
 * ended. Unlike an RCU grace period, this covers hits in the idle loop, where RCU is not
 * watching, and takes microseconds. A CPU that is on its way up or down gets no IPI, so
 * CPU hotplug is held off meanwhile.
 */
void wc_guard_synchronize(void)
{
	cpus_read_lock();
	kick_all_cpus_sync();
	cpus_read_unlock();
}

int wc_guard_init(size_t size)
{
	struct wc_guard *first;
	int cpu;

	for_each_possible_cpu(cpu) {
		first = kcalloc_node(2, size, GFP_KERNEL, cpu_to_node(cpu));
		if (!first) {
			wc_guard_cleanup();
			return -ENOMEM;
		}
		first->nmi = (void *)first + size;
		per_cpu(wc_guards, cpu) = first;
	}
	return 0;
}

void wc_guard_cleanup(void)
{
	int cpu;

	for_each_possible_cpu(cpu)
		kfree(per_cpu(wc_guards, cpu));
}
