# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# One probe, or one user, cannot spoil another's counts.

fill_tables() {
	probe 'kmem:kmem_cache_alloc name=hog stack by=task'
	for _ in $(seq 20); do
		mixed_work 4
		if [ "$(stat_of hog overflow)" -gt 0 ]; then return; fi
	done
	fail 'the tables never filled'
}

others_are_named() {
	fixture wc_calls
	probe watch cpu-latency
	fill_tables
	same "$(stat_of "$1" used)" "$(stat_of "$1" size)"
	probe 'wc_target name=p stack'
	run chain 3
	same "$(rows p | pick count) $(stat_of p overflow)" '3 wc_inner 0'
	has "$(rows p | stacks)" '^wc_target;wc_inner;wc_middle;wc_outer;chain;.*;vfs_write;'
	fixture wc_holds
	run latency_add 0 100
	same "$(holders cpu-latency | pick value) $(stat_of cpu-latency exact)" '100 wc_latency_add 1'
}

test_a_probe_that_fills_the_keys_starves_nobody() {
	load keys=64
	others_are_named keys
}

test_a_probe_that_fills_the_symbols_starves_nobody() {
	load symbols=16
	others_are_named symbols
}

test_many_greedy_probes_leave_a_watch_its_holder() {
	local i

	load keys=256
	fixture wc_calls
	probe watch cpu-latency
	for i in $(seq 20); do probe "wc_target name=p$i by=value value=arg1:s32"; done
	run chain 300 1 1
	between "$(stat_of p1 overflow)" 1 300
	between "$(stat_of p20 overflow)" 1 300
	fixture wc_holds
	run latency_add 0 100
	same "$(holders cpu-latency | pick value) $(stat_of cpu-latency exact)" '100 wc_latency_add 1'
}

test_a_watch_that_has_no_room_for_its_callers_is_not_exact() {
	load keys=16
	fixture wc_calls
	probe 'watch mine acquire=wc_target release=wc_inner key=arg1:s32 stack'
	same "$(stat_of mine exact)" 1
	run paths 64 6
	between "$(stat_of mine overflow)" 1 64
	same "$(stat_of mine exact)" 0
}

test_the_module_stays_while_a_writer_has_it_open() {
	load
	exec 4>> "$WC/probes"
	if rmmod whocalled 2> /dev/null; then fail 'it was unloaded under a writer'; fi
	echo 'vfs_read temp' >&4
	exec 4>&-
	rmmod whocalled
}

test_clear_spares_the_temp_probes_of_other_processes() {
	load
	fixture wc_calls
	exec 4>> "$WC/probes"
	echo 'wc_target name=mine temp' >&4
	probe 'wc_target name=shared'
	run chain 3
	sh -c "echo clear > $WC/callers"
	if sh -c "echo clear mine > $WC/callers" 2> /dev/null; then fail 'another process cleared it'; fi
	has "$(tail -n 1 "$WC/errors")" 'EPERM.*mine is a temp probe of another process'
	same "$(stat_of mine counted) $(stat_of shared counted)" '3 0'
	echo clear > "$WC/callers"
	same "$(stat_of mine counted)" 0
}

SWITCH=/sys/kernel/debug/kprobes/enabled

start_with_switch() {
	load
	need_hook kprobe
	[ -e $SWITCH ] || skip 'this kernel has no switch for kprobes'
	trap 'echo 1 > $SWITCH' EXIT
	fixture wc_calls_notrace
}

state_of() { echo "counted=$(stat_of "$1" counted) exact=$(stat_of "$1" exact) gaps=$(stat_of "$1" gaps)"; }

test_switching_kprobes_off_and_on_shows_as_a_gap() {
	start_with_switch
	probe 'wc_target name=p'
	echo 1 > $SWITCH
	run chain 2
	same "$(state_of p)" 'counted=2 exact=1 gaps=0'
	echo 0 > $SWITCH
	run chain 5
	echo 1 > $SWITCH
	run chain 1
	same "$(state_of p)" 'counted=3 exact=0 gaps=1'
	echo clear > "$WC/callers"
	same "$(state_of p)" 'counted=0 exact=1 gaps=0'
}

test_a_probe_that_starts_while_kprobes_are_off_has_a_gap() {
	start_with_switch
	echo 0 > $SWITCH
	probe 'wc_target name=p'
	probe 'wc_inner name=cleared'
	echo clear cleared > "$WC/callers"
	echo 1 > $SWITCH
	probe 'wc_middle name=later'
	run chain 1
	same "$(state_of p), $(state_of cleared), $(state_of later)" \
		'counted=1 exact=0 gaps=1, counted=1 exact=0 gaps=1, counted=1 exact=1 gaps=0'
}

