# SPDX-License-Identifier: GPL-2.0-only

# With a relative M=, the modpost step of older kernels includes this file instead of Kbuild.
ifndef KBUILD_EXTMOD

# Android's build systems and Yocto name the kernel by KERNEL_SRC, and want the module alone.
KDIR ?= $(or $(KERNEL_SRC),/lib/modules/$(shell uname -r)/build)
KO ?= whocalled.ko

.PHONY: all module modules modules_install check-symbols demo test test-all bench lint clean help
all: module $(if $(KERNEL_SRC),,tools)

help:
	@echo 'make                the module (whocalled.ko) and the tool (build/whocalled)'
	@echo '                    KDIR names the kernel; ARCH, CROSS_COMPILE and LLVM are as in kbuild'
	@echo 'make module, tools  only one of them'
	@echo 'make KERNEL_SRC=DIR O=DIR M=PATH [modules_install]'
	@echo '                    the module alone, as Kleaf builds it'
	@echo 'make install        both, with manual pages and completion; PREFIX and DESTDIR apply'
	@echo 'make uninstall      remove them again'
	@echo 'make deb            the Debian packages whocalled and whocalled-dkms, in build/'
	@echo 'make dist           an archive for a device: the module and the static tool'
	@echo 'make check-symbols SYMBOLS="LIST..."'
	@echo '                    compare what $(KO) imports with GKI symbol lists'
	@echo 'make clean          remove what was built; cached kernels stay'
	@echo
	@echo 'These install what they need, and load the module only in a VM:'
	@echo 'make demo           find out who caps the CPU frequency on arm64'
	@echo 'make test           x86-64 6.12, arm64 6.1, the tool, and builds for 5.10 and 7.3'
	@echo 'make test-all       every kernel and build, and the slow tests'
	@echo 'make bench          the cost of a hit, and of a report, beside the peers'
	@echo '                    test-all and bench take hours, and go on where they were interrupted'
	@echo 'make lint           checkpatch, sparse, W=1, clang-tidy and shellcheck'

# The module has no use for BTF of its own, and making it would need pahole.
# O= and the other variables of the command line reach kbuild by themselves.
KBUILD = $(MAKE) -C $(KDIR) M=$(if $(filter command,$(origin M)),$(M),$(CURDIR)) CONFIG_DEBUG_INFO_BTF_MODULES=

module modules:
	+$(KBUILD) modules

modules_install:
	+$(KBUILD) modules_install

include tools/tools.mk
include packaging/packaging.mk

check-symbols:
	@tests/check-symbols $(KO) $(SYMBOLS)

demo:
	@tests/vm/run arm64-6.1 --script tests/vm/demo.sh

test lint:
	@tests/run $@

test-all bench:
	@tests/run --resume $@

clean:
	rm -rf build .tmp_* Module.symvers modules.order
	find . -name .git -prune -o -type f \( -name '*.o' -o -name '*.ko' -o -name '*.mod' \
		-o -name '*.mod.c' -o -name '.*.cmd' -o -name '.*.d' \) -exec rm {} +

# For the test rig: the programs that it puts in a guest, and a variable's value.
GUEST_CFLAGS := -O2 -g -Wall -Wextra -Werror -static -pthread

build/static-x86/tests/%: tests/%.c $(wildcard tests/vm/guest/*.h)
	@mkdir -p $(@D)
	x86_64-linux-gnu-gcc $(GUEST_CFLAGS) -o $@ $<

build/static-arm64/tests/%: tests/%.c $(wildcard tests/vm/guest/*.h)
	@mkdir -p $(@D)
	aarch64-linux-gnu-gcc $(GUEST_CFLAGS) -o $@ $<

print-%:
	@echo $($*)

endif
