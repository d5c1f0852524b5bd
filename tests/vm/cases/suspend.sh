# alone
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The guest cannot reach the host's files after a suspend.

test_every_cpu_still_counts_after_suspend() {
	[ -e /sys/power/pm_test ] || skip 'this kernel has no pm_test'
	grep -q deep /sys/power/mem_sleep || skip 'this machine has no suspend that stops its CPUs'
	probe_each_kind
	echo 1 > /sys/module/suspend/parameters/pm_test_delay
	echo deep > /sys/power/mem_sleep
	echo processors > /sys/power/pm_test
	echo mem > /sys/power/state
	echo none > /sys/power/pm_test
	has "$(dmesg)" 'Enabling non-boot CPUs'
	counts_on_every_cpu
}
