#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load ../common

@test "each call in the list of the headers' inline functions is one on every kernel" {
	names=$(sed -n 's/^\t{ "\([a-z_,]*\)",.*/\1/p' "$ROOT/tools/kernel/headers.c" | tr , ' ')
	(($(wc -w <<< "$names") > 20))
	for kernel in x86-5.10 arm64-6.1 x86-6.12 x86-7.3; do
		"$ROOT/tests/vm/run" $kernel --build
		# shellcheck disable=SC2016 # the inner shell expands it
		tree=$(bash -c '. "$0"; echo "$CACHE"' "$ROOT/tests/vm/host/all.sh")/kernels/$kernel
		cat "$tree"/usr/src/*-common/include/linux/{slab,gfp,workqueue,hrtimer,wait,spinlock,pm_runtime,clk,interrupt}.h > headers
		for name in $names; do
			grep -Pzq "\n(#\s*define\s+|static (__always_)?inline [\w\s*(,)]*\b)$name\(" headers ||
				{ echo "$kernel does not define $name"; false; }
			is_empty "$(awk -v name="$name" '$2 == name' "$tree/build/Module.symvers")"
		done
	done
}
