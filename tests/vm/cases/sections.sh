# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The irqs-off and preempt-off watches: the longest sections, and who began them.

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
