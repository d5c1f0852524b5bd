# alone
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Every text symbol is either refused with a reason, or survived.

# The module can hook these at a rate of thousands a second, but only by glob.
sweep_ftrace_sites() {
	local glob hooked=0

	for glob in '_*' '[a-c]*' '[d-h]*' '[i-o]*' '[p-r]*' '[s-t]*' '[u-z]*' '[!_a-z]*'; do
		probe "$glob name=all"
		hooked=$((hooked + $(stat_of all functions)))
		set_other_cpus_online 0
		set_other_cpus_online 1
		paces
		probe -all
	done
	echo "$hooked functions were hooked by ftrace"
	between $hooked "$(wc -l < sites)" 999999
}

test_no_symbol_takes_the_machine_down() {
	local batch

	[ -e /sys/power/pm_test ] || skip 'this kernel has no pm_test'
	load
	# x86 names the padding before each function too. Those names are offered as one glob.
	refused ENOENT 'no function matches' '__pfx_*'
	text_symbols | grep -v '^__pfx_' > symbols
	: > sites
	# Where a kprobe at an ftrace site is no breakpoint, it shows nothing about breakpoints.
	if have_hook ftrace || kconfig KPROBES_ON_FTRACE; then
		grep -v ' \|\.cold$' "$TRACEFS/available_filter_functions" | sort -u > traceable
		sort traceable symbols | uniq -d > sites
	fi
	if have_hook ftrace; then sweep_ftrace_sites; fi
	sort symbols sites | uniq -u > rest
	# Neighbours are often hot together, so deal them out.
	awk -v batches=$(($(wc -l < rest) / 1000 + 1)) '{ print > ("batch." NR % batches) }' rest
	for batch in batch.*; do
		echo "sweep: $batch" > /dev/kmsg
		offer_all "$batch" paces
	done
	echo "$(wc -l < symbols) symbols, $(wc -l < sites) of them with an ftrace site. The rest:"
	count_verdicts
	same "$(wc -l < verdicts)" "$(wc -l < rest)"
	# Refusing everything would be safe too.
	between $(($(grep -c ' accepted$' verdicts) + $(wc -l < sites))) $(($(wc -l < symbols) * 3 / 4)) 999999
}

# Where a replaced return address could go wrong: in code that switches tasks, never comes back,
# comes back on a new CPU state, or that a kretprobe itself runs.
test_no_followed_return_takes_the_machine_down() {
	[ -e /sys/power/pm_test ] || skip 'this kernel has no pm_test'
	load
	have_hook kretprobe || skip 'this build has no kretprobes'
	text_symbols | grep -E -e '^_*(raw_spin_(un)?lock(_irq.*)?|schedule(_tail|_idle)?|(cpu_)?switch_(to|mm.*))$' \
		-e '^(finish_task_switch|kretprobe_|rethook_|objpool_|kprobe_(busy|flush)|recycle_rp|ret_from_fork)' \
		-e '^(preempt_(count|schedule)|(rcu|ct)_(irq|nmi|idle)_e|irq_e(nter|xit)|_*rcu_read_(un)?lock$)' \
		-e '^(do_idle|default_idle|arch_cpu_idle|cpu_startup_entry|secondary_start_kernel|start_secondary)' \
		-e '^(_*cpu_(suspend|resume|die$)|.*play_dead|do_(exit|task_dead)$|release_task$|free_task$)' \
		-e '^(ktime_get_mono_fast_ns|copy_from_kernel_nofault|sched_clock|kfree|suspend_enter)$' |
		sed 's/$/ value=duration stack=4 calls=128/' > lines
	offer_all lines paces
	count_verdicts
	same "$(wc -l < verdicts)" "$(wc -l < lines)"
	between "$(grep -c ' accepted$' verdicts)" 15 999
}
