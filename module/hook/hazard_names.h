/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where hazards.c starts its search, and where it stops. The names span all the
 * kernels that we support, so each kernel has only some of them.
 */
#ifndef WC_HOOK_HAZARD_NAMES_H
#define WC_HOOK_HAZARD_NAMES_H

#include <linux/kconfig.h>
#include <linux/types.h>

enum wc_hazard {
	WC_HAZARD_NONE,
	WC_HAZARD_STARTUP,	/* the CPU has no MMU, exception vectors or per-CPU data yet */
	WC_HAZARD_TRAP,		/* on the way into or out of a kprobe's handler */
	WC_HAZARD_FOREIGN,	/* the code is copied elsewhere, or runs in the hypervisor */
	WC_NR_HAZARDS,
};

enum wc_reach {
	WC_REACH_CALLEES,	/* the function, and all that it calls or jumps to */
	WC_REACH_UNMAPPED,	/* the same, for one that may lie outside the kernel's text */
	WC_REACH_ALONE,		/* only the function: what it calls runs once the hazard is over */
};

struct wc_hazard_name {
	const char *glob;
	enum wc_hazard hazard;
	enum wc_reach reach;
};

#define STARTUP(glob, reach)	{ glob, WC_HAZARD_STARTUP, WC_REACH_##reach }
#define TRAP(glob, reach)	{ glob, WC_HAZARD_TRAP, WC_REACH_##reach }
#define FOREIGN(glob, reach)	{ glob, WC_HAZARD_FOREIGN, WC_REACH_##reach }

