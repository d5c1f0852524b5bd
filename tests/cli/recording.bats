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

# calls_in BYTES: the calls in the whole pages among the first so many. Each has its probe's name.
calls_in() { head -c $(($1 / 4096 * 4096)) "$RECORDING" | grep -aoP 'wc_target\x00' | wc -l; }

@test "a recording that is cut at any byte opens up to its last whole page, and says so" {
	local whole header

	whole=$(stat -c %s "$RECORDING")
	header=$(($(grep -aob flyrecord "$RECORDING" | cut -d : -f 1) + 10 + 4 * 16))
	is "$(calls_in "$whole")" 300
	RANDOM=15
	for size in $((header - 1)) "$header" $((whole - 1)) $((whole - 4096)) \
		$(for _ in {1..60}; do echo $((10 + (RANDOM << 15 | RANDOM) % (whole - 10))) $((10 + RANDOM % header)); done); do
		head -c "$size" "$RECORDING" > cut.dat
		if ((size < header)); then
			run -1 "$STATIC" report cut.dat
			says 'cut short or damaged within its header'
		else
			run -0 --separate-stderr "$STATIC" report -f json cut.dat
			says 'cut.dat: this recording is cut'
			is "$size $(jq -c '[([.callers[].count] | add // 0), .unread]' <<< "$output")" "$size [$(calls_in "$size"),0]"
		fi
	done
	head -c -1 "$RECORDING" > cut.dat
	run -0 whocalled report cut.dat
	says 'at least 1 event lost'
	run -0 whocalled report "$RECORDING"
	[[ $output != *cut* ]]
}

@test "a ring or a condition that cannot work is refused before recording" {
	while IFS='|' read -r targets option reason; do
		# shellcheck disable=SC2086 # targets and options
		run -2 whocalled record --module /nonexistent $targets "$option"
		says "$reason"
	done <<-'END'
	f|--ring=4096|--ring takes a size from 16K to 1G
	f|--ring=15K|--ring takes a size
	f|--ring=2G|--ring takes a size
	f|--ring=4MHz|--ring takes a size
	freq-qos|--stop-on=efective < 1|no key 'efective'; they have value watch object
	freq-qos|--stop-on=(cap < 1|a ) is missing
	freq-qos|--stop-on=cap < 5ms|not known to be in a unit
	freq-qos|--stop-on=cap < 0.8|cap takes a whole number
	freq-qos|--stop-on=cap < 9999999999999GHz|cap takes a whole number
	freq-qos|--stop-on=cap ~ 8*|cap is a number
	freq-qos|--stop-on=object < 3|object is a text
	freq-qos|--stop-on=action == aquire|is no action
	wakeup|--stop-on=cap < 1|needs a watch of limits
	f|--stop-on=effective < 1|needs a watch
	f|--stop-on=duration > 1ms|needs --value duration
	f --value arg1:s32|--stop-on=value2 > 1|needs a --value
	f --value arg1:s32|--stop-on=value > 1MHz|not known to be in a unit
	f|--stop-on=stack ~ g*|needs --stack
	END
	is_empty "$(compgen -G 'trace.dat*')"
}

@test "a damaged page is counted" {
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