test_the_switch_shows_in_a_watch_and_in_stat() {
	start_with_switch
	need_watch clk
	probe watch clk
	whocalled stat wc_target -- sh -c "echo 0 > $SWITCH; $(script 'chain 5') echo 1 > $SWITCH" > out
	has "$(cat out)" 'switched off'
	same "$(stat_of clk exact) $(stat_of clk gaps)" '0 1'
}

test_children_are_followed_at_any_process_id_in_little_memory() {
	local last=/proc/sys/kernel/ns_last_pid limit self before pid i

	[ -e $last ] || skip 'this kernel does not let us choose a process id'
	load
	fixture wc_calls
	limit=$(cat /proc/sys/kernel/pid_max)
	echo 4194304 > /proc/sys/kernel/pid_max
	read -r self _ < /proc/self/stat
	probe "wc_target name=p pid=$self children"
	for pid in 32766 65535 100000 2000000 3000000 4194290; do
		echo $pid > $last
		(run chain 1)
		(run chain 1)
		usleep 100000
	done
	echo 2000 > $last
	echo "$limit" > /proc/sys/kernel/pid_max
	same "$(state_of p)" 'counted=12 exact=1 gaps=0'

	before=$(used_kb)
	for i in $(seq 20); do probe "wc_target name=p$i pid=$self children"; done
	between $(($(used_kb) - before)) -2000 2000
}

OWN='watch mine acquire=wc_open release=wc_close key=arg1:s32 release_key=arg2:s32'

test_a_deeper_stack_keeps_the_holders_of_a_watch() {
	load probes=-freq-qos
	fixture wc_holds
	probe "$OWN"
	run open 1
	probe "$OWN stack=2"
	run open 2
	probe "${OWN% *} stack ${OWN##* }"
	probe "$OWN stack=3"
	run open 3
	same "$(cat "$WC/probes")" "$OWN stack"
	same "$(holders mine | pick object)" '1 wc_opener, 2 wc_opener, 3 wc_opener'
	same "$(holders mine | grep -c stack=)" 2
	same "$(holders mine | grep 'object=2 ' | stacks)" 'wc_open;wc_opener'
	has "$(holders mine | grep 'object=3 ' | stacks)" '^wc_open;wc_opener;.*;vfs_write;'
	refused EEXIST 'is taken' "$OWN stack size=99"
}

test_a_stack_is_whole_while_its_watch_is_deepened() {
	local depth

	load probes=-freq-qos
	fixture wc_calls
	probe 'watch mine acquire=wc_target release=wc_middle key=arg1:s32'
	(while [ ! -e enough ]; do run chain 200 1; done) &
	for depth in 3 4; do
		probe "watch mine acquire=wc_target release=wc_middle key=arg1:s32 stack=$depth"
		run chain 1 "$depth"
	done
	: > enough
	wait $!
	same "$(grep ' holds=[1-9].* stack=' "$WC/totals" | stacks | sort -u | xargs)" \
		'wc_target;wc_inner;wc_middle wc_target;wc_inner;wc_middle;wc_outer'
}

test_a_temp_watch_lasts_until_its_last_user_closes() {
	load probes=-freq-qos
	exec 4>> "$WC/probes" 5>> "$WC/probes"
	echo 'watch memory temp' >&4
	echo 'watch memory temp' >&4
	echo 'watch memory temp stack=4' >&5
	exec 4>&-
	same "$(cat "$WC/probes")" 'watch memory stack=4 temp'
	exec 5>&-
	prints_nothing cat "$WC/probes"
}

test_a_line_without_temp_makes_a_watch_permanent() {
	load probes=-freq-qos
	exec 4>> "$WC/probes"
	echo 'watch memory temp' >&4
	probe watch memory
	echo 'watch memory temp' >&4
	exec 4>&-
	same "$(cat "$WC/probes")" 'watch memory'
}

test_tagged_watches_of_one_kind_have_their_own_filters() {
	load probes=-freq-qos
	fixture wc_holds
	probe watch memory:a comm=first
	probe watch memory:b comm=second
	as_task first leak 3 100
	as_task second leak 5 100
	same "$(holders memory:a | grep -c wc_leaker) $(holders memory:b | grep -c wc_leaker)" '3 5'
	refused EINVAL 'takes no tag' watch wakeup:a
}
