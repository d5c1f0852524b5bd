# SPDX-License-Identifier: GPL-2.0-or-later
# What the benchmarks that run on the host share. $dir is theirs to fill.

set -euo pipefail
cd "$(dirname "$0")/../../.."
dir=$(mktemp -d build/bench.XXXXXX)
trap 'rm -rf "$dir"' EXIT

declare -A seconds megabytes

fail() { echo "$0: $*" >&2; exit 1; }

[[ ${RUNS:-1} =~ ^[1-9][0-9]*$ ]] || fail "RUNS must be a number above 0"

# measure NAME COMMAND...: keeps the least CPU time, user and system.
measure() {
	local name=$1 TIMEFORMAT='%3U %3S' spent

	shift
	spent=$({ time "$@" > /dev/null 2>&1; } 2>&1) || fail "failed: $*"
	[[ $spent =~ ^[0-9]+\.[0-9]+\ [0-9]+\.[0-9]+$ ]] || fail "not two times: $spent"
	seconds[$name]=$(mawk -v best="${seconds[$name]-}" \
		'{ t = $1 + $2; print best != "" && best < t ? best : t }' <<< "$spent")
	[[ ${megabytes[$name]-} ]] && return
	command time -o "$dir/kb" -f %M "$@" > /dev/null 2>&1
	megabytes[$name]=$(($(< "$dir/kb") / 1024))
}

# check_counts EVENTS ARGUMENT...: a fast answer is worth nothing unless it has make-trace's callers.
check_counts() {
	build/tests/make-trace counts "$1" | sort > "$dir/counts"
	[[ -s $dir/counts ]] || fail 'make-trace gave no counts'
	shift
	build/whocalled report -f json "$@" | jq -r '.callers[] | "\(.caller) \(.count)"' |
		mawk '{ c[$1] += $NF } END { for (k in c) print k, c[k] }' | sort | cmp "$dir/counts" - ||
		fail "wrong counts: report $*"
}

beside_heading() { printf '%-15s %9s %8s %10s %7s %8s %7s\n' "$1" events 'mawk s' whocalled ratio 'peak MB' target; }

# beside_mawk NAME EVENTS TARGET: prints the measures "mawk NAME EVENTS" and "NAME EVENTS".
beside_mawk() {
	mawk -v name="$1" -v events="$2" -v target="$3" -v peer="${seconds[mawk $1 $2]}" -v t="${seconds[$1 $2]}" \
		-v mb="${megabytes[$1 $2]}" 'BEGIN {
		printf "%-15s %9d %8.3f %10.3f %6.1fx %8d %6sx  %s\n", name, events, peer, t, peer / (t ? t : 0.001), mb,
			target, (peer >= target * t ? "met" : "MISSED")
	}'
}

# make_stacks COUNT: a callers file. Stacks are 12 to 28 frames deep, over 5,000 functions that
# each call one of four. The innermost frames spell the stack's number, so no two are the same.
# One in 500 is heavy enough to be drawn to its end.
make_stacks() {
	mawk -v stacks="$1" 'BEGIN {
		srand(1)
		for (n = 0; n < stacks; n++) {
			stack = "entry"
			f = 0
			for (depth = 6 + int(rand() * 17); depth; depth--) {
				f = (f * 31 + 1 + int(rand() ^ 3 * 4)) % 5000
				stack = "kernel_function_" f ";" stack
			}
			for (place = 1; place < stacks; place *= 10)
				stack = (caller = "helper_" place "_" int(n / place) % 10) ";" stack
			printf "probe=p target=p count=%d sum=0 caller=%s stack=p;%s\n",
				n % 500 ? 1 + rand() * 10 : 10000, caller, stack
		}
	}'
}
