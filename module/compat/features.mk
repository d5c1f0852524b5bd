# SPDX-License-Identifier: GPL-2.0-only
# Stable and vendor kernels carry backports, so ask the headers and not the version.

# $(call wc-header-has,HEADER,PATTERN,NAME) defines WC_HAVE_NAME on a match.
wc-header-has = $(shell grep -qsE '$(2)' $(srctree)/include/$(1) && echo -DWC_HAVE_$(3))

wc-features := \
	$(call wc-header-has,linux/ftrace.h,struct ftrace_regs,FTRACE_REGS) \
	$(call wc-header-has,linux/ftrace_regs.h,arch_ftrace_regs,ARCH_FTRACE_REGS) \
	$(call wc-header-has,linux/ftrace.h,ftrace_set_filter_ips,FTRACE_SET_FILTER_IPS) \
	$(call wc-header-has,linux/module.h,struct module_memory,MODULE_MEMORY) \
	$(call wc-header-has,linux/gfp.h,alloc_pages_bulk,BULK_PAGES) \
	$(call wc-header-has,linux/gfp.h,list_head .page_list,BULK_PAGE_LIST) \
	$(call wc-header-has,linux/mmzone.h,\*per_cpu_pageset;,PER_CPU_PAGESET) \
	$(call wc-header-has,linux/vmalloc.h,_HUGE_VMAP\s+0x,HUGE_VMALLOC) \
	$(call wc-header-has,trace/events/percpu.h,call_site,PERCPU_CALL_SITE) \
	$(call wc-header-has,linux/blk_types.h,bd_contains,BD_CONTAINS) \
	$(call wc-header-has,linux/hex.h,hex_to_bin,HEX_H) \
	$(call wc-header-has,linux/kprobes.h,get_kretprobe,GET_KRETPROBE) \
	$(call wc-header-has,linux/kprobes.h,kretprobe_find_ret_addr,KRETPROBE_UNWIND) \
	$(call wc-header-has,linux/kprobes.h,kprobe_fault_handler_t,KPROBE_FAULT_HANDLER) \
	$(call wc-header-has,linux/proc_fs.h,pde_data,PDE_DATA) \
	$(call wc-header-has,linux/sched.h,unsigned int\s+__state,TASK_STATE_RENAMED) \
	$(call wc-header-has,linux/sched.h,sched_delayed,DELAYED_DEQUEUE) \
	$(call wc-header-has,linux/rwsem.h,first_waiter,FIRST_WAITER) \
	$(call wc-header-has,linux/rcupdate.h,kfree_call_rcu_nolock,KFREE_RCU_NOLOCK) \
	$(call wc-header-has,linux/slab.h,kmem_cache_alloc_bulk_noprof,NOPROF) \
	$(call wc-header-has,linux/slab.h,bool kmem_cache_alloc_bulk,BULK_RETURNS_BOOL) \
	$(call wc-header-has,linux/slab.h,kfree_nolock,KFREE_NOLOCK) \
	$(call wc-header-has,linux/slab.h,\*_kmalloc_nolock_noprof,NOLOCK_TOKEN) \
	$(call wc-header-has,linux/slab.h,__alloc_size,ALLOC_SIZE) \
	$(call wc-header-has,linux/trace_events.h,TRACE_EVENT_FL_DYNAMIC,EVENT_REFCNT) \
	$(call wc-header-has,linux/tracepoint.h,__nocfi __traceiter_,NOCFI_TRACEITER) \
	$(call wc-header-has,../arch/arm64/include/asm/smp.h,^\s+void .stack;,BARE_IDLE_STACK) \
	$(call wc-header-has,trace/events/sched.h,unsigned int prev_state,SWITCH_PREV_STATE) \
	$(call wc-header-has,trace/events/csd.h,csd_function_entry,CSD_EVENTS) \
	$(call wc-header-has,trace/events/timer.h,hrtimer .hrtimer. ktime_t now,HRTIMER_NOW_VALUE) \
	$(call wc-header-has,trace/events/timer.h,bool was_armed,HRTIMER_WAS_ARMED) \
	$(call wc-header-has,trace/events/timer.h,long bucket_expiry,TIMER_BUCKET_EXPIRY) \
	$(call wc-header-has,trace/events/workqueue.h,PROTO.unsigned int req_cpu,QUEUE_UNSIGNED_CPU) \
	$(call wc-header-has,trace/events/sched.h,sched_kthread_work_queue_work,KTHREAD_EVENTS) \
	$(call wc-header-has,linux/hrtimer_bases.h,hrtimer_cpu_base,HRTIMER_BASES_H) \
	$(call wc-header-has,linux/sched.h,worker_private;,WORKER_PRIVATE) \
	$(call wc-header-has,linux/workqueue.h,\<WQ_BH\>,BH_WORK) \
	$(call wc-header-has,trace/events/kmem.h,kmalloc_node,KMEM_NODE_EVENTS) \
	$(call wc-header-has,trace/events/kmem.h,^\s+struct kmem_cache .s,KMEM_ALLOC_CACHE) \
	$(call wc-header-has,trace/events/kmem.h,const char .name,KMEM_FREE_NAME) \
	$(call wc-header-has,trace/events/kmem.h,const struct kmem_cache .s,KMEM_FREE_CACHE)

# Before kCFI, which came with Linux 6.1, clang's CFI used jump tables. We read only arm64's.
wc-jump-tables := $(and $(CONFIG_ARM64),$(CONFIG_CFI_CLANG), \
	$(call wc-header-has,linux/cfi.h,cfi_check_fn,CFI_CHECK))
wc-features += $(if $(wc-jump-tables),-DWC_JUMP_TABLES)

# Android's symbol lists differ by kernel version, and no header tells what they lack. So
# $(call wc-unlisted-on,VERSIONS,NAME) defines WC_AVOID_NAME on arm64 kernels of those versions.
# WHOCALLED_WITHOUT=unlisted defines them all, so that the tests can run that code anywhere.
wc-unlisted-on = $(if $(and $(CONFIG_ARM64),$(filter $(VERSION).$(PATCHLEVEL),$(1)))$(filter \
	unlisted,$(WHOCALLED_WITHOUT)),-DWC_AVOID_$(2))

wc-features += \
	$(call wc-unlisted-on,5.10,BOOT_CLOCK) \
	$(call wc-unlisted-on,5.10 5.15 6.1,CACHE_SIZE) \
	$(if $(CONFIG_PREEMPT_RT),,$(call wc-unlisted-on,5.15,WAKEUP_WALK)) \
	$(if $(CONFIG_FUNCTION_TRACER),,$(call wc-unlisted-on,6.6,RCU_IS_WATCHING))
