# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The blocked watch: who sleeps, and where.

is_waiting() { holders blocked | grep -q wc_waiter; }

test_blocked_names_the_sleeper_and_not_the_scheduler() {
	start_watch blocked comm=sleep* stack
	as_task sleepy sleep 300
	as_task sleepy sleep 500
	as_task other sleep 100
	totals blocked | grep caller=wc_ > slept
	same "$(pick holds < slept)" '2 wc_sleeper'
	between "$(field held_ns < slept)" 700000000 9000000000
	between "$(field longest_ns < slept)" 400000000 "$(($(field held_ns < slept) - 200000000))"
	as_task sleepless wait &
	eventually is_waiting
	has "$(holders blocked | grep wc_waiter)" "object=sleepless-[0-9]+ .* stack=__schedule"
	run wake
	wait
	same "$(holders blocked | grep wc_waiter | pick_or_none)" none
}

# row_of PID: its one row.
row_of() { holders blocked | grep " pid=$1 "; }
is_in_state() { grep -q "^State:.$2" "/proc/$1/status"; }
is_napping() { grep -q '(sleep) S' "/proc/$1/stat"; }
place_of() { row_of "$1" | sed -E 's/.* caller=//; s/ stack=__schedule[^;]*;/ /'; }

# waiter NAME: starts a task that waits in the fixture, and returns once it does. Its pid is $!.
waiter() {
	sh -c "printf $1 > /proc/self/comm; echo wait > /sys/module/wc_holds/parameters/run" &
	eventually is_in_state $! D
}

test_a_task_that_slept_before_the_watch_is_where_the_hook_would_put_it() {
	local older napper age

	fixture wc_holds
	load
	waiter older
	older=$!
	sleep 99 &
	napper=$!
	eventually is_napping $napper
	probe watch blocked stack
	waiter newer
	same "$(row_of $older | pick object older idle)" "older-$older 1 - wc_waiter"
	same "$(row_of $! | pick object older idle)" "newer-$! - - wc_waiter"
	same "$(place_of $older)" "$(place_of $!)"
	age=$(stat_of blocked age_ns)
	between "$(row_of $older | field age_ns)" "$age" "$(stat_of blocked age_ns)"
	sleep 99 &
	eventually is_napping $!
	same "$(place_of $napper)" "$(place_of $!)"
	holders blocked > rows
	file_lacks rows '[=;]\?'
	run wake
	run wake
	wait $older
	same "$(totals blocked | grep caller=wc_waiter | total holds) $(row_of $older | pick_or_none)" '2 none'
}

test_older_sleepers_go_through_the_filters_and_skip() {
	local chosen

	fixture wc_holds
	load
	waiter other
	move_to 1
	waiter chosen
	chosen=$!
	move_to 0
	for filter in comm=chose* "pid=$chosen" 'comm=chosen cpu=1'; do
		probe watch blocked "$filter"
		same "$(holders blocked | pick task)" 'chosen wc_waiter'
		probe -blocked
	done
	probe watch blocked comm=chosen cpu=2
	prints_nothing holders blocked
	probe -blocked
	probe watch blocked comm=chosen skip=wc_waiter,run_command
	same "$(holders blocked | pick task)" 'chosen set_run'
}

test_idle_kernel_threads_are_marked() {
	start_watch blocked
	same "$(holders blocked | grep ' pid=2 ' | pick idle)" '1 kthreadd'
	has "$(holders blocked | grep caller=worker_thread)" 'older=1 idle=1'
	same "$(holders blocked | grep -E 'caller=(worker_thread|smpboot_thread_fn)' | grep -v idle=1 | pick_or_none)" none
	lacks "$(row_of 1)" idle=
}

# One task of each kind from before the watch, and one from after.
test_stopped_tasks_sleep_and_preempted_or_dead_ones_do_not() {
	local spinners='' stopped='' pid

	load
	move_to 0
	for when in before after; do
		taskset 2 sh -c 'while :; do :; done' &
		spinners="$spinners $!"
		sh -c 'kill -STOP $$' &
		stopped="$stopped $!"
		eventually is_in_state $! T
		sh -c "sleep 0.3 & echo \$! > $when; exec sleep 99" &
		eventually test -s $when
		eventually is_in_state "$(cat $when)" Z
		[ $when = after ] || probe watch blocked
	done
	for pid in $stopped; do has "$(row_of "$pid")" 'caller=(do_signal_stop|get_signal)'; done
	for pid in $spinners $(cat before after); do same "$(row_of "$pid" | pick_or_none)" none; done
	blocked_agrees_with_proc
}

test_a_frozen_task_sleeps_in_the_freezer() {
	kconfig CGROUP_FREEZER || skip 'this kernel has no cgroup freezer'
	load
	mkdir cgroup
	mount -t cgroup2 none cgroup
	mkdir cgroup/cold
	sh -c 'while :; do :; done' &
	echo $! > cgroup/cold/cgroup.procs
	echo 1 > cgroup/cold/cgroup.freeze
	eventually grep -q 'frozen 1' cgroup/cold/cgroup.events
	probe watch blocked
	row_of $! | pick_or_none older > frozen
	echo 0 > cgroup/cold/cgroup.freeze
	eventually is_in_state $! R
	usleep 200000
	row_of $! | pick_or_none > thawed
	kill $!
	wait
	rmdir cgroup/cold
	umount cgroup
	has "$(cat frozen) $(cat thawed)" '^1 (do_freezer_trap|get_signal) none$'
}
