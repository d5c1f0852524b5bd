# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A callback that ends in a tail call is put back, though no call instruction names it.

test_each_kind_of_callback_is_the_caller() {
	local kind

	reach
	for kind in $HANDOFFS; do
		afresh 0 "$kind"
		run by_a 0 && run await 1
		run by_a 0 && run await 1
		same "$kind: $(rows p | pick count)" "$kind: 2 $(callback_of "$kind") (tail)"
	done
	echo clear > "$WC/callers"
	run irq 1 && run await 1
	# clang makes no tail call here, as the result changes its type.
	has "$(rows p | pick count)" '^1 wc_on_irq_thread( \(tail\))?$'
}

test_it_lies_between_the_target_and_the_kernels_dispatcher() {
	reach stack
	afresh 0 "$WORK"
	run by_a 0 && run await 1
	has "$(rows p | stacks)" '^wc_reached;wc_on_work \(tail\);process_(one_work|scheduled_works)'
	afresh 0 "$TIMER"
	run by_a 0 && run await 1
	has "$(rows p | stacks)" '^wc_reached;wc_on_timer \(tail\);call_timer_fn'
}

test_a_function_that_the_object_was_given_meanwhile_is_never_named() {
	local kind expected

	reach
	for kind in $HANDOFFS; do
		afresh 0 "$kind"
		run morph 0 && run by_a 0 && run await 1
		expected="$(callback_of "$kind") (tail)"
		if is_untraced "$kind"; then expected=kthread_worker_fn; fi
		same "$kind: $(rows p | pick | sed 's/\$.*//')" "$kind: $expected"
	done
}

test_a_callback_that_is_still_on_the_stack_is_there_once() {
	load
	fixture wc_handoff
	probe mod_timer name=p stack
	run setup 0 "$WORK" && run setup 1 "$TIMER" && run link 0 1
	run by_a 0 && run await 2
	has "$(rows p | stacks | grep wc_on_work)" '^mod_timer;wc_on_work;process_'
}

test_a_work_item_that_ends_in_a_frequency_request_holds_the_cap() {
	need_policies
	load
	fixture wc_handoff
	enable_event freq_qos_user_setting
	run cap 800000
	same "$(holders freq-qos | grep value=800000 | pick winner)" '1 wc_cap_work (tail)'
	same "$(events freq_qos_user_setting | grep value=800000 | pick type)" '2 wc_cap_work (tail)'
}
