# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Our walk against the kernel's.

result() { field "$1" < /sys/module/wc_walk/parameters/result; }

test_over_100000_stacks_agree_frame_for_frame() {
	fixture wc_calls
	insmod /modules/wc_walk.ko
	while [ "$(result stacks)" -le 100000 ]; do
		mixed_work 100 &
		mixed_work 100
		wait $!
		run realigned 9
	done
	cat /sys/module/wc_walk/parameters/result
	same "$(result different)" 0
	between "$(result interrupted)" 1000 99999999
	# A kernel with frame pointers is built with no tail calls.
	if ! kconfig FRAME_POINTER; then between "$(result tails)" 1000 99999999; fi
	between "$(result unusual)" 100 99999999
}

# sample_stacks: of a system call, a realigned frame, a tail call and two kinds of interrupt.
sample_stacks() {
	local command

	probe 'wc_target name=p stack'
	for command in 'chain 1' realigned tail_deep; do stack_after "$command"; done
	# What these two break into varies.
	for command in hardirq softirq; do stack_after $command | cut -d ';' -f 1-4; done
	has "$(stack_after hardirq)" ';asm_[a-z_]+;.*[^?]$'
}

unwinder() { grep '^unwinder=' "$WC/stats" | field unwinder; }

test_orc_rules_that_the_kernel_does_not_bear_out_are_not_used() {
	[ -e /modules/wc_orc.ko ] || skip 'this kernel has no ORC unwinder, or no kprobes'
	fixture wc_calls
	load
	same "$(unwinder)" orc
	sample_stacks > learned
	rmmod whocalled

	insmod /modules/wc_orc.ko
	load
	same "$(unwinder)" kernel
	has "$(dmesg)" 'disagree with the kernel'
	sample_stacks > asked
	same "$(cat asked)" "$(cat learned)"
}
