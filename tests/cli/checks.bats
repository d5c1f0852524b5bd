#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The checks of common.bash can fail, on empty and malformed input too.
load common

@test "is fails on a difference, on two empty texts and on a wrong number of them" {
	run -0 is $'a\nb' $'a\nb'
	run -1 is a b
	run -1 is '' a
	run -1 is '' ''
	run -1 is ' ' ' '
	run -1 is -n -e
	run -1 is a a a
	run -1 is
}

@test "is leaves the id of the last background job alone" {
	true &
	job=$!
	is a a
	[[ $! == "$job" ]]
}

@test "is_empty needs one text, which is empty" {
	run -0 is_empty ''
	run -1 is_empty a
	run -1 is_empty
}

@test "says fails on other output, and when it has no text to look for" {
	said() { output='one  two' stderr='' says "$@"; }

	run -0 said 'one two'
	run -1 said three
	run -1 said ''
	run -1 said ' '
	run -1 said one three
	run -1 said "one$(found < /dev/null)"
}

@test "query gives nothing for a report that fails, or a key that is not there" {
	freq_trace > trace
	is "$(query .lost trace)" 0
	for arguments in '.lost missing' '.misspelled trace'; do
		# shellcheck disable=SC2086 # two words
		run ! --separate-stderr query $arguments
		is_empty "$output"
	done
}
