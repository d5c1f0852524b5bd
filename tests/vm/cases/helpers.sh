# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The helpers in *.inc and the harness fail on input that is wrong, empty or malformed.
# shellcheck disable=SC2317 # the helpers call the functions that are redefined here

# ends_with VERDICT REGEX COMMAND...: COMMAND calls fail or skip, as VERDICT says, with a
# message that matches. This must not rely on the helpers that it tests.
ends_with() {
	local pattern="^$1: .*$2"

	shift 2
	: > verdict
	(
		fail() { echo "fail: $*" >> verdict; exit 1; }
		skip() { echo "skip: $*" >> verdict; exit 77; }
		"$@"
	) > /dev/null 2>&1 || true
	head -n 1 verdict | grep -qE "$pattern" || fail "$*: no /$pattern/ in: $(cat verdict)"
}

rejects() { ends_with fail "$@"; }

# given ROWS COMMAND...: with those on its standard input.
given() {
	printf %b "$1" > input
	shift
	"$@" < input
}

test_same_needs_two_equal_texts_that_are_not_blank() {
	same 'a b' 'a b'
	rejects 'expected: b' same a b
	rejects 'expected: b' same '' b
	rejects 'nothing to expect' same '' ''
	rejects 'nothing to expect' same ' ' ' '
	rejects '2 arguments' same
	rejects '2 arguments' same a a b
}

test_has_and_lacks_need_a_text_and_a_valid_pattern() {
	local check

	has abc b
	lacks abc d
	rejects 'no /d/' has abc d
	rejects '/b/ in' lacks abc b
	for check in has lacks; do
		rejects 'no text' $check '' 'x*'
		rejects 'no text' $check ' ' x
		rejects 'pattern is empty' $check abc ''
		rejects 'cannot search' $check abc '('
		rejects '2 arguments' $check abc
		rejects '2 arguments' $check abc b d
	done
}

test_file_lacks_needs_a_file_with_text_and_a_valid_pattern() {
	echo abc > text
	: > empty
	file_lacks text d
	rejects '/b/ in' file_lacks text b
	rejects 'no text' file_lacks empty d
	rejects 'no text' file_lacks missing d
	rejects 'cannot search' file_lacks text '('
	rejects '2 arguments' file_lacks text
}

test_between_needs_three_integers_in_order() {
	local bad

	between 1 1 1
	between -5 -9 4000000000
	rejects 'not from' between 0 1 2
	rejects 'not from' between 3 1 2
	rejects 'not from' between 99999999999999999999999 1 2
	for bad in '' - x 1.5 '1 2' "$(seq 2)"; do
		rejects "'" between "$bad" 1 2
		rejects "'" between 1 "$bad" 2
		rejects "'" between 1 1 "$bad"
	done
	rejects '3 arguments' between 1 2
	rejects '3 arguments' between 1 1 2 2
}

test_prints_nothing_needs_a_command_that_succeeds_in_silence() {
	prints_nothing true
	rejects 'got: a' prints_nothing echo a
	rejects 'status 1' prints_nothing cat missing
	rejects 'no command' prints_nothing
}

test_fails_needs_a_command_with_that_status_and_message() {
	fails 1 missing cat missing
	rejects 'expected: 2' fails 2 missing cat missing
	rejects 'no text' fails 1 . false
	rejects 'not from' fails 0 a echo a
	rejects 'no command' fails 1 a
}

test_nothing_is_waited_for_or_repeated_with_an_empty_argument() {
	rejects 'no command' eventually
	rejects 'a file and a text' reads missing ''
	rejects 'not an integer' lines_are ''
	same "$(count_to 3 | xargs)" '1 2 3'
	rejects 'not from' count_to 0
	rejects 'not an integer' count_to ''
	rejects 'no command' script
	rejects 'no command' host
}

test_field_and_total_need_rows_with_the_key() {
	same "$(given 'a=1 ab=7\nb=2\nb=3 a=-4\n' field a | xargs)" '1 -4'
	same "$(given 'a=5000000000 ab=7\nb=3 a=-4\n' total a)" 4999999996
	rejects 'no row has a=' given '' field a
	rejects 'no row has a=' given 'ba=1 a=\n' field a
	rejects '1 key' given 'a=1\n' field
	rejects 'no row' given '' total a
	rejects 'no integer a=' given 'b=1\n' total a
	rejects 'no integer a=' given 'a=1\nb=1\n' total a
	rejects 'no integer a=' given 'a=1x\n' total a
	rejects '1 key' given 'a=1\n' total a b
}

