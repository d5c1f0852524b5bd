#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The check of the module's imports refuses what it should.
load common

# importing VERSION SYMBOL: check an object that imports it.
importing() {
	echo "extern char $2; void *use = &$2;" | gcc -w -fno-builtin -x c -c -o module.ko -
	"$ROOT/tests/imports" check "$1" module.ko
}

@test "an import is allowed only for the versions whose Android branches list it" {
	run -0 importing 5.10 register_kprobe
	run -0 importing 7.3 register_kprobe
	run -1 importing 7.3 unregister_kprobes
	says 'lacks unregister_kprobes'
	run -1 importing 5.10 ktime_get_boot_fast_ns
	run -1 importing 5.14 ktime_get_boot_fast_ns
	run -0 importing 5.15 ktime_get_boot_fast_ns
	run -1 importing 6.12 __num_possible_cpus
	run -0 importing 7.3 __num_possible_cpus
}