/* The first glob that matches decides. One that is followed begins with three plain letters. */
static const struct wc_hazard_name wc_hazard_names[] = {
#ifdef CONFIG_ARM64
	STARTUP("secondary_start_kernel", ALONE),
	STARTUP("start_kernel", ALONE),
	STARTUP("secondary_holding_pen", UNMAPPED),
	STARTUP("secondary_startup", UNMAPPED),
	STARTUP("cpu_resume", UNMAPPED),
	STARTUP("secondary_entry", CALLEES),
	STARTUP("__secondary_*", CALLEES),
	STARTUP("_cpu_resume", CALLEES),
	STARTUP("cpu_do_resume", CALLEES),
	STARTUP("finalise_el2", CALLEES),
	STARTUP("switch_to_vhe", CALLEES),
	STARTUP("cpu_soft_restart", CALLEES),
	STARTUP("__cpu_soft_restart", CALLEES),
	STARTUP("swsusp_arch_resume", ALONE),
	STARTUP("machine_kexec", ALONE),
	STARTUP("idmap_*", ALONE),

	TRAP("el1*_sync_handler", ALONE),
	TRAP("el1_dbg", CALLEES),
	TRAP("el1_brk64", CALLEES),
	TRAP("do_el1_brk64", CALLEES),
	TRAP("do_debug_exception", CALLEES),
	TRAP("brk_handler", CALLEES),
	TRAP("call_break_hook", CALLEES),
	TRAP("kprobe_br*_handler", CALLEES),
	TRAP("kprobe_ss_*_handler", CALLEES),
	TRAP("kprobe_single_step_handler", CALLEES),
	TRAP("kretprobe_*_handler", ALONE),

	FOREIGN("__kvm_nvhe_*", ALONE),
	FOREIGN("__kvm_vcpu_run_vhe", CALLEES),
	FOREIGN("__kvm_hyp_*", ALONE),
	FOREIGN("__guest_*", ALONE),
	FOREIGN("__hyp_*", ALONE),
	FOREIGN("__finalise_el2", ALONE),
	FOREIGN("mutate_to_vhe", ALONE),
	FOREIGN("el[12x]_sync*", ALONE),
	FOREIGN("el[12]_*_invalid", ALONE),
	FOREIGN("__bp_harden_*", ALONE),
	FOREIGN("__smccc_workaround_*", ALONE),
	FOREIGN("tramp_*", ALONE),
	FOREIGN("__sdei_asm_*", ALONE),
	FOREIGN("arm64_relocate_new_kernel", ALONE),
	FOREIGN("swsusp_arch_suspend_exit", ALONE),
	FOREIGN("hibernate_el2_vectors", ALONE),
#else
	STARTUP("start_secondary", ALONE),
	STARTUP("x86_64_start_kernel", ALONE),
	STARTUP("secondary_startup_64*", CALLEES),
	STARTUP("common_startup_64", CALLEES),
	STARTUP("early_setup_idt", CALLEES),
	STARTUP("soft_restart_cpu", CALLEES),
	STARTUP("start_cpu0", CALLEES),
	STARTUP("cr4_init", CALLEES),
	STARTUP("cpu_init", ALONE),
	STARTUP("cpu_init_secondary", ALONE),
	STARTUP("cpu_init_exception_handling", CALLEES),
	STARTUP("load_current_idt", CALLEES),
	STARTUP("switch_to_new_gdt", CALLEES),
	STARTUP("switch_gdt_and_percpu_base", CALLEES),
	STARTUP("wakeup_long64", CALLEES),
	STARTUP("do_suspend_lowlevel", ALONE),
	STARTUP("restore_registers", ALONE),
	STARTUP("restore_processor_state", ALONE),
	STARTUP("__restore_processor_state", ALONE),
	STARTUP("fix_processor_context", ALONE),
	STARTUP("machine_kexec", ALONE),
	STARTUP("machine_real_restart", ALONE),
	STARTUP("idt_invalidate", CALLEES),
	/* What those use to reload the CPU's registers, often through paravirt's pointers. */
	STARTUP("native_load_*", CALLEES),
	STARTUP("native_write_*", CALLEES),
	STARTUP("native_read_*", CALLEES),
	STARTUP("pv_native_*", CALLEES),
	STARTUP("load_*_gdt", CALLEES),
	STARTUP("asm_load_gs_index", ALONE),

	TRAP("asm_exc_int3", ALONE),
	TRAP("exc_int3", CALLEES),
	TRAP("do_int3", CALLEES),
	TRAP("error_entry", CALLEES),
	TRAP("kprobe_int3_handler", CALLEES),
	TRAP("kprobe_debug_handler", CALLEES),
	TRAP("kprobe_ftrace_handler", CALLEES),
	TRAP("optimized_callback", CALLEES),
	TRAP("exc_debug", ALONE),
	/* For a breakpoint that is no kprobe's. */
	TRAP("do_int3_user", ALONE),
	TRAP("notify_die", ALONE),

	FOREIGN("optprobe_template_*", ALONE),
	FOREIGN("ftrace_*call*", ALONE),
	FOREIGN("relocate_kernel", ALONE),
	FOREIGN("identity_mapped", ALONE),
	FOREIGN("virtual_mapped", ALONE),
	FOREIGN("swap_pages", ALONE),
	FOREIGN("core_restore_code", ALONE),
	FOREIGN("__efi64_thunk", ALONE),
#endif
	TRAP("aggr_*_handler", CALLEES),
	TRAP("opt_pre_handler", CALLEES),
	/* In a breakpoint's handling, these return at once or leave their work for later. */
	TRAP("__rcu_irq_enter_check_tick", ALONE),
	TRAP("rcu_read_unlock_special", ALONE),
	TRAP("preempt_schedule*", ALONE),

	/* These are called through pointers, or only once someone has turned them on. */
#ifdef CONFIG_PROVE_LOCKING
	TRAP("stack_trace_consume_entry", CALLEES),
	TRAP("usage_*", CALLEES),
	TRAP("class_equal", CALLEES),
	TRAP("hlock_*", CALLEES),
#endif
	TRAP("perf_trace_rcu_dyntick", CALLEES),
	TRAP("perf_trace_rcu_watching", CALLEES),
	TRAP("trace_event_raw_event_rcu_dyntick", CALLEES),
	TRAP("trace_event_raw_event_rcu_watching", CALLEES),
};

/*
 * The search does not enter these. A breakpoint's handling calls them only when
 * something has gone wrong, or for user space, or where a nested one would not call
 * them again.
 */
static const char * const wc_hazard_exits[] = {
	"*printk*", "print_*", "*warn*", "*panic*", "*report*", "dump_*", "*show_*", "*_fail",
	"die*", "*_die", "oops_*", "__ubsan_*", "debug_locks_off", "lockdep_rcu_suspicious",
	"*_user_mode*", "*force_sig*", "*send_*sig*", "do_trap", "*schedule*", "__might_*",
	"perf_trace_run_bpf_submit", "trace_event_buffer_commit", "__trace_trigger_soft_disabled",
	"perf_tp_event", "trace_call_bpf", "rcu_prepare_for_idle", "rcu_cleanup_after_idle",
};

#endif
