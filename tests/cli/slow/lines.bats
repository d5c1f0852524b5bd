#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load ../common
load ../sites

# binutils 2.40 gives some functions of a header the name of the unit's .c file, with the right line.
disagreements() { grep -vP '^(.*)\t\1$|^(\d+) \S+\.c(:\d+)\t\2 \S+\.h\3$'; }

@test "every place in the fixture modules has the lines and inlines that addr2line gives" {
	for pair in x86-6.12:x86_64 arm64-6.1:aarch64; do
		"$ROOT/tests/vm/run" "${pair%:*}" --build
		for module in wc_calls wc_holds; do
			ko=$ROOT/build/${pair%:*}/tests/vm/fixture/$module.ko
			choose_sites "$ko" $module 10000
			whocalled report -f folded --modules "$ko" sites | our_lines > ours
			"${pair#*:}-linux-gnu-addr2line" -afi -j .text -e "$ko" < addresses | their_lines > theirs
			(($(awk 'NF > 2' theirs | wc -l) > 100))
			is_empty "$(paste theirs ours | disagreements)"
		done
	done
}

# line FUNCTION CALLED: where in calls.c the one calls the other.
line() { grep -n -A 4 "void $1(" "$ROOT/tests/vm/fixture/calls.c" | sed -n "s/^\([0-9]*\)-.*$2(.*/calls.c:\1/p" | found; }

@test "what a guest saved or recorded gets its lines on this host, and another's module is refused" {
	cat > script <<-'END'
	load
	fixture wc_calls
	chain='echo chain 3 > /sys/module/wc_calls/parameters/run'
	{
		whocalled stat wc_target --stack -f snapshot -o saved -- sh -c "$chain"
		whocalled record wc_target --stack -o recorded -- sh -c "$chain"
	} > log 2>&1 || fail "$(cat log)"
	tar -c saved recorded | gzip | base64
	END
	for kernel in arm64-6.1 x86-6.12; do
		mkdir $kernel
		"$ROOT/tests/vm/run" $kernel --script script > out || { cat out; false; }
		base64 -d out | tar -xz -C $kernel
		for input in $kernel/{saved,recorded}; do
			output=$(whocalled report -f folded --modules "$ROOT/build/$kernel" "$input" | tr ';' '\n' |
				sed -nE 's|^(\w+).* \[wc_calls\].* at .*/|\1 |p' | xargs)
			says "wc_outer $(line wc_outer wc_middle) wc_middle $(line wc_middle wc_inner) wc_inner $(line wc_inner wc_target)"
			says 'run_command command.h:'
		done
	done
	for input in arm64-6.1/*; do
		run -1 whocalled report --modules "$ROOT/build/x86-6.12" "$input"
		says 'wc_calls.ko is another build: its build id is'
	done
}

@test "the static build says where to get source lines" {
	run -1 "$STATIC" report --lines "$DATA/default.txt"
	says 'on the host run: whocalled report --vmlinux'
}
