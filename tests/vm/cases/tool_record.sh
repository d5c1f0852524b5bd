# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# whocalled record. The static tool reads the files back, and so does trace-cmd where it can run.

instances() { (cd "$TRACEFS/instances" && echo *); }
settings() { (cd "$TRACEFS" && cat trace_options trace_clock tracing_on buffer_size_kb set_event); }

test_a_recording_has_only_its_own_events_and_touches_no_setting() {
	local before

	start_calls
	probe wc_target name=theirs emit
	enable_event call
	echo stacktrace > "$TRACEFS/trace_options"
	trap 'echo nostacktrace > "$TRACEFS/trace_options"' EXIT
	before=$(settings)
	whocalled record wc_target --value arg1:s32 --stack -o trace.dat -- sh -c \
		"printf maker > /proc/self/comm; taskset 1 sh -c '$(script 'chain 100 1')'; taskset 2 sh -c '$(script 'chain 100 2')'; $(script 'null 5')" 2> said
	same "$(recorded said) $(lost said) $(instances)" '201 0 *'
	same "$(settings)" "$before"
	same "$(grep -c probe=theirs "$TRACEFS/trace")" 201
	whocalled report -f snapshot trace.dat > out
	same "$(grep ' count=' out | pick probe count sum)" \
		'wc_target 1 5 wc_with_null, wc_target 100 100 wc_inner, wc_target 100 200 wc_inner'
	same "$(field module < out | grep -xE 'vmlinux|wc_calls' | xargs)" 'vmlinux wc_calls'
	[ -e /host/usr/bin/env ] || return 0

	host trace-cmd report -N trace.dat > text 2> said
	prints_nothing cat said
	same "$(grep -c ': call: *probe=wc_target value=[12] caller=wc_inner' text) $(grep -c ': call:' text)" '200 201'
	has "$(cat text)" '^ *maker-[0-9]+ .* value=5 caller=wc_with_null'
}

test_ctrl_c_keeps_the_file_and_a_kill_is_swept_up() {
	local living

	start_calls
	mkdir "$TRACEFS/instances/whocalled-mine"
	echo old > killed.dat
	whocalled record wc_target -o living.dat 2> said &
	living=$!
	whocalled record wc_target -o killed.dat &
	eventually recorders_are 2
	run chain 3
	kill -KILL $!
	wait $! || true
	eventually lines_are 1
	same "$(instances | wc -w)" 3
	whocalled stat wc_target -- true > /dev/null
	same "$(instances | wc -w)" 2
	run chain 4
	kill -INT $living
	wait $living
	same "$(recorded said) $(instances)" '7 whocalled-mine'
	fails 1 'cannot run nosuch' whocalled record wc_target -o killed.dat -- nosuch
	same "$(cat killed.dat) $(instances)" 'old whocalled-mine'
}

test_losses_are_counted_and_a_full_disk_leaves_a_file_that_reads() {
	start_calls
	whocalled record wc_target -b 8 -o lossy.dat -- \
		sh -c "kill -STOP \$PPID; $(script 'chain 3000') kill -CONT \$PPID" 2> said
	between "$(lost said)" 2000 2999
	same "$(($(recorded said) + $(lost said)))" 3000
	has "$(whocalled report lossy.dat)" "^$(lost said) events lost"
	if [ -e /host/usr/bin/env ]; then
		host trace-cmd convert --file-version 7 -i lossy.dat -o new.dat > /dev/null 2>&1
		has "$(host whocalled report new.dat)" "^$(lost said) events lost"
	fi

	mkdir small
	mount -t tmpfs -o size=96k small small
	trap 'umount small' EXIT
	echo old > small/trace.dat
	fails 1 'cut short: No space left' whocalled record wc_target -o small/trace.dat -- \
		sh -c "for cpu in 2 1 4; do taskset \$cpu sh -c '$(script 'chain 600')'; done"
	same "$(cat small/trace.dat)" old
	between "$(recorded failed)" 300 1799

	cp "$(sed -n 's/.* events in \([^ ]*\) .*/\1/p' failed)" cut.dat
	whocalled report cut.dat > out
	has "$(cat out)" "^wc_target: $(recorded failed) calls"
	has "$(cat out)" '^at least 1 event lost, 0 lines unread'
}

test_hold_events_are_recorded_too() {
	need_functions
	fixture wc_holds
	whocalled record -w wakeup,cpu-latency -- \
		sh -c "$(script 'latency_add 0 100' 'latency_add 1 20' 'stay_awake 0' 'relax 0')" 2> said
	between "$(recorded said)" 4 40
	prints_nothing cat "$WC/probes"
	whocalled report -f snapshot trace.dat > out
	same "$(grep 'object=.*caller=wc_' out | pick value winner)" '100 0 wc_latency_add, 20 1 wc_latency_add'
}

