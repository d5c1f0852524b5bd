# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A hit in an interrupt is that interrupt's, and never the doing of the task that it broke into.

names_the_handler() {
	probe "$TARGET by=task emit"
	enable_event call
	as_task victim hardirq
	as_task victim softirq
	same "$(rows p | notes context handler task pid)" 'hardirq wc_in_hardirq - -, softirq wc_in_softirq - -'
	has "$(rows p)" " handler=wc_in_hardirq\\\\x20\\[$FIXTURE\\] "
	same "$(events call | notes context handler)" 'hardirq wc_in_hardirq, softirq wc_in_softirq'
	echo clear > "$WC/callers"
	as_task doer tail
	same "$(rows p | notes context task)" '- doer'
	same "$(events call | notes context)" -
}
test_a_row_by_task_and_an_event_name_the_interrupt() { each_hook names_the_handler; }

filters_leave_it_out() {
	probe "$TARGET comm=victim"
	as_task victim hardirq
	as_task victim softirq
	as_task victim tail
	same "$(rows p | total count) $(stat_of p filtered)" '1 2'
	probe -p
	probe "$TARGET pid=$$ children"
	run hardirq
	run softirq
	run tail
	same "$(rows p | total count) $(stat_of p filtered)" '1 2'
}
test_a_filter_by_task_does_not_match_the_interrupted_task() { each_hook filters_leave_it_out; }

test_a_lines_handler_and_timers_are_named() {
	local kind

	reach by=task
	run irq 0 && run await 1
	same "$(rows p | unescaped | pick context handler)" 'hardirq wc_on_irq wc_irq_helper'
	for kind in "$TIMER softirq" "$HRTIMER hardirq" "$SOFT_HRTIMER softirq"; do
		afresh 0 "${kind% *}"
		run by_a 0 && run await 1
		same "$(rows p | notes context handler)" "${kind#* } $(callback_of "${kind% *}")"
	done
	echo clear > "$WC/callers"
	run irq 1 && run await 1
	has "$(rows p | notes context task)" '^- irq/[0-9]+-wc$'
}

test_an_nmi_is_named() {
	[ "$ARCH" = x86 ] || skip 'only x86 can be sent an NMI here'
	load
	fixture wc_calls
	probe wc_target name=p by=task
	run take_nmi
	inject_nmi
	eventually grep -q probe=p "$WC/callers"
	same "$(rows p | notes context handler task)" 'nmi wc_in_nmi -'
}

test_a_hold_names_its_interrupt() {
	load
	need_watch wakeup
	probe watch wakeup
	fixture wc_handoff
	enable_event hold
	as_task victim alarm
	same "$(holders wakeup | grep wc_alarm | unescaped | pick task context handler)" '- hardirq wc_alarm wc_alarm'
	same "$(totals wakeup | grep wc_alarm | notes context handler)" 'hardirq wc_alarm'
	same "$(events hold | grep 'wc_alarm.*acquire' | notes context handler)" 'hardirq wc_alarm'
}
