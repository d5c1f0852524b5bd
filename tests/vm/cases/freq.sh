# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The main job: freq_qos_user_setting, and who holds a frequency limit.

start() {
	need_policies
	reset_policies
	fixture wc_holds
	load
	enable_event freq_qos_user_setting
}

settings() { events freq_qos_user_setting | bare; }
# Requests from before a test ask for the top frequency: the cooling device's, and sysfs's.
caps() { holders freq-qos | grep "object=${1:-policy0}/max " | grep -v 'idle_limit=.*caller=?' | pick_or_none value winner; }

test_a_sysfs_cap_has_exactly_the_format() {
	start
	echo 1200000 > "${POLICY}0/scaling_max_freq"
	has "$(events freq_qos_user_setting)" \
		'^cid=0 type=2 value=1200000 caller=store_scaling_max_freq\+0x[0-9a-f]+/0x[0-9a-f]+$'
	echo 800000 > "${POLICY}2/scaling_min_freq"
	same "$(settings)" 'cid=1 type=1 value=800000 caller=store_scaling_min_freq'
}

test_loading_enables_no_event() {
	load
	same "$(cat "$EVENTS/enable") $(cat "$WC/probes")" '0 watch freq-qos'
}

test_the_vendor_hooks_are_used_where_the_kernel_has_them() {
	load
	if grep -q __tracepoint_android_vh_freq_qos_add_request /proc/kallsyms; then
		has "$(stat_of freq-qos hook)" tracepoint
		refused EPERM 'never be let go' \
			":$(sed -n 's/.* __tracepoint_\(android_rvh_.*\)/\1/p' /proc/kallsyms | head -n 1)"
	else
		lacks "$(stat_of freq-qos hook)" tracepoint
	fi
}

test_the_thermal_cap_wins_over_a_later_writer() {
	local cooling=/sys/class/thermal/cooling_device0/cur_state

	[ "$ARCH" = arm64 ] || skip 'only the arm64 guest has a cooling device'
	start
	echo 4 > $cooling
	echo 1200000 > "${POLICY}0/scaling_max_freq"
	has "$(settings)" '^cid=0 type=2 value=400000 caller=cpufreq_set_cur_state$'
	same "$(caps)" '1200000 0 store_scaling_max_freq, 400000 1 cpufreq_set_cur_state'
	echo 0 > $cooling
	same "$(caps)" '1200000 1 store_scaling_max_freq, 2000000 0 cpufreq_set_cur_state'
}

test_each_add_and_update_is_one_event_and_a_remove_is_none() {
	start
	run cap 0 1600000 2
	run update 0 1600000
	run update 0 -1
	run remove 0
	same "$(settings)" "$(printf '%s\n' 'cid=1 type=2 value=1600000 caller=wc_cap' \
		'cid=1 type=2 value=1600000 caller=wc_update' 'cid=1 type=2 value=-1 caller=wc_update')"
}

test_a_request_that_the_kernel_refuses_is_no_event_and_no_hold() {
	start
	run cap 0 800000 0
	settings > /dev/null
	run update 0 -5
	if grep -q '^-5 ' /sys/module/wc_holds/parameters/caps; then
		skip 'this kernel takes negative frequencies'
	fi
	run cap 1 -5 0
	prints_nothing settings
	same "$(caps)" '800000 1 wc_cap'
}

test_a_device_request_is_one_event_with_its_own_caller() {
	start
	have_hook ftrace || need_hook kprobe
	run device_cap 0 300000
	run device_update 0 200000
	run device_latency 1 10
	run device_update 1 20
	same "$(settings)" "$(printf '%s\n' 'cid=-1 type=2 value=300000 caller=wc_device_cap' \
		'cid=-1 type=2 value=200000 caller=wc_device_update')"
	same "$(caps wc_device)" '200000 1 wc_device_update'
	run device_remove 0
	same "$(caps wc_device)" none
}

test_the_holds_on_a_device_go_when_it_does() {
	start
	run device_cap 0 300000
	same "$(caps wc_device)" '300000 1 wc_device_cap'
	rmmod wc_holds
	same "$(caps wc_device)" none
}

test_a_policy_that_appears_later_is_watched() {
	[ "$ARCH" = x86 ] || skip 'the policies here are the stock driver'"'"'s'
	load
	enable_event freq_qos_user_setting
	fixture wc_cpufreq
	lacks "$(settings)" 'cid=-1'
	echo 800000 > "${POLICY}2/scaling_max_freq"
	same "$(settings)" 'cid=1 type=2 value=800000 caller=store_scaling_max_freq'
	has "$(holders freq-qos)" 'object=policy2/max value=800000 winner=1 .* cpus=2-3 '
	rmmod wc_cpufreq
	prints_nothing holders freq-qos
}

