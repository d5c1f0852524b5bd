# SPDX-License-Identifier: GPL-2.0-only
# The site cache and the unwinder for this kernel, which the tests build too.

include $(dir $(lastword $(MAKEFILE_LIST)))compat/features.mk

wc-own-arch := $(or $(CONFIG_X86_64),$(CONFIG_ARM64))
wc-walk-flags := $(wc-features)
wc-walk-objects := $(addprefix base/,guard.o lock.o mutex.o tracepoints.o) \
	$(addprefix symbol/,modules.o text.o names.o symbols.o) \
	$(addprefix unwind/,callbacks.o sites.o walk.o cursor.o kernel.o tail.o)

ifeq ($(CONFIG_X86_64)$(CONFIG_UNWINDER_ORC),yy)
wc-walk-flags += -DWC_UNWIND_ORC
wc-walk-objects += unwind/orc.o unwind/orc_check.o
else ifeq ($(wc-own-arch)$(CONFIG_FRAME_POINTER),yy)
wc-walk-flags += -DWC_UNWIND_FRAME
wc-walk-objects += unwind/frame.o
endif

wc-walk-objects += $(if $(filter -DWC_HAVE_KRETPROBE_UNWIND,$(wc-features)),,unwind/replaced.o)
wc-walk-objects += $(if $(CONFIG_X86_64),symbol/decode_x86.o unwind/recover_x86.o)
wc-walk-objects += $(if $(CONFIG_HAVE_STATIC_CALL_INLINE),unwind/static_calls.o)
wc-walk-objects += $(if $(wc-jump-tables),symbol/jump_tables.o)
wc-walk-objects += $(if $(filter -DWC_AVOID_BOOT_CLOCK,$(wc-features)),base/clock.o)
wc-walk-objects += $(if $(CONFIG_ARM64),symbol/decode_arm64.o)
