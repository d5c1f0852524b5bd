#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load ../common
load ../sites

@test "every place in the fixture modules has the lines and inlines that addr2line gives" {
	for pair in x86-6.12:x86_64 arm64-6.1:aarch64; do
		"$ROOT/tests/vm/run" "${pair%:*}" --build
		for module in wc_calls wc_holds; do
			ko=$ROOT/build/${pair%:*}/tests/vm/fixture/$module.ko
			choose_sites "$ko" $module 10000
			whocalled report -f folded --modules "$ko" sites | our_lines > ours
			"${pair#*:}-linux-gnu-addr2line" -afi -j .text -e "$ko" < addresses | their_lines > theirs
			(($(awk 'NF > 2' theirs | wc -l) > 100))
			diff theirs ours
		done
	done
}

@test "what an arm64 guest saved gets its lines on this host, and x86's module is refused" {
	cat > script <<-'END'
	load
	fixture wc_calls
	whocalled stat wc_target --stack -f snapshot -- sh -c 'echo chain 3 > /sys/module/wc_calls/parameters/run' 2> /dev/null
	END
	"$ROOT/tests/vm/run" arm64-6.1 --script script > saved
	line() { grep -n -A 4 "$2" "$ROOT/tests/vm/fixture/$1" | sed -n "s/^\([0-9]*\)-.*$3.*/$1:\1/p"; }

	run -0 whocalled report -f tree --modules "$ROOT/build/arm64-6.1" saved
	[[ $output =~ wc_inner\+[^$'\n']*/$(line calls.c 'void wc_inner' wc_target) ]]
	[[ $output =~ wc_middle\+[^$'\n']*/$(line calls.c 'void wc_middle' wc_inner) ]]
	says 'run_command [wc_calls] (inline) at'

	"$ROOT/tests/vm/run" x86-6.12 --build
	run -1 whocalled report --modules "$ROOT/build/x86-6.12" saved
	says 'wc_calls.ko is another build: its build id is'
}

@test "the static build says where to get source lines" {
	run -1 "$ROOT/build/static-x86/whocalled" report --lines "$DATA/default.txt"
	says 'on the host run: whocalled report --vmlinux'
}
