# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The option cause: who handed over the work that made a call.

kind_name() {
	case $1 in
	"$DELAYED")				echo delayed-work ;;
	"$KTHREAD" | "$KTHREAD_DELAYED")	echo kthread-work ;;
	"$TIMER")				echo timer ;;
	"$HRTIMER" | "$SOFT_HRTIMER")		echo hrtimer ;;
	*)					echo work ;;
	esac
}

# by_cause: "COUNT CAUSE" for each cause in the rows of p.
by_cause() {
	rows p | unescaped | bare | awk '{
		match($0, / count=[0-9]+/); count = substr($0, RSTART + 7, RLENGTH - 7)
		match($0, / cause=[^ ]+/); sum[substr($0, RSTART + 7, RLENGTH - 7)] += count
	} END { for (cause in sum) print sum[cause], cause }' | LC_ALL=C sort -k 2 | xargs
}

test_each_kind_of_hand_off_has_its_caller_task_and_stack() {
	local kind

	reach cause stack emit
	enable_event call
	for kind in $HANDOFFS; do
		afresh 0 "$kind"
		as_task 'the giver' by_a 0 && run await 1
		same "$(rows p | unescaped | pick cause cause_kind cause_hops cause_cut cause_task)" \
			"wc_queuer_a $(kind_name "$kind") 1 - the\\x20giver $(callback_of "$kind") (tail)"
		has "$(rows p | notes cause_stack)" ';wc_queuer_a;wc_by_a;.*write'
		has "$(rows p | stacks)" "^wc_reached;$(callback_of "$kind") "
		has "$(events call | notes cause_pid cause_stack)" "^$(rows p | notes cause_pid) .*;wc_queuer_a;wc_by_a;"
	done
}

test_a_call_outside_any_callback_has_no_cause() {
	reach cause
	run irq 1 && run await 1
	run irq 0 && run await 1
	same "$(rows p | notes count cause)" '1 -, 1 -'
}

test_an_interrupt_or_its_thread_can_be_the_cause() {
	reach cause stack
	afresh 0 "$WORK"
	as_task victim irq 2 && run await 1
	same "$(rows p | notes cause cause_context cause_handler cause_task)" 'wc_irq_helper hardirq wc_on_irq -'
	has "$(rows p | notes cause_stack)" ';wc_irq_helper;wc_on_irq;__handle_irq_event_percpu$'
	afresh 0 "$WORK"
	run irq 3 && run await 1
	has "$(rows p | notes cause cause_task)" '^wc_on_irq_thread irq/[0-9]+-wc$'
}

test_it_is_followed_through_four_hand_offs_and_no_more() {
	local item=0 kind

	reach cause value=arg1:s32 by=value
	for kind in $TIMER $DELAYED $KTHREAD_DELAYED $HRTIMER $WORK $KTHREAD; do
		run setup "$item" "$kind"
		[ "$item" = 0 ] || run link $((item - 1)) "$item"
		item=$((item + 1))
	done
	run by_a 0 && run await 6
	same "$(rows p | notes value cause cause_kind cause_hops cause_cut)" "\
0 wc_queuer_a timer 1 -, 1 wc_queuer_a timer 2 -, 2 wc_queuer_a timer 3 -, 3 wc_queuer_a timer 4 -, \
4 wc_on_hrtimer work 1 1, 5 wc_on_hrtimer work 2 1"
}

test_an_item_that_queues_itself_becomes_its_own_cause() {
	local kind

	reach cause
	for kind in $HANDOFFS; do
		afresh 0 "$kind"
		run repeat 0 9 && run by_a 0 && run await 10
		same "$kind: $(by_cause)" "$kind: 6 $(callback_of "$kind") 4 wc_queuer_a"
	done
}

test_queuing_again_after_a_run_changes_the_cause() {
	local kind

	reach cause
	for kind in $HANDOFFS; do
		afresh 0 "$kind"
		run by_a 0 && run await 1 && run cancel 0
		run by_b 0 && run await 1 && run cancel 0
		run by_b 0 && run await 1
		same "$kind: $(by_cause)" "$kind: 1 wc_queuer_a 2 wc_queuer_b"
	done
}

test_queuing_an_item_that_is_pending_changes_nothing() {
	local kind expected

	reach cause
	for kind in $WORK $DELAYED $KTHREAD $KTHREAD_DELAYED; do
		afresh 0 "$kind"
		run block && run by_a 0 && run by_b 0 && run release && run await 1
		expected=wc_queuer_a
		if is_untraced "$kind"; then expected='?'; fi
		same "$kind: $(by_cause)" "$kind: 1 $expected"
	done
}

test_a_hand_off_that_was_cancelled_is_no_cause() {
	local kind

	reach cause
	for kind in $WORK $DELAYED $KTHREAD $KTHREAD_DELAYED $TIMER $HRTIMER; do
		afresh 0 "$kind"
		run block && run by_a 0 60000 && run cancel 0 && run by_b 0 && run release && run await 1
		same "$kind: $(by_cause)" "$kind: 1 wc_queuer_b"
	done
}

test_whoever_moves_a_pending_item_is_its_cause() {
	local kind

	reach cause
	for kind in $DELAYED $KTHREAD_DELAYED $TIMER $HRTIMER; do
		afresh 0 "$kind"
		run by_a 0 60000 && run move 0 5 && run await 1 && run cancel 0
		run by_a 0 60000 && run move 0 0 && run await 1
		same "$kind: $(by_cause)" "$kind: 2 wc_mover"
	done
}

