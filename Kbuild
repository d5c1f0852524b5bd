# SPDX-License-Identifier: GPL-2.0-only
#
# WHOCALLED_WITHOUT="ftrace kprobe perf" leaves out any of those hooks. The tests also
# leave out "arguments" (see compat/regs.h), "unlisted" (compat/features.mk) and "tables"
# (symbol/kallsyms.c).

# Not $(src): with O= and a relative M=, some kernels make that the folder of the objects.
wc-top := $(dir $(lastword $(MAKEFILE_LIST)))

include $(wc-top)module/walk.mk

# $(call wc-if,NAME,CONDITION...) is y if every condition is, and NAME is not left out.
wc-if = $(if $(filter $(1),$(WHOCALLED_WITHOUT))$(filter-out x-y,$(2)),,y)

wc-ftrace-args := $(or $(CONFIG_DYNAMIC_FTRACE_WITH_REGS),$(CONFIG_DYNAMIC_FTRACE_WITH_ARGS))

wc-ftrace := $(call wc-if,ftrace,x-$(wc-own-arch) x-$(wc-ftrace-args))
wc-kprobe := $(call wc-if,kprobe,x-$(CONFIG_KPROBES))
wc-kretprobe := $(call wc-if,kretprobe,x-$(wc-kprobe) x-$(CONFIG_KRETPROBES))
wc-hazards := $(if $(wc-ftrace),$(and $(CONFIG_ARM64),$(wc-kretprobe)),$(and $(wc-own-arch),$(wc-kprobe)))
wc-perf := $(call wc-if,perf,x-$(CONFIG_PERF_EVENTS))

obj-m := whocalled.o

whocalled-y := $(addprefix module/,main.o $(wc-walk-objects))

whocalled-y += $(addprefix module/base/,escape.o hit_stats.o peek.o)
whocalled-y += $(addprefix module/spec/,spec.o operand.o)
whocalled-y += $(addprefix common/,condition.o names.o print_format.o)
whocalled-y += $(addprefix module/symbol/,kallsyms.o kallsyms_tables.o lookup.o plumbing.o)
whocalled-y += module/unwind/sleeper.o
whocalled-y += $(addprefix module/count/, \
	hit.o skip.o capture.o channel.o counts.o emit.o interrupt.o notes.o samples.o \
	stack_texts.o)

whocalled-y += $(addprefix module/hook/,attach.o function.o point.o parts.o tracepoint.o events.o)
whocalled-$(CONFIG_LTO_CLANG) += module/hook/arguments.o
whocalled-$(wc-ftrace) += module/hook/ftrace.o
whocalled-$(wc-kprobe) += module/hook/kprobe.o
whocalled-$(and $(wc-kprobe),$(CONFIG_DEBUG_FS)) += module/hook/kprobe_switch.o
whocalled-$(wc-hazards) += module/hook/hazards.o
whocalled-$(wc-kretprobe) += module/hook/kretprobe.o
whocalled-$(wc-perf) += module/hook/perf.o
whocalled-$(and $(wc-perf),$(wc-kprobe),$(CONFIG_BPF_EVENTS)) += module/hook/bpf_sentinel.o

whocalled-y += $(addprefix module/cause/,hooks.o follow.o origins.o pending.o)
whocalled-y += $(addprefix module/probe/,\
	probe.o returns.o values.o filter.o conditions.o descendants.o operand.o text.o names.o)
whocalled-y += $(addprefix module/watch/, \
	watch.o setup.o pool.o hold_table.o hold_steps.o holds.o blocks.o objects.o levels.o \
	limit.o shares.o netting.o counted.o unlisted.o refresh.o view.o tracks.o)
whocalled-y += $(addprefix module/watch/types/, \
	blocked.o clk.o clk_core.o devices.o freq.o freq_limits.o handlers.o latency.o list.o \
	lock_census.o lock_holder.o lock_state.o lock_waits.o locks.o managed.o memory.o \
	memory_dma_buf.o memory_objects.o memory_pages.o modules.o modules_audit.o \
	modules_kinds.o modules_owners.o open_files.o own.o own_counted.o policies.o qos.o \
	rcu_flush.o regulator.o runtime_pm.o sections.o wakeup.o wakeup_sources.o)
whocalled-y += $(addprefix module/control/,control.o sweep.o)
whocalled-y += $(addprefix module/proc/, \
	proc.o row.o probes.o callers.o holders.o totals.o stats.o skipped.o errors.o running.o \
	channel.o)

ccflags-y += $(if $(wc-ftrace),-DWC_FTRACE) $(if $(wc-kprobe),-DWC_KPROBE)
ccflags-y += $(if $(wc-kretprobe),-DWC_KRETPROBE) $(if $(wc-perf),-DWC_PERF)
ccflags-y += $(if $(wc-hazards),-DWC_FIND_HAZARDS)
ccflags-y += $(if $(filter arguments,$(WHOCALLED_WITHOUT)),-DWC_NO_ARGUMENTS)
ccflags-y += $(wc-walk-flags) -D'pr_fmt(fmt)=KBUILD_MODNAME ": " fmt'
# The events keep no buffer on the stack, so guarding and zeroing it would only slow them.
wc-event-flags := -I$(wc-top)trace -fno-stack-protector \
	$(call cc-option,-ftrivial-auto-var-init=uninitialized)
CFLAGS_module/count/channel.o := $(wc-event-flags)
CFLAGS_module/count/emit.o := $(wc-event-flags)
CFLAGS_module/watch/tracks.o := $(wc-event-flags)

# Key words are hashed and compared in loops whose length is mostly a constant.
CFLAGS_module/probe/probe.o := $(call cc-option,-fpeel-loops)
CFLAGS_module/probe/returns.o := $(CFLAGS_module/probe/probe.o)

CFLAGS_module/symbol/kallsyms.o := $(if $(filter tables,$(WHOCALLED_WITHOUT)),-DWC_NO_TABLES)

# A hook that the function tracer could hook would call itself.
ccflags-remove-y := $(CC_FLAGS_FTRACE)
