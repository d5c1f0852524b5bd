# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# What the cases of whocalled record share.

start_calls() {
	need_functions
	fixture wc_calls
}

# Each of these takes a number from the file that has the recorder's messages.
recorded() { sed -n 's/^whocalled: \([0-9]*\) events\{0,1\} in .*/\1/p' "$1" | grep . || fail "no count of events in $1"; }
lost() { sed -n 's/.*), \([0-9]*\) lost.*/\1/p' "$1" | grep . || fail "no count of losses in $1"; }
aged() { sed -n 's/.*; \([0-9]*\) earlier events\{0,1\} aged out/\1/p' "$1" | grep . || fail "nothing aged out in $1"; }

# has_calls FILE CPUS: a recording, which may be under way, has calls on so many CPUs.
has_calls() { [ "$(whocalled report --by cpu -f snapshot "$1" 2> /dev/null | grep -c ' count=')" -ge "$2" ]; }

# recorders_are COUNT: so many probes are being recorded.
recorders_are() { [ "$(grep -c ' recorded=1' "$WC/stats")" = "$1" ]; }