test_pick_and_stacks_need_rows_with_callers_and_stacks() {
	same "$(given 'a=2 caller=g+0x1/0x2 [m]\nb=1 caller=f stack=e;f\n' pick a)" '- f, 2 g'
	same "$(given '' pick_or_none a)" none
	rejects 'no row' given '' pick a
	rejects 'no caller=' given 'a=1\n' pick a
	rejects 'no caller=' given 'a=1 caller=f\n\n' pick_or_none a
	same "$(given 'caller=f stack=e+0x1/0x2;f [m]\n' stacks)" 'e;f'
	rejects 'no row has stack=' given 'caller=f\n' stacks
}

test_nothing_is_read_from_a_module_that_is_not_loaded() {
	rejects 'no row' stat_of freq-qos hits
	rejects 'there is no' holders freq-qos
	rejects 'not enabled' events call
	rejects 'is the module loaded' need_hook kprobe
	rejects 'is the module loaded' need_watch clk
}

test_a_probe_a_watch_a_key_or_an_event_must_exist() {
	load 'probes="-freq-qos;sched:sched_process_exit name=p comm=nobody"'
	same "$(stat_of p counted)" 0
	prints_nothing rows p
	rejects "no row for 'q'" stat_of q counted
	rejects 'no row has countde=' stat_of p countde
	rejects 'a name and a key' stat_of p
	rejects "no probe 'q'" rows q
	rejects "no watch 'p'" holders p
	rejects "no watch ''" totals ''
	rejects '1 name' rows
	rejects 'not enabled' events call
	rejects 'no event' enable_event ''
}

test_probe_and_refused_need_a_line() {
	load probes=-freq-qos
	rejects 'no line' probe ''
	rejects 'refused: ' probe -nonesuch
	refused ENOENT 'no probe or watch' -nonesuch
	rejects 'no /' refused EINVAL 'no probe or watch' -nonesuch
	rejects accepted refused ENOENT 'no probe or watch' '# a comment'
	rejects 'takes an errno' refused ENOENT '' -nonesuch
	rejects 'takes an errno' refused ENOENT 'no probe or watch' ''
}

test_a_misspelt_need_is_a_failure_and_not_a_skip() {
	load probes=-freq-qos
	rejects 'no hook is called' need_hook kprobes
	rejects 'no hook is called' have_hook ''
	rejects 'no /.errno=EOPNOTSUPP' need_watch clock
	rejects 'not a version' linux_before ''
	rejects "option's name" kconfig ''
	rejects "option's name" kconfig CONFIG_MODULES
}

test_a_test_that_finds_no_hook_to_try_is_skipped() {
	# shellcheck disable=SC2034 # the helpers read it
	WC=$PWD
	echo 'unwinder=orc hooks=kretprobe watches=clk memory=1' > stats
	ends_with skip 'none of these hooks' each_hook true
	ends_with skip 'no kprobe hook' through kprobe true
	echo 'unwinder=orc hooks=tracepoint,perf watches=clk memory=1' > stats
	ends_with skip 'none of these hooks' each_function_hook true
}

test_a_test_through_a_hook_must_probe_something() {
	load probes=-freq-qos
	rejects 'a hook and a function' through ftrace ''
	rejects "no row for 'p'" each_hook true
}

test_a_command_that_the_fixture_did_not_run_is_a_failure() {
	fixture wc_calls
	rejects 'could not nonesuch' run nonesuch
	rejects 'could not nonesuch on CPU 0' on_cpu 0 nonesuch
	rejects 'could not chain 1 on CPU 62' on_cpu 62 chain 1
	rejects 'not an integer' on_cpu '' chain 1
	rejects 'not an integer' move_to ''
	rejects 'no name' as_task '' chain 1
}

test_slab_bytes_needs_a_cache_and_a_count() {
	rejects 'no kmalloc-7' slab_bytes 7 1
	rejects 'not an integer' slab_bytes 128 ''
}