test_when_the_winner_relaxes_the_next_takes_over() {
	start
	run cap 0 800000 0
	echo 1600000 > "${POLICY}0/scaling_max_freq"
	same "$(caps)" '1600000 0 store_scaling_max_freq, 800000 1 wc_cap'
	eventually reads "${POLICY}0/scaling_max_freq" 800000
	sleep 1
	run update 0 -1
	same "$(caps)" '-1 0 wc_update, 1600000 1 store_scaling_max_freq'
	eventually reads "${POLICY}0/scaling_max_freq" 1600000
	holders freq-qos | grep 'policy0/max .*winner=1' > winner
	between $(($(field age_ns < winner) - $(field winning_ns < winner))) 1000000000 99000000000
	totals freq-qos | grep wc_cap > cap
	between "$(field winning_ns < cap)" 1000000000 "$(field held_ns < cap)"
}

test_the_greatest_boost_wins_and_ties_all_win() {
	start
	run boost 0 800000 0
	run boost 1 1200000 0
	echo 1200000 > "${POLICY}0/scaling_min_freq"
	same "$(holders freq-qos | grep policy0/min | pick value winner effective)" \
		'1200000 1 1200000 store_scaling_min_freq, 1200000 1 1200000 wc_boost, 800000 0 1200000 wc_boost'
}

test_an_update_to_the_same_value_keeps_the_holder() {
	start
	as_task holder cap 0 800000 0
	run update 0 800000
	same "$(holders freq-qos | grep value=800000 | pick task)" 'holder wc_cap'
	same "$(totals freq-qos | pick holds unchanged)" '0 1 wc_update, 1 0 wc_cap'
}

# VARIABLE[MODULE] as the owner, as far as this kernel can name it.
variable() { if kconfig KALLSYMS_ALL; then echo "$1[wc_holds]"; else echo '[wc_holds]'; fi; }

test_requests_from_before_loading_have_owners() {
	need_policies
	reset_policies
	fixture wc_holds
	run cap 0 800000 0
	echo 1600000 > "${POLICY}0/scaling_max_freq"
	run device_cap 0 300000
	load
	run cap 1 1200000 0
	holders freq-qos | grep policy0/max | grep -v idle_limit > caps
	same "$(pick value winner owner unexplained < caps)" \
		"1200000 0 - - wc_cap, 1600000 0 scaling_max_freq - ?, 800000 1 $(variable requests) - ?"
	same "$(holders freq-qos | grep wc_device | pick value winner owner)" "300000 1 $(variable device_requests) ?"
	run remove 0
	has "$(caps)" '1200000 1 wc_cap'
	same "$(totals freq-qos | pick stray winning_ns | grep -o '1 0 wc_remove')" '1 0 wc_remove'
}

test_a_cap_at_the_top_frequency_does_not_win() {
	start
	run cap 0 800000 0
	run update 0 2000000
	sleep 1
	same "$(holders freq-qos | grep wc_update | pick winner effective idle_limit)" '0 -1 hardware wc_update'
	same "$(totals freq-qos | grep wc_update | field winning_ns)" 0
	between "$(totals freq-qos | grep wc_cap | field winning_ns)" 1 9000000000
}

boosts() { holders freq-qos | grep 'policy0/min.*wc_boost' | pick value winner idle_limit; }

test_a_minimum_wins_only_between_the_lowest_frequency_and_the_maximum() {
	local won

	start
	run boost 0 400000 0
	run boost 1 1600000 0
	same "$(boosts)" '1600000 1 - wc_boost, 400000 0 hardware wc_boost'
	enable_event hold
	run cap 2 1200000 0
	same "$(boosts)" '1600000 0 maximum wc_boost, 400000 0 hardware wc_boost'
	has "$(events hold)" 'object=policy0/min id=0 action=effect .* effective=-1 caller=wc_cap'
	won=$(totals freq-qos | grep wc_boost | total winning_ns)
	usleep 200000
	same "$(totals freq-qos | grep wc_boost | total winning_ns)" "$won"
	run remove 2
	same "$(boosts)" '1600000 1 - wc_boost, 400000 0 hardware wc_boost'
}

test_a_tie_wins_for_as_long_as_it_has_stood() {
	start
	run cap 0 800000 0
	sleep 1
	run cap 1 1200000 0
	run update 1 800000
	run remove 0
	sleep 1
	run remove 1
	totals freq-qos > spent
	same "$(grep wc_update spent | field winning_ns)" "$(grep wc_update spent | field held_ns)"
	between "$(grep wc_cap spent | field winning_ns)" 1000000000 "$(grep wc_cap spent | field longest_ns)"
}

