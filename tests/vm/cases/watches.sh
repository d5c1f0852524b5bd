# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The cpu-latency and wakeup watches, held against the kernel's own answers.

latency() { od -A n -t d4 -N 4 /dev/cpu_dma_latency | tr -d ' '; }

test_cpu_latency_knows_drivers_and_the_devices_users() {
	start_watch cpu-latency
	run latency_add 0 100
	sh -c 'printf holder > /proc/self/comm; exec 4> /dev/cpu_dma_latency; printf 0x014 >&4; : > ready
		exec sleep 99' &
	eventually test -e ready
	same "$(latency)" 20
	has "$(holders cpu-latency | pick value winner task)" \
		'^100 0 [a-z]+ wc_latency_add, 20 1 holder cpu_latency_qos_write$'
	kill $!
	wait
	same "$(holders cpu-latency | pick value winner effective)" "100 1 $(latency) wc_latency_add"
	run latency_remove 0
	prints_nothing holders cpu-latency
}

test_cpu_latency_from_before_watching() {
	fixture wc_holds
	run latency_add 0 50
	load 'probes="watch cpu-latency"'
	run latency_add 1 70
	has "$(holders cpu-latency | pick value winner owner)" '^50 1 (latency_requests)?\[wc_holds\] \?, 70 0 - wc_latency_add$'
	run latency_update 0 90
	same "$(holders cpu-latency | pick value winner)" '70 1 wc_latency_add, 90 0 wc_latency_update'
}

test_an_older_request_in_a_devices_memory_is_its_drivers() {
	fixture wc_holds
	run latency_in_states 30 40
	load 'probes="watch cpu-latency"'
	same "$(holders cpu-latency | pick value owner unexplained)" '30 driver-of:wc_device - ?, 40 - 1 ?'
}

test_an_older_open_file_is_owned_by_its_process() {
	sh -c 'exec 4> /dev/cpu_dma_latency; printf 0x014 >&4; : > ready; exec sleep 99' &
	eventually test -e ready
	load probes=-freq-qos
	need_watch cpu-latency
	probe watch cpu-latency
	same "$(holders cpu-latency | pick value pid owner)" "20 $! /dev/cpu_dma_latency ?"
}

test_a_cpus_resume_latency_is_a_hold() {
	local file=power/pm_qos_resume_latency_us cpus=/sys/devices/system/cpu
	local owner='pm_qos_resume_latency_us ?' writer='- pm_qos_resume_latency_us_store'

	# There the hooked function is inlined into its caller.
	! kconfig LTO_CLANG_FULL || writer=$owner
	echo 7 > $cpus/cpu1/$file
	start_watch cpu-latency
	echo 5 > $cpus/cpu0/$file
	holders cpu-latency > held
	echo 0 | tee $cpus/cpu0/$file > $cpus/cpu1/$file
	same "$(pick object value winner owner < held)" \
		"cpu0/resume_latency 5 1 $writer, cpu1/resume_latency 7 1 $owner"
	same "$(holders cpu-latency | grep -c winner=1)" 0
}

awake() { holders wakeup | grep object=wc | pick_or_none object; }
kernel_awake() { awk '$1 == "wc_source" { print ($6 > 0) }' /sys/kernel/debug/wakeup_sources; }

test_wakeup_counts_the_calls_that_changed_nothing() {
	start_watch wakeup
	run stay_awake 0
	run stay_awake_too 0
	run stay_awake_too 0
	run stay_awake 1
	run device_stay_awake
	run device_stay_awake
	usleep 20000
	same "$(kernel_awake) $(awake)" \
		'1 wc\x20odd\x3dname\x3b wc_stay_awake, wc_device wc_device_stay_awake, wc_source wc_stay_awake'
	run relax 0
	run relax 0
	run relax 1
	run device_relax
	run device_relax
	same "$(kernel_awake) $(awake)" '0 none'
	same "$(totals wakeup | grep caller=wc_ | pick holds unchanged stray)" \
		'0 0 1 wc_device_relax, 0 0 1 wc_relax, 0 2 0 wc_stay_awake_too, 1 1 0 wc_device_stay_awake, 2 0 0 wc_stay_awake'
}

asleep() { [ "$(awake)" = none ]; }

test_a_timed_wakeup_ends_by_itself_unless_it_is_taken_over() {
	start_watch wakeup
	run stay_a_while 0 3000
	same "$(awake)" 'wc_source wc_stay_a_while'
	eventually asleep
	between "$(totals wakeup | grep wc_stay_a_while | field longest_ns)" 2900000000 9000000000
	run stay_a_while 0 60000
	run stay_awake 0
	same "$(awake)" 'wc_source wc_stay_awake'
}

test_a_wakeup_from_before_watching() {
	fixture wc_holds
	run stay_awake 0
	load 'probes="watch wakeup"'
	run stay_awake_too 0
	same "$(holders wakeup | grep object=wc | pick object unexplained)" 'wc_source 1 ?'
	run relax 0
	same "$(awake) $(totals wakeup | grep wc_relax | field stray)" 'none 1'
}

test_wakeup_sources_of_one_name_are_told_apart() {
	start_watch wakeup
	run stay_awake 2
	run stay_awake_too 3
	holders wakeup | grep object=platform > twins
	same "$(pick effective < twins) $(field instance < twins | sort -u | wc -l)" '1 wc_stay_awake, 1 wc_stay_awake_too 2'
	run relax 2
	same "$(holders wakeup | grep object=platform | pick)" wc_stay_awake_too
}

test_unregistering_a_source_ends_its_hold_and_is_no_stray() {
	start_watch wakeup
	run stay_awake 0
	rmmod wc_holds
	same "$(stat_of wakeup live) $(totals wakeup | total stray)" '0 0'
}
