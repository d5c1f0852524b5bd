# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The watches other than freq-qos and memory, held against the kernel's own answers.

start() {
	fixture wc_holds
	load
	need_watch "$1"
	probe watch "$@"
}

latency() { od -A n -t d4 -N 4 /dev/cpu_dma_latency | tr -d ' '; }

test_cpu_latency_knows_drivers_and_the_devices_users() {
	start cpu-latency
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
	same "$(holders cpu-latency | pick value winner)" '50 1 ?, 70 0 wc_latency_add'
	run latency_update 0 90
	same "$(holders cpu-latency | pick value winner)" '70 1 wc_latency_add, 90 0 wc_latency_update'
}

awake() { holders wakeup | grep object=wc | pick_or_none object; }
kernel_awake() { awk '$1 == "wc_source" { print ($6 > 0) }' /sys/kernel/debug/wakeup_sources; }

test_wakeup_counts_the_calls_that_changed_nothing() {
	start wakeup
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
	start wakeup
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

usage() { cat /sys/module/wc_holds/parameters/usage; }
balances() { holders runtime-pm | grep object=wc_device | pick_or_none value gets puts effective; }

test_runtime_pm_shows_balances_beside_the_real_count() {
	start runtime-pm
	run get
	run get
	run get_too
	run put
	run get_unseen
	same "$(usage): $(balances)" '3: -1 0 1 3 wc_put, 1 - - 3 ?, 1 1 0 3 wc_get_too, 2 2 0 3 wc_get'
	has "$(holders runtime-pm)" 'paired=0 caller=wc_get'
	run put_unseen
	run put
	run put
	same "$(usage): $(balances)" '0: none'
}

test_a_failed_resume_holds_only_if_the_kernel_says_so() {
	start runtime-pm
	run fail_resume
	run get_checked
	same "$(usage): $(balances)" '0: none'
	run get
	same "$(usage): $(balances)" '1: 1 1 0 1 wc_get'
}

test_a_conditional_get_holds_only_if_it_succeeds() {
	start runtime-pm
	need_hook kretprobe
	run get_if_in_use
	run get
	run get_if_in_use
	same "$(usage): $(balances)" '2: 1 1 0 2 wc_get, 1 1 0 2 wc_get_if_in_use'
}

# enables WATCH COMMAND OBJECT COUNT-FUNCTION COUNT: the last matches it for three enables on two handles.
enables() {
	watch=$1 on=$2_on off=$2_off object=$3 count=$4

	held() { echo "$($count): $(holders "$watch" | grep "object=$object " | pick_or_none value paired)"; }
	start "$watch"
	run fail_enable 1
	run "$on" 0
	same "$(held)" '0: none'
	run fail_enable 0
	run "$on" 0
	run "$on" 0
	run "${on}_too" 1
	has "$(held)" "^$5: 1 - wc_${on}_too, 2 - wc_$on\$"
	run "$off" 1
	run "$off" 0
	same "$(held)" "1: 1 - wc_$on"
	run "${on}_too" 0
	run "$off" 0
	same "$(held)" "1: -1 0 wc_$off, 1 0 wc_$on, 1 0 wc_${on}_too"
	run "$off" 0
	same "$(held)" '0: none'
}

clock_count() { awk '$1 == "wc_clock" { print $2 }' /sys/kernel/debug/clk/clk_summary; }
test_clk_pairs_by_handle_and_does_not_guess() { enables clk clk wc_clock clock_count 3; }

# The kernel counts the handles that have it enabled, or in older versions the enables.
supply_count() { cat /sys/devices/platform/wc_device/regulator/*/num_users; }

test_regulator_pairs_by_handle_and_does_not_guess() {
	enables regulator supply wc_supply supply_count '[23]'
	run supply_on 0
	run supply_on 0
	run supply_off_now 0
	same "$(held)" '1: 1 - wc_supply_on'
}

test_a_disable_with_no_enable_is_counted() {
	fixture wc_holds
	load
	need_watch clk
	run clk_on 0
	probe watch clk
	run clk_off 0
	same "$(totals clk | grep caller=wc_ | pick holds stray)" '0 1 wc_clk_off'
}

is_in() { grep -q "^cpu=$1 .*$2" "$WC/running"; }

test_running_shows_each_cpu() {
	load
	fixture wc_calls
	move_to 0
	on_cpu 1 spin 60 &
	taskset 4 sh -c 'while :; do :; done' &
	eventually is_in 1 'task=sh pid=[0-9]* state=kernel stack=wc_spinner+.*vfs_write'
	eventually is_in 2 "pid=$! state=user\$"
	eventually is_in 3 'state=idle$'
	eventually is_in 0 'task=grep .*state=kernel stack=.*vfs_read'
	kill $!
	run stop
	wait
	# The reader itself can be held up, by anything that waits for every CPU.
	for _ in 1 2 3; do
		on_cpu 1 deaf 8 &
		sleep 2
		cat "$WC/running" >> seen
		run stop
		wait
		if grep -q unreachable seen; then break; fi
	done
	has "$(cat seen)" '^cpu=1 state=unreachable$'
	eventually is_in 1 'state=idle$'
}