test_an_address_that_is_used_again_has_the_new_objects_cause() {
	local old new

	reach cause
	for old in $DELAYED $WORK $KTHREAD $TIMER $HRTIMER; do
		for new in $WORK $KTHREAD $TIMER; do
			run setup 0 "$old" && run block && run by_a 0 60000
			run setup 0 "$new" && run release && run by_b 0 && run await 1
		done
	done
	same "$(by_cause)" '15 wc_queuer_b'
}

test_a_hand_off_that_was_not_seen_is_unknown() {
	local kind item=0

	reach cause
	run block
	# Each is handed over by wc_queuer_a while that is seen, and by wc_queuer_b while it is not.
	for kind in $WORK $DELAYED $KTHREAD $KTHREAD_DELAYED; do
		run setup "$item" "$kind" && run by_a "$item" && run cancel "$item"
		item=$((item + 1))
	done
	probe -p
	lacks "$(cat "$WC/stats")" table=pending
	for item in 0 1 2 3; do run by_b "$item"; done
	sleep 0.1
	probe wc_reached name=p cause
	run release && run await 4
	same "$(by_cause)" '4 ?'
}

test_a_full_table_gives_unknown_causes_and_counts_them() {
	local unknown

	# Far more than the kernel's own timers, which take room too.
	load pending=384
	reach cause
	run setup 0 "$WORK" 590 && run block && run by_a 0 0 590 && run release && run await 590
	has "$(by_cause)" '^[0-9]+ \? [0-9]+ wc_queuer_a$'
	unknown=$(by_cause | cut -d ' ' -f 1)
	between "$unknown" 206 589
	between "$(stat_of pending lost)" "$unknown" 9999

	# The records of cancelled items make way.
	run block && run by_a 0 0 590 && run cancel 0 590 && run release
	afresh 595 "$WORK"
	run by_b 595 && run await 1
	same "$(by_cause)" '1 wc_queuer_b'
}

test_no_race_gives_a_run_the_cause_of_another() {
	local item=0 kind cpu known

	reach cause value=arg1:s32 by=value
	for kind in $HANDOFFS; do
		run setup "$item" "$kind"
		item=$((item + 1))
	done
	run ledger "$item"
	for cpu in $(cpus); do on_cpu "$cpu" race "$item" "$cpu" 3000 & done
	wait
	run cancel 0 "$item"
	lacks "$(rows p)" 'value=1 cause=wc_queuer_b|value=2 cause=wc_queuer_a'
	known=$(rows p | grep -E 'value=1 cause=wc_queuer_a|value=2 cause=wc_queuer_b' | total count)
	echo "$known of $(rows p | total count) runs have their cause"
	same $((known + $(rows p | awk '/ cause=\? / { sum += substr($3, 7) } END { print sum + 0 }'))) "$(rows p | total count)"
	between $((100 * known / $(rows p | total count))) 60 100
}

test_a_timer_keeps_its_cause_when_its_cpu_goes_offline() {
	local online=/sys/devices/system/cpu/cpu1/online

	[ -w $online ] || skip 'no CPU can be taken offline'
	reach cause
	run setup 0 "$TIMER" && run setup 1 "$HRTIMER" && run setup 2 "$DELAYED"
	on_cpu 1 by_a 0 1500 3
	echo 0 > $online
	run await 3
	echo 1 > $online
	same "$(by_cause)" '3 wc_queuer_a'
}

test_a_filter_by_task_passes_what_that_task_caused() {
	reach cause comm=giver
	run setup 0 "$WORK" && run setup 1 "$TIMER" && run link 0 1
	as_task giver by_a 0 && run await 2
	as_task other by_b 0 && run await 2
	same "$(by_cause) $(stat_of p filtered)" '2 wc_queuer_a 2'
}

test_a_running_watch_gains_causes_and_keeps_its_holders() {
	need_policies
	load
	fixture wc_handoff
	run cap 900000
	probe watch freq-qos cause
	same "$(cat "$WC/probes")" 'watch freq-qos cause'
	same "$(holders freq-qos | grep value=900000 | pick cause)" '- wc_cap_work (tail)'
	enable_event freq_qos_user_setting
	enable_event hold
	as_task battery cap 800000
	same "$(holders freq-qos | grep value=800000 | unescaped | pick cause cause_task cause_stack)" \
		'wc_battery_low battery - wc_cap_work (tail)'
	same "$(grep -c ' cause=wc_battery_low.* caller=wc_cap_work' "$TRACEFS/trace")" 2
	probe watch freq-qos stack
	same "$(cat "$WC/probes")" 'watch freq-qos stack cause'
	run cap 700000
	has "$(holders freq-qos | grep value=700000 | notes cause_stack)" ';wc_battery_low;cap;'
}

test_a_cause_keeps_its_name_when_its_module_is_gone() {
	reach cause
	run setup 0 "$WORK" && run by_a 0 && run await 1
	rmmod wc_handoff
	fixture wc_calls
	has "$(rows p)" ' cause=wc_queuer_a\+0x[0-9a-f/x]+\\x20\[wc_handoff\] '
}
