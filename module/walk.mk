# SPDX-License-Identifier: GPL-2.0-only
# The site cache and the unwinder for this kernel, which the tests build too.

include $(dir $(lastword $(MAKEFILE_LIST)))compat/features.mk

wc-own-arch := $(or $(CONFIG_X86_64),$(CONFIG_ARM64))
wc-walk-flags := $(wc-features)
wc-walk-objects := hit.o modules.o text.o names.o symbols.o sites.o \
	$(addprefix unwind/,walk.o cursor.o kernel.o tail.o)

ifeq ($(CONFIG_X86_64)$(CONFIG_UNWINDER_ORC),yy)
wc-walk-flags += -DWC_UNWIND_ORC
wc-walk-objects += unwind/orc.o
else ifeq ($(wc-own-arch)$(CONFIG_FRAME_POINTER),yy)
wc-walk-flags += -DWC_UNWIND_FRAME
wc-walk-objects += unwind/frame.o
endif

wc-walk-objects += $(if $(CONFIG_X86_64),unwind/decode_x86.o unwind/recover_x86.o)
wc-walk-objects += $(if $(CONFIG_HAVE_STATIC_CALL_INLINE),unwind/static_calls.o)
wc-walk-objects += $(if $(wc-jump-tables),jump_tables.o)
wc-walk-objects += $(if $(CONFIG_ARM64),unwind/decode_arm64.o)
