#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Files that were saved in format 1 open whole, and give the reports that they gave then.
load common

# A report names its input, so each sample is given by the bare name that it had.
setup() { cp -r "$DATA/format-1/." "$BATS_TEST_TMPDIR" && cd "$BATS_TEST_TMPDIR" || return; }

# reports_as_saved FILE: both builds print the table and the JSON that are kept for it.
reports_as_saved() {
	local tool expected=reports/$1

	for tool in whocalled "$STATIC"; do
		run -0 --separate-stderr "$tool" report "$1"
		is "$output" "$(< "$expected.txt")"
		is_empty "${stderr?}"
		is "$("$tool" report -f json --by +site,stack,task,pid,cpu "$1")" "$(< "$expected.json")"
	done
	is "$(query '[.lost, .gaps, .unread, .callerless]' "$1")" '[0,0,0,0]'
}

# has_the_calls FILE: those that format-1.sh has the fixture make: 3 with 2, 4 with 7, and 1 with 5.
has_the_calls() {
	is "$(query '[.callers[] | .caller, .count, .sum]' -e wc_target "$1")" '["wc_inner",7,34,"wc_with_null",1,5]'
}

# has_the_holds FILE: the winners among the limits that format-1.sh sets.
has_the_holds() {
	is "$(query '[.holders[] | select(.winner) | .caller, .value]' -e cpu-latency,freq-qos "$1")" \
		'["wc_latency_add",20,"wc_update",1200000,"wc_boost",800000]'
}

@test "a trace.dat of format 1 gives its report" {
	reports_as_saved record.dat
	has_the_calls record.dat
	has_the_holds record.dat
}

@test "snapshots of format 1 give their reports" {
	for sample in {calls,holds,events}.snapshot; do reports_as_saved "$sample"; done
	for sample in {calls,events}.snapshot; do has_the_calls "$sample"; done
	for sample in {holds,events}.snapshot; do has_the_holds "$sample"; done
}

@test "event text of format 1 gives its report" {
	for sample in trace trace_pipe; do
		reports_as_saved $sample
		has_the_calls $sample
		has_the_holds $sample
		is "$(query '[.callers[].count] | add' -e freq_qos_user_setting $sample)" 5
	done
}

@test "the /proc files of format 1 give their reports, alone and joined" {
	for sample in callers holders totals stats; do reports_as_saved $sample; done
	has_the_calls callers
	has_the_holds holders

	cat callers holders totals stats > proc
	reports_as_saved proc
}

@test "a /proc file whose lines end with CR alone reads as it was saved" {
	for file in callers holders; do
		is "$(query . < <(tr '\n' '\r' < "$DATA/format-1/$file"))" "$(query . < "$DATA/format-1/$file")"
	done
}
