// SPDX-License-Identifier: GPL-2.0-only
/*
 * An extra kprobe, the sentinel, sits in the write handler of kprobes/enabled. It
 * sees each write that disables kprobes, because they are still armed at that point.
 * The current state is read from the kernel's text: while kprobes are disabled, the
 * original instruction is back in place of the sentinel's breakpoint.
 */
#include <linux/uaccess.h>

#include "../base/mutex.h"
#include "../base/peek.h"
#include "../compat/kprobes.h"
#include "../compat/regs.h"
#include "../symbol/lookup.h"
#include "kprobe_switch.h"

#ifdef CONFIG_KPROBES_ON_FTRACE
#include "../compat/ftrace.h"
#endif

static atomic_t flips;

/* Guarded by wc_mutex. */
static struct kprobe sentinel;
static unsigned long place;	/* the sentinel's address, once it has been looked up */
static bool takes_number;	/* the function there is kprobes_enabled_set() */
static unsigned int nr_kprobes;
static bool following;		/* the sentinel is registered */

static void *second_argument(const struct pt_regs *regs)
{
	return *(void * const *)((const void *)regs + wc_compat_arg_offset(1));
}

/* Runs at the start of write_enabled_file_bool(file, text, count, position). */
static int on_write(struct kprobe *kprobe, struct pt_regs *regs)
{
	const char __user *text = (const char __force __user *)second_argument(regs);
	char first = '0';

	pagefault_disable();
	if (WC_ARG_REGISTERS && get_user(first, text))
		first = '0';
	pagefault_enable();
	if (first != '1' && first != 'y' && first != 'Y')
		atomic_inc(&flips);
	return 0;
}

/* kprobes_enabled_set(data, value), which newer kernels have instead. */
static int on_set(struct kprobe *kprobe, struct pt_regs *regs)
{
	if (!WC_ARG_REGISTERS || !second_argument(regs))
		atomic_inc(&flips);
	return 0;
}

static int take_function(void *unused, unsigned long function, char *name)
{
	place = function;
#ifdef CONFIG_KPROBES_ON_FTRACE
	/* A kprobe on the ftrace call uses no breakpoint, so probe the next instruction. */
	if (wc_compat_ftrace_ip(function))
		place = wc_compat_ftrace_ip(function) + MCOUNT_INSN_SIZE;
#endif
	return 0;
}

void wc_kprobe_switch_count(int change)
{
	lockdep_assert_held(&wc_mutex);
	nr_kprobes += change;
}

void wc_kprobe_switch_update(void)
{
	lockdep_assert_held(&wc_mutex);
	if (following == !!nr_kprobes)
		return;
	if (following) {
		unregister_kprobe(&sentinel);
		following = false;
		return;
	}
	if (!place) {
		takes_number = wc_compat_kprobe_address("kprobes_enabled_set");
		wc_lookup_exported(takes_number ? "kprobes_enabled_set" : "write_enabled_file_bool",
				   NULL, take_function, NULL);
	}
	sentinel = (struct kprobe){
		.addr = (kprobe_opcode_t *)place,
		.pre_handler = takes_number ? on_set : on_write,
	};
	following = place && !register_kprobe(&sentinel);
}

unsigned int wc_kprobe_switch_flips(void)
{
	lockdep_assert_held(&wc_mutex);
	return atomic_read(&flips);
}

bool wc_kprobe_switch_is_off(void)
{
	kprobe_opcode_t opcode;

	lockdep_assert_held(&wc_mutex);
	if (!following)
		return nr_kprobes;
	return !wc_peek(opcode, *sentinel.addr) || opcode == sentinel.opcode;
}