# held_ms CALLER < SNAPSHOT
held_ms() { echo $(($(grep " holds=.*caller=$1" | total held_ns) / 1000000)); }

test_a_recording_is_whole_at_both_ends() {
	local input

	need_functions
	need_policies
	fixture wc_holds
	probe watch freq-qos stack
	as_task thermal cap 0 800000 0
	whocalled record -w freq-qos -- sh -c "$(script 'cap 1 400000 0') sleep 2" 2> said
	has "$(cat said)" 'it begins with the [0-9]+ holds? of that moment'
	set -- trace.dat
	if [ -e /host/usr/bin/env ]; then
		host trace-cmd report -N trace.dat > text
		host trace-cmd convert --file-version 7 -i trace.dat -o new.dat > /dev/null 2>&1
		host whocalled report -f snapshot new.dat > converted
		set -- trace.dat text converted
	fi
	for input; do
		whocalled report -f snapshot "$input" > out
		same "$(grep 'object=.*caller=wc_cap' out | pick value winner id pid)" \
			"$(holders freq-qos | grep caller=wc_cap | pick value winner id pid)"
		has "$(grep 'value=800000' out | stacks)" ';wc_cap;.*;vfs_write;'
		between "$(held_ms wc_cap < out)" 4000 20000
	done
}

test_a_recording_of_a_steady_cap_has_its_holder() {
	need_functions
	need_policies
	fixture wc_holds
	probe watch freq-qos
	run cap 0 800000 0
	whocalled record -w freq-qos -d 1 2> said
	same "$(recorded said)" 0
	whocalled report -f snapshot trace.dat > out
	between "$(held_ms wc_cap < out)" 1000 5000
}

test_a_recording_that_starts_among_changes_ends_with_the_modules_holders() {
	local i

	need_functions
	fixture wc_holds
	probe watch cpu-latency
	for i in 1 2 3; do
		rm -f enough quiet
		(
			while [ ! -e enough ]; do
				run latency_add 0 100
				run latency_remove 0
			done
			run latency_add "$i" "${i}0"
			: > quiet
		) &
		whocalled record -w cpu-latency -- sh -c ': > enough; until [ -e quiet ]; do usleep 20000; done' 2> said
		same "$(whocalled report -f snapshot trace.dat | grep ' object=' | pick value winner id)" \
			"$(holders cpu-latency | pick value winner id)"
	done
}

test_a_recording_names_its_own_watch_without_the_tag() {
	need_functions
	fixture wc_holds
	whocalled record -w memory -- sh -c "$(script 'leak 4 200')" 2> said
	whocalled report -f snapshot trace.dat > out
	same "$(grep -c '^watch=memory object=.*wc_leaker' out)" 4
}

# activity PID...: how often each has left a CPU, and the time that it has run.
activity() {
	local pid

	for pid; do grep ctxt_switches "/proc/$pid/status"; cut -d ' ' -f 14,15 "/proc/$pid/stat"; done
}

stay_asleep() {
	local before

	before=$(activity "$@")
	sleep 2
	[ "$(activity "$@")" = "$before" ]
}

test_an_idle_recorder_never_wakes_and_an_event_wakes_it() {
	local calls holds

	fixture wc_holds
	start_calls
	whocalled record wc_target cpu-latency --value arg1:s32 --stop-on 'probe == wc_target && value == 9' -o calls.dat 2> calls &
	calls=$!
	whocalled record cpu-latency --stop-on 'new == 77' -o holds.dat 2> holds &
	holds=$!
	eventually recorders_are 1
	eventually test -e holds.dat
	run chain 2 1
	whocalled stat wc_target -- true > /dev/null
	eventually stay_asleep $calls $holds
	run chain 1 9
	wait $calls
	FIXTURE=wc_holds run latency_add 0 77
	wait $holds
	same "$(recorded calls) $(recorded holds)" '3 1'
}

test_each_event_has_the_name_that_its_task_had_then() {
	fixture wc_holds
	start_calls
	# 200 tasks of their own names are more than the kernel remembers.
	whocalled record wc_target cpu-latency -- sh -c "
		printf 'a b' > /proc/self/comm; $(script 'chain 2') printf next > /proc/self/comm; $(script 'chain 3')
		printf 'a b' > /proc/self/comm; $(script 'chain 4')
		kill -STOP \$PPID
		(printf holder > /proc/self/comm; $(FIXTURE=wc_holds script 'latency_add 0 55'))
		for i in \$(seq 200); do (printf brief\$i > /proc/self/comm; $(script 'chain 1')); done
		kill -CONT \$PPID" 2> said
	whocalled report --by +task -f snapshot trace.dat > out
	same "$(grep ' count=' out | grep -v task=brief | pick count task)" '3 next wc_inner, 6 a\x20b wc_inner'
	same "$(grep -c ' count=1 .*task=brief' out)" 200
	same "$(grep ' value=55 ' out | field task)" holder
}
