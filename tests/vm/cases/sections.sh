# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The irqs-off and preempt-off watches: the longest sections, and who is responsible for each.

# finds_sections WATCH COMMAND CALLER
finds_sections() {
	start_watch "$1" threshold=40000 comm=slow
	as_task slow "$2" 1
	as_task slow "$2" 60
	as_task slow lock 200
	between "$(holders "$1" | grep "caller=$3" | field value)" 55000000 2000000000
	between "$(holders "$1" | grep caller=wc_locker | field value)" 190000000 4000000000
	same "$(totals "$1" | grep caller=wc_ | pick holds)" "$(printf '%s\n' "1 $3" '1 wc_locker' |
		sed 's/ / caller=/; s/^/holds=/' | pick holds)"
	lacks "$(holders "$1")" 'caller=do_idle'
}

test_irqs_off_keeps_the_long_sections() { finds_sections irqs-off irqs_off wc_irqs_off; }
test_preempt_off_keeps_the_long_sections() { finds_sections preempt-off preempt_off wc_preempt_off; }

test_a_watch_that_the_kernel_cannot_have_says_what_is_missing() {
	if kconfig TRACE_IRQFLAGS; then skip 'this kernel has the tracepoints'; fi
	load
	refused EOPNOTSUPP 'needs the preemptirq tracepoints' watch irqs-off
}

# longest WATCH FUNCTION: that function's one section took the 60 ms that it was given, on CPU 1.
longest() {
	holders "$1" | grep "caller=$2[+ ]" > found || fail "no $2 in: $(holders "$1")"
	same "$(pick object task < found)" "cpu1 - $2"
	between "$(field value < found)" 55000000 2000000000
}

# finds_handlers WATCH: CPU 1 is idle before and after each.
finds_handlers() {
	move_to 0
	start_watch "$1" threshold=40000 stack
	run slow_hrtimer 1 60
	longest "$1" wc_slow_hrtimer
	has "$(stacks < found)" '^wc_slow_hrtimer;__hrtimer_run_queues;.*hrtimer_interrupt;.*do_idle'
	if ! linux_before 6.5; then
		run slow_call 1 60
		longest "$1" wc_slow_call
	fi
	sleep 1
	lacks "$(holders "$1" | pick)" 'idle'
}

test_irqs_off_finds_a_handler_on_an_idle_cpu() {
	finds_handlers irqs-off
	# No tracepoint names this handler, so its caller is the interrupt's entry.
	run slow_irq_work 1 60
	has "$(holders irqs-off | pick object task)" 'cpu1 - (sysvec_call_function_single|sysvec_irq_work|do_handle_IPI|ipi_handler)'
}

test_irqs_off_does_not_blame_the_task_that_an_interrupt_broke_into() {
	move_to 0
	start_watch irqs-off threshold=40000
	taskset 2 sh -c 'printf victim > /proc/self/comm; while :; do :; done' &
	eventually reads /proc/$!/comm victim
	run slow_irq_work 1 60
	kill $!
	has "$(holders irqs-off | pick object context task)" 'cpu1 hardirq - '
	lacks "$(holders irqs-off)" task=victim
}

test_preempt_off_finds_a_handler_on_an_idle_cpu() {
	finds_handlers preempt-off
	run slow_timer 1 60
	longest preempt-off wc_slow_timer
}

test_a_handler_gets_the_blame_for_a_section_that_it_interrupts() {
	move_to 0
	start_watch preempt-off threshold=40000
	on_cpu 1 interrupted 60
	longest preempt-off wc_slow_hrtimer
	lacks "$(holders preempt-off)" caller=wc_interrupted
}
