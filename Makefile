# SPDX-License-Identifier: GPL-2.0-only

KDIR ?= /lib/modules/$(shell uname -r)/build

.PHONY: all module
all: module tools

module:
	$(MAKE) -C $(KDIR) M=$(CURDIR) modules

-include tools/tools.mk

GUEST_CFLAGS := -O2 -g -Wall -Wextra -Werror -static -pthread

build/static-x86/tests/%: tests/%.c
	@mkdir -p $(@D)
	gcc $(GUEST_CFLAGS) -o $@ $<

build/static-arm64/tests/%: tests/%.c
	@mkdir -p $(@D)
	aarch64-linux-gnu-gcc $(GUEST_CFLAGS) -o $@ $<

print-%:
	@echo $($*)