test_the_strictest_two_of_a_thousand_win() {
	start
	run crowd
	holders freq-qos | grep wc_crowder > crowd
	same "$(wc -l < crowd): $(grep winner=1 crowd | pick value)" '1000: 1000000 wc_crowder, 1000000 wc_crowder'
}

test_a_drivers_own_cap_is_unexplained() {
	[ "$ARCH" = x86 ] || skip 'the policies here are the stock driver'"'"'s'
	insmod /modules/wc_cpufreq.ko clamp_khz=1200000
	reset_policies
	fixture wc_holds
	load
	run cap 0 1600000 0
	eventually reads "${POLICY}0/scaling_max_freq" 1200000
	same "$(holders freq-qos | grep policy0/max | grep -v idle_limit | pick value winner unexplained)" \
		'1200000 1 1 ?, 1600000 0 - wc_cap'
	# Rounding a request down to a frequency that the CPU has is no cap of the driver's.
	run update 0 1000000
	eventually grep -qxE '800000|1000000' "${POLICY}0/scaling_max_freq"
	same "$(caps)" '1000000 1 wc_update'
}

test_a_holder_whose_process_has_exited_is_marked() {
	start
	run cap 0 800000 0
	as_task gone cap 1 1200000 0
	same "$(holders freq-qos | grep wc_cap | pick value exited)" '1200000 1 wc_cap, 800000 - wc_cap'
}

test_hold_events_tell_the_whole_story() {
	start
	echo 2147483647 > "${POLICY}0/scaling_max_freq"
	enable_event hold
	run cap 0 800000 0
	run update 0 1200000
	run update 0 1200000
	run remove 0
	events hold | bare > story
	same "$(field id < story | uniq | wc -l)" 1
	same "$(sed -E 's/ id=[0-9]+//; s/watch=freq-qos object=policy0.max //' story | head -n 3)" \
		"$(printf '%s\n' 'action=acquire old=-1 new=800000 effective=800000 caller=wc_cap' \
			'action=update old=800000 new=1200000 effective=1200000 caller=wc_update' \
			'action=same old=1200000 new=1200000 effective=1200000 caller=wc_update')"
	has "$(tail -n 1 story)" 'action=release old=1200000 new=-1 effective=-1 caller=wc_remove'
}

test_thousands_of_random_changes_end_with_the_kernels_own_winner() {
	local cpu

	start
	for cpu in $(cpus | head -n 4); do on_cpu "$cpu" random "$cpu" 7 1500 & done
	wait
	same "$(holders freq-qos | grep 'policy0/max.*\[wc_holds' | pick value winner)" \
		"$(sed 's/^\([^ ]*\) \(.\) /value=\1 winner=\2 caller=/' \
			/sys/module/wc_holds/parameters/caps | pick value winner)"
	lacks "$(holders freq-qos)" 'policy0.max .*winner=1.*unexplained'
	same "$(stat_of freq-qos exact)" 1
}

test_the_report_sums_up_the_pipe() {
	start
	echo 1200000 > "${POLICY}0/scaling_max_freq"
	echo 800000 > "${POLICY}0/scaling_max_freq"
	run cap 0 400000 0
	timeout 2 cat "$TRACEFS/trace_pipe" > trace.txt || true
	whocalled report trace.txt > report.txt
	has "$(cat report.txt)" '^ *2 .*store_scaling_max_freq.*800 MHz'
	has "$(cat report.txt)" '^ *1 .*wc_cap.*400 MHz'
}

test_a_policy_whose_cpus_are_offline_at_loading_is_listed() {
	local cpu

	kconfig HOTPLUG_CPU || skip 'this kernel has no CPU hotplug'
	need_policies
	reset_policies
	echo 800000 > "${POLICY}2/scaling_max_freq"
	for cpu in 2 3; do echo 0 > /sys/devices/system/cpu/cpu$cpu/online; done
	load
	for cpu in 2 3; do echo 1 > /sys/devices/system/cpu/cpu$cpu/online; done
	same "$(holders freq-qos | grep 'object=policy2/max .*winner=1' | pick value owner)" \
		'800000 scaling_max_freq ?'
}

winners() { grep 'object=policy0/max .* winner=1 ' "$WC/holders" | pick value; }

# The crowd caps CPU 0 at 1,000,000 kHz and just above, with two requests of each value.
test_the_next_winner_is_found_among_a_crowd() {
	start
	run cap 0 400000 0
	run crowd
	run cap 1 800000 0
	run remove 0
	same "$(winners)" '800000 wc_cap'
	run remove 1
	same "$(winners)" '1000000 wc_crowder, 1000000 wc_crowder'
}
