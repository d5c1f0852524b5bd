# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The option "past", and what the tool says of it. wrappers-long.sh has the kernel's subsystems.

start() {
	need_functions
	fixture wc_wrapped
}

test_a_caller_that_is_named_after_the_target_is_a_wrapper() {
	start
	probe __wc_send_locked name=p past
	probe __wc_send_locked name=deep past stack=4
	probe __wc_send_locked name=plain
	lacks "$(stats_row p)" skipped
	# The second time, the frames are cached.
	run send
	run send
	same "$(rows p | pick count); $(rows deep | pick count)" '2 wc_send_all; 2 wc_send_all'
	same "$(rows deep | stacks)" '__wc_send_locked;do_wc_send;wc_send;wc_send_all'
	same "$(stat_of p skipped)" do_wc_send,wc_send
	same "$(rows plain | pick count)" '2 do_wc_send'
	lacks "$(stats_row plain)" skipped
}

test_a_function_that_calls_itself_is_its_own_caller() {
	start
	probe wc_descend name=p past
	run descend 3
	same "$(rows p | pick count)" '1 wc_climber, 3 wc_descend'
	lacks "$(stats_row p)" skipped
}

test_a_modules_function_is_skipped_only_if_it_is_a_copy_of_an_inline_one() {
	start
	probe kmem:kmalloc name=p past
	run fill 100
	run zero 100
	same "$(rows p | grep -F '[wc_wrapped]' | pick count)" '1 kmalloc_ring_fill, 1 wc_zeroer'
}

test_with_no_caller_left_the_outermost_wrapper_is_the_answer() {
	local others='wc_send_all,[!dw]*,do_[!w]*'

	start
	probe __wc_send_locked name=p past "skip=$others"
	probe __wc_send_locked name=none past 'skip=*'
	probe __wc_send_locked name=plain "skip=$others,*wc_send"
	run send
	same "$(rows p | pick count)" '1 wc_send'
	same "$(rows none | pick count); $(rows plain | pick count)" '1 ?; 1 ?'
}

test_wrappers_are_skipped_and_named_when_the_symbol_table_is_full() {
	load probes=-freq-qos symbols=16
	start
	probe kmem:kmem_cache_alloc name=filler stack
	mixed_work 1
	probe __wc_send_locked name=p past
	run send
	# This sweeps the symbols that no row has.
	probe -filler
	same "$(stat_of p skipped)" do_wc_send,wc_send
	run send
	has "$(rows p)" ' caller=wc_send_all'
	lacks "$(rows p)" ' caller=(do_)?wc_send\+'
}

test_the_tool_says_what_it_skipped_and_level_1_skips_nothing() {
	start
	whocalled stat __wc_send_locked -f csv -- sh -c "$(script send)" > out 2> said
	has "$(cat out)" wc_send_all
	lacks "$(cat out)" 'do_wc_send|looked'
	same "$(grep looked said)" 'whocalled: looked past do_wc_send, wc_send; --level 1 gives the direct caller'

	whocalled stat __wc_send_locked --level 1 -- sh -c "$(script send)" > out 2>&1
	has "$(squeezed out)" '^1 100.0% do_wc_send '
	lacks "$(cat out)" looked

	whocalled stat wc_send -- sh -c "$(script send)" > out 2>&1
	has "$(squeezed out)" '^1 100.0% wc_send_all '
	lacks "$(cat out)" looked

	whocalled record __wc_send_locked do_wc_send --skip wc_send_all -- sh -c "$(script send)" 2> said
	has "$(cat said)" '^whocalled: looked past do_wc_send, wc_send, wc_send_all; --level 1 without --skip '
	whocalled report trace.dat > out
	has "$(squeezed out)" '^1 50.0% __wc_send_locked (set_run|run_command)'
	has "$(squeezed out)" '^1 50.0% do_wc_send (set_run|run_command)'
}

test_the_tool_names_who_asked_the_allocator() {
	! linux_before 6.1 || skip 'kvmalloc() has another event here'
	whocalled stat kmem:kmalloc -- everyday seq_file 10 > out
	has "$(squeezed out)" '^1[0-9] [0-9.]+% (seq_read_iter|seq_buf_alloc)'
}
