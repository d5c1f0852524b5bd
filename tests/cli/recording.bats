#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The files of "whocalled record", which are read without libtracecmd.
load common

RECORDING=$DATA/recording-1.dat

@test "a recording of format 1 opens whole, in the static build too" {
	is "$(counts "$RECORDING")" 'wc_inner 299, wc_with_null 1'
	is "$(query '[.holders[] | .value] | sort' "$RECORDING")" '[20,100]'
	is "$("$STATIC" report -f json "$RECORDING")" "$(whocalled report -f json "$RECORDING")"
	is "$(gzip < "$RECORDING" | "$STATIC" report -)" "$(whocalled report "$RECORDING")"
}

@test "a recording reads as libtracecmd reads it" {
	trace-cmd convert --file-version 7 -i "$RECORDING" -o converted.dat
	is "$(query '.callers, .holders' --by +task,pid,cpu,stack "$RECORDING")" \
		"$(query '.callers, .holders' --by +task,pid,cpu,stack converted.dat)"
	run -1 "$STATIC" report converted.dat
	says 'on the host, run: whocalled report'
}

@test "a cut recording is refused, and a damaged page is counted" {
	for size in 2400 2800 -1 -4096; do
		head -c $size "$RECORDING" > cut.dat
		run -1 "$STATIC" report cut.dat
		says 'cut short or damaged'
	done
	cp "$RECORDING" damaged.dat
	overwrite damaged.dat $(($(stat -c %s damaged.dat) - 3 * 4096 + 8)) '\0377\0377'
	is "$(query '[.unread, .callers[0].count > 280, .callers[0].count < 299]' damaged.dat)" '[1,true,true]'
}

@test "no damage to a recording ends in a crash or a hang" {
	RANDOM=11
	for ((i = 0; i < 200; i++)); do
		cp "$RECORDING" damaged.dat
		overwrite damaged.dat $((i % 2 ? 12 + RANDOM % 2900 : 8192 + RANDOM)) "\\0$((RANDOM % 4))77"
		run timeout 10 "$STATIC" report damaged.dat
		((status <= 1))
	done
}
