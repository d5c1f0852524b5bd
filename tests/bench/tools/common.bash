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
