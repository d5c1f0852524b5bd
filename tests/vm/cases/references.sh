# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The watches on reference counts, held against the kernel's own: runtime-pm, clk and regulator.

usage() { cat /sys/module/wc_holds/parameters/usage; }

# shares WATCH OBJECT KEY...
shares() {
	local watch="$1" object="$2"

	shift 2
	holders "$watch" | grep "object=$object " | pick_or_none value "$@"
}

device() { echo "$(usage): $(shares runtime-pm wc_device "$@")"; }

test_what_was_held_before_watching_is_listed() {
	fixture wc_holds
	load probes=-freq-qos
	need_watch clk
	need_watch regulator
	run get
	run forbid
	run clk_on 0
	run supply_on 0
	probe watch runtime-pm
	probe watch clk
	probe watch regulator
	# The clock, being prepared, has a get on its device too.
	same "$(device effective owner unexplained)" '3: 1 3 power/control - ?, 2 3 - 1 ?'
	same "$(shares clk wc_clock unexplained)" '1 1 ?'
	same "$(shares regulator wc_supply owner)" '1 consumer:wc_supply ?'
	same "$(stat_of clk listed) $(stat_of regulator listed) $(stat_of runtime-pm listed)" '1 1 1'
	run clk_off 0
	same "$(shares clk wc_clock) $(totals clk | grep caller=wc_ | total stray)" 'none 2'
}

test_a_function_that_puts_what_it_gets_does_not_hide_a_leak() {
	start_watch runtime-pm
	run leaky_io
	run good_io 10
	same "$(device netted)" '1: 1 function wc_leaky_io'
}

# in_process NAME COMMAND: has a process that stays run COMMAND, and then any that "tell" gives it.
in_process() {
	mkfifo "$1"
	(printf %s "$1" > /proc/self/comm; while read -r command <&3; do run "$command"; : > "$1.done"; done) 3<> "$1" &
	tell "$@"
}

tell() {
	rm -f "$1.done"
	echo "$2" > "$1"
	eventually test -e "$1.done"
}

test_a_put_undoes_its_own_processs_get() {
	start_watch runtime-pm
	in_process first get
	in_process second get
	tell first put
	same "$(device task netted)" '1: 1 second process wc_get'
}

test_a_put_that_may_be_anyones_leaves_only_what_they_share() {
	start_watch runtime-pm
	as_task one get
	as_task two get
	as_task three get_too
	enable_event hold
	run put
	has "$(holders runtime-pm | grep wc_device)" 'value=2 .* netted=module caller=\? \[wc_holds\]$'
	same "$(device task unexplained)" '2: 2 - - ?'
	same "$(events hold | field action | xargs)" 'release release release merge'
	run put
	run put
	same "$(device)" '0: none'
}

test_gets_by_one_function_in_many_processes_keep_its_name() {
	start_watch runtime-pm
	for _ in $(count_to 3); do as_task many get; done
	run put
	same "$(device task)" '2: 2 - wc_get'
}

test_an_inline_get_is_unexplained_and_an_inline_put_may_be_anyones() {
	start_watch runtime-pm
	run get_unseen
	same "$(device unexplained)" '1: 1 1 ?'
	run get
	same "$(device unexplained)" '2: 1 - wc_get, 1 1 ?'
	run put_unseen
	same "$(device unexplained)" '1: 1 1 ?'
	run put
	same "$(device)" '0: none'
}

test_a_failed_resume_holds_only_if_the_kernel_says_so() {
	start_watch runtime-pm
	run fail_resume
	run get_checked
	run get
	same "$(device)" '1: 1 wc_get'
	run put
	run get_checked
	same "$(device)" '0: none'
}

test_a_conditional_get_holds_only_if_it_succeeds() {
	start_watch runtime-pm
	need_hook kretprobe
	run get_if_in_use
	run get
	run get_if_in_use
	same "$(device)" '2: 1 wc_get, 1 wc_get_if_in_use'
}

test_a_link_and_a_child_hold_only_while_they_are_active() {
	start_watch runtime-pm
	run relatives 1
	run leaky_io
	for _ in $(count_to 5); do
		run get_consumer
		run put_consumer
		run get_child
		run put_child
	done
	same "$(device)" '1: 1 wc_leaky_io'
	run get_consumer
	run get_child
	same "$(device effective owner)" '2: 1 3 - wc_leaky_io, 1 3 child:wc_child ?, 1 3 consumer:wc_consumer ?'
}

