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

uptime_ms() { awk '{ printf "%.0f\n", $1 * 1000 }' /proc/uptime; }

test_ages_go_on_through_suspend() {
	local before asleep alarm=/sys/class/rtc/rtc0/wakealarm

	[ -e $alarm ] || skip 'this machine has no clock to wake it'
	grep -q deep /sys/power/mem_sleep || skip 'this machine has no suspend that stops its clocks'
	load
	before=$(uptime_ms)
	echo deep > /sys/power/mem_sleep
	echo +8 > $alarm
	echo mem > /sys/power/state
	asleep=$(($(uptime_ms) - before))
	between $asleep 6000 60000
	between $(($(stat_of freq-qos age_ns) / 1000000)) $((asleep - 10)) $((asleep + 5000))
}
