# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# What the cases of the tool's commands share.

export WHOCALLED_MODULE=/modules/whocalled.ko

# script COMMAND...: a line for "sh -c" that has the fixture do each.
script() {
	local command

	[ $# -gt 0 ] || fail 'script has no command'
	for command; do printf 'echo %s > /sys/module/%s/parameters/run; ' "$command" "$FIXTURE"; done
}

# What the module has rows of stats for is attached.
lines_are() {
	between "$@" 0 9999
	[ "$(grep -cE '^(probe|watch)=' "$WC/stats" 2> /dev/null)" = "$1" ]
}

need_functions() {
	[ -e "$WC" ] || load probes=-freq-qos
	have_hook ftrace || need_hook kprobe
}

need_btf() { [ -e /sys/kernel/btf/vmlinux ] || skip 'this kernel has no BTF'; }

squeezed() { tr -s ' ' < "$1" | sed 's/^ //'; }

# table COMMAND ARGUMENT...: the rows that the tool prints, sorted, on one line, less shares and modules.
table() {
	whocalled "$@" > table
	squeezed table | sed -nE 's/ \[wc_[a-z]+\]//; s/^([0-9]+) [0-9.]+% /\1 /p' | LC_ALL=C sort |
		awk '{ printf "%s%s", (NR > 1 ? ", " : ""), $0 } END { print NR ? "" : "none" }'
}