test_the_cores_inline_get_for_a_resuming_child_erases_no_holder() {
	start_watch runtime-pm
	run relatives 0
	# Hooks check the count only when no other task has called for a second.
	sleep 2
	run leaky_io
	run get_child
	run put_child
	same "$(device)" '1: 1 wc_leaky_io'
}

test_a_put_in_the_process_of_its_get_leaves_what_was_held_before() {
	fixture wc_holds
	run get
	load
	need_watch runtime-pm
	probe watch runtime-pm
	run good_io 3
	same "$(device unexplained) $(totals runtime-pm | grep caller=wc_ | total stray)" '1: 1 1 ? 0'
	as_task other leaky_io
	run good_io 3
	same "$(device unexplained)" '2: 1 - wc_leaky_io, 1 1 ?'
}

test_forbidding_is_a_hold_that_only_allowing_ends() {
	start_watch runtime-pm
	run forbid
	run get
	run put
	same "$(device)" '1: 1 wc_forbid'
	run allow
	same "$(device)" '0: none'
}

test_gets_that_race_erase_no_holder() {
	start_watch runtime-pm
	run leaky_io
	on_cpu 1 good_io 20000 &
	on_cpu 2 good_io 20000 &
	wait
	same "$(device)" '1: 1 wc_leaky_io'
}

test_a_device_takes_its_holds_with_it() {
	start_watch runtime-pm
	run get
	rmmod wc_holds
	same "$(shares runtime-pm wc_device)" none
}

# enables WATCH COMMAND OBJECT COUNT-FUNCTION COUNT: the last matches it for three enables on two handles.
enables() {
	watch=$1 on=$2_on off=$2_off object=$3 count=$4

	held() { echo "$($count): $(shares "$watch" "$object")"; }
	start_watch "$watch"
	run fail_enable 1
	run "$on" 0
	same "$(held)" '0: none'
	run fail_enable 0
	run "$on" 0
	run "$on" 0
	run "${on}_too" 1
	has "$(held)" "^$5: 1 wc_${on}_too, 2 wc_$on\$"
	run "$off" 1
	run "$off" 0
	same "$(held)" "1: 1 wc_$on"
	run "${on}_too" 0
	run "$off" 0
	same "$(held)" '1: 1 ?'
	run "$off" 0
	same "$(held)" '0: none'
}

clock_count() { awk '$1 == "wc_clock" { print $2 }' /sys/kernel/debug/clk/clk_summary; }

test_clk_nets_by_handle_first() {
	enables clk clk wc_clock clock_count 3
	run clk_on 0
	run clk_off 1
	same "$(held)" '0: none'
}

test_a_prepared_clock_and_a_needed_parent_are_shown() {
	start_watch clk
	run clk_prepare 0
	same "$(shares clk wc_clock), $(shares clk wc_clock/prepared)" 'none, 1 wc_clk_prepare'
	run clk_unprepare 0
	run clk_child_on
	holders clk | grep -E 'object=wc_(clock|child) ' > held
	run clk_child_off
	same "$(pick object owner < held)" 'wc_child - wc_clk_child_on, wc_clock child:wc_child ?'
	lacks "$(cat /sys/kernel/debug/clk/clk_summary)" whocalled
}

# The kernel counts the handles that have it enabled, or in older versions the enables.
supply_count() { cat /sys/devices/platform/wc_device/regulator/*/num_users; }

test_regulator_nets_within_each_handle() {
	enables regulator supply wc_supply supply_count '[23]'
	run supply_on 0
	run supply_on 0
	run supply_off_now 0
	same "$(held)" '1: 1 wc_supply_on'
}

test_bulk_calls_are_their_callers() {
	start_watch regulator
	run fail_enable 1
	run bulk_on
	run fail_enable 0
	run bulk_on
	same "$(shares regulator wc_supply effective)" '1 2 wc_bulk_on, 1 2 wc_bulk_on'
	run supply_off 0
	run supply_on 0
	run bulk_off
	same "$(shares regulator wc_supply) $(totals regulator | total stray)" 'none 0'
}

test_regulators_of_one_name_are_told_apart() {
	start_watch regulator
	run twin
	run supply_on 0
	holders regulator | grep object=wc_supply > twins
	same "$(pick effective owner < twins)" '1 - wc_supply_on, 1 always-on ?'
	same "$(field instance < twins | sort | xargs)" "$(cd /sys/devices/platform/wc_device/regulator && echo *)"
}
