# SPDX-License-Identifier: GPL-2.0-or-later
#
# The whocalled command, its tests and its benchmark. The top-level Makefile
# includes this file; "make -f tools/tools.mk TARGET" works too.

# Debian packages: to build, to link statically, to test, to make the manual, and to run the rest.
TOOL_STATIC_PACKAGES := zlib1g-dev libjansson-dev uthash-dev libxxhash-dev \
	libtracefs-dev libtraceevent-dev libbpf-dev
TOOL_PACKAGES := gcc make libc6-dev pkg-config $(TOOL_STATIC_PACKAGES) \
	libtracecmd-dev libdw-dev
TOOL_TEST_PACKAGES := libcriterion-dev bats jq sqlite3 trace-cmd scdoc zsh \
	clang lld libdevel-nytprof-perl golang-go gcc-aarch64-linux-gnu \
	chromium chromium-driver firefox-esr nodejs node-ws
TOOL_MAN_PACKAGES := scdoc
TOOL_SLOW_PACKAGES := curl llvm mawk time trace-cmd
TOOL_FUZZ_PACKAGES := clang-14 libclang-rt-14-dev
TOOL_LINT_PACKAGES := clang-tidy node-typescript eslint
# These would start servers, so the slow tests unpack them and do not install them.
TOOL_SERVER_PACKAGES := prometheus prometheus-node-exporter

TOOL_CC := $(if $(filter default,$(origin CC)),$(CROSS_COMPILE)gcc,$(CC))
TOOL_PKG_CONFIG ?= pkg-config
TOOL_CFLAGS := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -Itools \
	$(patsubst -I%,-isystem %,$(shell $(TOOL_PKG_CONFIG) --cflags libtracefs 2> /dev/null)) \
	-O2 -g -Wall -Wextra -Werror -Wshadow -Wmissing-prototypes
# A record passes through every stage, so inlining across files pays.
TOOL_FAST := -flto=auto
TOOL_LIBS := -ljansson -ltracefs -ltraceevent -lz
# A static program cannot load libtraceevent's plugins, and never tries.
TOOL_STATIC_LIBS := -static $(TOOL_LIBS) -Wl,--wrap=dlopen,--defsym=__wrap_dlopen=abort

# Libraries that do not link statically. Code that needs one is under
# #ifdef HAVE_HOST_LIBS, and says what to run on the host otherwise.
TOOL_HOST_LIBS := libtracecmd libdw
TOOL_HOST_CFLAGS = -DHAVE_HOST_LIBS \
	$(patsubst -I%,-isystem %,$(shell $(TOOL_PKG_CONFIG) --cflags $(TOOL_HOST_LIBS)))
TOOL_HOST_LDLIBS = $(shell $(TOOL_PKG_CONFIG) --libs $(TOOL_HOST_LIBS))

