# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The score on thirty popular targets. V=1 shows it, and that of the direct caller.

# The targets whose answer no list of wrappers can give on this kernel: see docs/wrappers.md.
out_of_reach() {
	echo flush_work mod_timer
	if linux_before 6.1; then echo kmem:kmalloc; fi
	if kconfig CC_IS_CLANG; then echo timer:hrtimer_start; fi
	if kconfig LTO_CLANG; then echo queue_work_on _raw_spin_lock; fi
	if grep -q anon_pipe_prefill /proc/kallsyms; then echo kmem:mm_page_alloc mutex_lock; fi
}

test_popular_targets_get_the_useful_answer() {
	load probes=-freq-qos
	score level=1 | tail -n 1
	score past
	between "$(grep -c ^right verdicts)" 20 30
	out_of_reach | xargs printf 'wrong %s: \n' > excused
	echo 'wrong do_send_sig_info: none' >> excused
	grep -vFf excused verdicts > others
	file_lacks others ^wrong
}
