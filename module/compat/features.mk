# SPDX-License-Identifier: GPL-2.0-only
# Stable and vendor kernels carry backports, so ask the headers and not the version.

# $(call wc-header-has,HEADER,PATTERN,NAME) defines WC_HAVE_NAME on a match.
wc-header-has = $(shell grep -qsE '$(2)' $(srctree)/include/$(1) && echo -DWC_HAVE_$(3))

wc-features := \
	$(call wc-header-has,linux/ftrace.h,struct ftrace_regs,FTRACE_REGS) \
	$(call wc-header-has,linux/ftrace.h,ftrace_regs_get_frame_pointer,FTRACE_REGS_FP) \
	$(call wc-header-has,linux/ftrace_regs.h,ftrace_regs_get_frame_pointer,FTRACE_REGS_FP) \
	$(call wc-header-has,linux/ftrace.h,ftrace_set_filter_ips,FTRACE_SET_FILTER_IPS) \
	$(call wc-header-has,linux/module.h,struct module_memory,MODULE_MEMORY) \
	$(call wc-header-has,linux/hex.h,hex_to_bin,HEX_H) \
	$(call wc-header-has,linux/kprobes.h,get_kretprobe,GET_KRETPROBE) \
	$(call wc-header-has,linux/proc_fs.h,pde_data,PDE_DATA) \
	$(call wc-header-has,linux/sched.h,unsigned int\s+__state,TASK_STATE_RENAMED) \
	$(call wc-header-has,linux/slab.h,kmem_cache_alloc_bulk_noprof,NOPROF) \
	$(call wc-header-has,linux/slab.h,bool kmem_cache_alloc_bulk,BULK_RETURNS_BOOL) \
	$(call wc-header-has,linux/slab.h,sheaf_capacity,SHEAVES) \
	$(call wc-header-has,trace/events/sched.h,unsigned int prev_state,SWITCH_PREV_STATE) \
	$(call wc-header-has,trace/events/kmem.h,kmalloc_node,KMEM_NODE_EVENTS) \
	$(call wc-header-has,trace/events/kmem.h,^\s+struct kmem_cache .s,KMEM_ALLOC_CACHE) \
	$(call wc-header-has,trace/events/kmem.h,const char .name,KMEM_FREE_NAME) \
	$(call wc-header-has,trace/events/kmem.h,const struct kmem_cache .s,KMEM_FREE_CACHE)