TOOL_SOURCES := $(wildcard common/*.c tools/*.c tools/*/*.c)
TOOL_PAGE := $(wildcard tools/output/page/*)
TOOL_LIBRARY := $(filter-out tools/main.c,$(TOOL_SOURCES))
TOOL_FUZZ_SOURCES := $(wildcard tests/fuzz/*.c)
TOOL_UNIT_SOURCES := $(wildcard tests/unit/*.c) $(TOOL_FUZZ_SOURCES)
# The module's own parser of probe lines, with stand-ins for the kernel's headers, and kbuild's warnings.
TOOL_PARSER := module/spec/spec.c module/spec/operand.c
TOOL_TEST_CFLAGS = $(TOOL_CFLAGS) $(TOOL_HOST_CFLAGS) -Itests/fuzz/shim -Wno-missing-field-initializers
TOOL_BENCH_SOURCES := $(wildcard tests/bench/tools/*.c)
TOOL_SANITIZE := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
TOOL_ARM64_FLAGS = -isystem $(SYSROOT_arm64)/usr/include \
	-isystem $(SYSROOT_arm64)/usr/include/aarch64-linux-gnu \
	-L$(SYSROOT_arm64)/usr/lib/aarch64-linux-gnu

.PHONY: tools test-tools test-tools-slow lint-tools lint-page
tools: build/whocalled

# Warnings come from compiling; those of link-time inlining are guesses.
# $(1) program, $(2) folder of objects, $(3) sources, $(4) compiler and flags, $(5) libraries
define TOOL_PROGRAM
$(1): $(3:%.c=build/obj/$(2)/%.o)
	@mkdir -p $$(@D)
	@echo "  LD      $$@" >&2
	@$(4) -w -o $$@ $$^ $(5)

build/obj/$(2)/%.o: %.c tools/tools.mk
	@mkdir -p $$(@D)
	@$(4) -MMD -MP -c -o $$@ $$<

build/obj/$(2)/tools/output/html.o: $(TOOL_PAGE)

-include $(3:%.c=build/obj/$(2)/%.d)
endef

# Objects are kept by compiler, so that a cross build never links a native one's.
TOOL_HOST_OBJ := host-$(notdir $(lastword $(TOOL_CC)))
$(eval $(call TOOL_PROGRAM,build/whocalled,$(TOOL_HOST_OBJ),$(TOOL_SOURCES), \
	$$(TOOL_CC) $$(TOOL_CFLAGS) $$(TOOL_FAST) $$(TOOL_HOST_CFLAGS) $$(CPPFLAGS) $$(CFLAGS), \
	$$(LDFLAGS) $$(TOOL_LIBS) $$(TOOL_HOST_LDLIBS)))
$(eval $(call TOOL_PROGRAM,build/static-x86/whocalled,static-x86,$(TOOL_SOURCES), \
	x86_64-linux-gnu-gcc $$(TOOL_CFLAGS) $$(TOOL_FAST),$$(TOOL_STATIC_LIBS)))
$(eval $(call TOOL_PROGRAM,build/static-arm64/whocalled,static-arm64,$(TOOL_SOURCES), \
	aarch64-linux-gnu-gcc $$(TOOL_CFLAGS) $$(TOOL_FAST) $$(TOOL_ARM64_FLAGS),$$(TOOL_STATIC_LIBS)))
$(eval $(call TOOL_PROGRAM,build/tests/unit,unit,$(TOOL_LIBRARY) $(TOOL_PARSER) $(TOOL_UNIT_SOURCES), \
	gcc $$(TOOL_TEST_CFLAGS) $$(TOOL_SANITIZE),$$(TOOL_LIBS) $$(TOOL_HOST_LDLIBS) -lbpf -lcriterion))
$(eval $(call TOOL_PROGRAM,build/tests/fuzz,fuzz,$(TOOL_LIBRARY) $(TOOL_PARSER) $(TOOL_FUZZ_SOURCES), \
	clang-14 $$(TOOL_TEST_CFLAGS) $$(TOOL_SANITIZE) -fsanitize=fuzzer,$$(TOOL_LIBS) $$(TOOL_HOST_LDLIBS)))
$(eval $(call TOOL_PROGRAM,build/tests/make-trace,bench,$(TOOL_BENCH_SOURCES), \
	gcc $$(TOOL_CFLAGS),))

TOOL_MAN_PAGES := $(patsubst docs/man/%.scd,build/man/%,$(wildcard docs/man/*.scd))

.PHONY: man
man: $(TOOL_MAN_PAGES)

build/man/%: docs/man/%.scd
	@mkdir -p $(@D)
	@scdoc < $< > $@.new && mv $@.new $@

test-tools: build/whocalled build/static-x86/whocalled build/tests/unit build/tests/make-trace
	@tests/cli/run

test-tools-slow: build/whocalled build/static-x86/whocalled build/tests/make-trace
	@bats --tap tests/cli/slow

bench-%: build/whocalled build/tests/make-trace
	@tests/bench/tools/$*

TOOL_TIDY := $(patsubst %.c,build/obj/tidy/%.ok, \
	$(TOOL_SOURCES) $(TOOL_UNIT_SOURCES) $(TOOL_BENCH_SOURCES))
lint-tools: $(TOOL_TIDY) lint-page

# Only Debian's own node looks in /usr/share/nodejs by itself.
lint-page:
	@tsc -p tools/output/page
	@NODE_PATH=/usr/share/nodejs eslint -f unix -c tools/output/page/.eslintrc.json \
		tools/output/page tests/cli/browse tests/cli/browser

build/obj/tidy/%.ok: %.c tools/.clang-tidy $(wildcard common/*.h tools/*/*.h tests/unit/*.h)
	@mkdir -p $(@D)
	@clang-tidy --quiet --config-file=tools/.clang-tidy $< -- \
		$(TOOL_TEST_CFLAGS) -fno-caret-diagnostics
	@touch $@
