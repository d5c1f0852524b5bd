# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Runs in an x86 guest: what it costs to ask who calls a function during a short
# command, from the tool's start to its answer.

export WHOCALLED_MODULE="$PWD/whocalled.ko"
cp /modules/whocalled.ko /usr/local/bin/cost /bin/busybox .
cp /usr/local/bin/whocalled static

# measure LABEL ANSWER ROOT COMMAND...: the output must have the answer in it.
measure() {
	local label="$1" answer="$2" root="$3"

	shift 3
	"$root" ./cost "$@" > out 2> err || fail "$label: $(cat err)"
	grep -qE "$answer" out || fail "$label gave no answer: $(cat out)"
	echo "$(sed -n 's/^cost //p' err) $label" >> results
}

# The first run fills the page cache.
warm() {
	measure "$@"
	sed -i '$d' results
	measure "$@"
}

work="$PWD/busybox head -c 1 /proc/version"
program='kprobe:vfs_read /pid == cpid/ { @[ksym(*(uint64 *)reg("sp"))] = count() }'
warm 'bpftrace 0.17' ksys_read host bpftrace -e "$program" -c "$work"
warm 'bpftrace 0.23' ksys_read trixie bpftrace -e "$program" -c "$work"

# ask HOW LABEL PROGRAM [OPTION...]
ask() {
	local how="$1" label="$2" program="$3"

	shift 3
	# shellcheck disable=SC2086 # it is a command line
	"$how" "$label" ksys_read host "$program" stat vfs_read "$@" -- $work
}

ask warm stat whocalled
ask warm 'stat, static' ./static
ask warm 'stat, with an argument by name' whocalled --value count
module=$(sed -n 's/.* memory=//p' /proc/whocalled/stats)
rmmod whocalled
ask measure 'stat, loading the module' whocalled

awk -v module="$module" '
	BEGIN { printf "%-32s %12s %7s %8s %7s\n", "", "instructions", "ratio", "memory", "ratio" }
	{
		label = $0
		sub(/^[0-9]+ [0-9]+ /, "", label)
		if (label !~ /^bpftrace/) {
			printf "%-32s %10.1f M %6.1fx %5.1f MB %6.1fx  %s\n", label, $1 / 1e6, cost / $1,
			       $2 / 1024, size / $2, (cost >= 10 * $1 && size >= 10 * $2) ? "met" : "MISSED"
			next
		}
		printf "%-32s %10.1f M %7s %5.1f MB\n", label, $1 / 1e6, "", $2 / 1024
		if (!cost || $1 < cost) cost = $1
		if (!size || $2 < size) size = $2
	}
	END { printf "Ratios are to the cheaper bpftrace, and the target is 10x. The module holds %.1f MB more.\n", module / 1048576 }
' results
