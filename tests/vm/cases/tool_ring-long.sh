# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The flight recorder's holders, held against the module's own; its losses; and its memory.

# kept WATCH < ROWS: what a row of holders says, but for its times.
kept() { grep "^watch=$1 object=" | grep -v ' value=-1 .*caller=?' | pick object value winner effective id pid owner; }

# A line for "sh -c" that fills a ring of 16K with calls.
FLOOD='echo chain 400 > /sys/module/wc_calls/parameters/run;'

start_both() {
	start_calls
	need_policies
	fixture wc_holds
}

test_the_holders_at_the_start_are_the_modules_after_changes_on_every_cpu() {
	local seed

	start_both
	probe watch freq-qos stack
	for seed in 1 2; do
		whocalled record freq-qos wc_target -a --ring 16K -b 8192 -- sh -c "
			for i in 0 1 2 3; do taskset \$((1 << i)) sh -c \"$(script "random \$i $seed 1500")\" & done; wait
			sleep 1; $FLOOD cat $WC/holders > module" 2> said
		same "$(lost said)" 0
		between "$(aged said)" 6000 7000
		whocalled report -f snapshot trace.dat > out
		same "$(kept freq-qos < out)" "$(kept freq-qos < module)"
		same "$(grep ' object=.*caller=wc_' out | stacks | sort)" "$(grep ' object=.*caller=wc_' module | stacks | sort)"
		same "$(grep -c ' object=.*caller=wc_' out)" "$(wc -l < /sys/module/wc_holds/parameters/caps)"
		# Every age is short of the module's by the same time, from its reading to the end.
		awk '/ object=.*caller=wc_/ { for (i = 1; i <= NF; i++) { split($i, f, "="); row[f[1]] = f[2] }
			age[row["id"]] += FILENAME == "out" ? row["age_ns"] : -row["age_ns"] }
			END { for (id in age) printf "%.0f\n", age[id] / 1e6 }' out module | sort -n > shifts
		between $(($(tail -n 1 shifts) - $(head -n 1 shifts))) 0 500
		rm trace.dat
	done
}

test_changes_inside_the_window_lead_from_its_start_to_the_modules_holders() {
	start_both
	whocalled record freq-qos --ring 16K -- sh -c "
		for i in 0 1 2 3; do taskset \$((1 << i)) sh -c \"$(script "random \$i 3 500")\" & done; wait
		cat $WC/holders > module" 2> said
	same "$(lost said)" 0
	same "$(whocalled report -f snapshot trace.dat | kept freq-qos)" "$(kept freq-qos < module)"
	has "$(whocalled report -f timeline trace.dat)" wc_update
	has "$(whocalled report -f html trace.dat)" wc_update
	host trace-cmd report -N trace.dat > text 2> complaints
	prints_nothing cat complaints
	same "$(grep -c ': hold:' text)" "$(recorded said)"
	same "$(whocalled report -f snapshot text | kept freq-qos)" "$(kept freq-qos < module)"
}

test_counts_and_memory_are_carried_to_the_start() {
	local watch

	start_both
	probe watch wakeup
	probe watch runtime-pm
	probe watch memory comm=leaker
	run get
	whocalled record wakeup runtime-pm memory wc_target -a --ring 16K -- sh -c "
		$(script 'stay_awake 0' 'stay_awake_too 1' 'relax 1' get get_too get put)
		(printf leaker > /proc/self/comm; $(script 'leak 7 100' 'tidy 3 64'))
		sleep 1; cat $WC/holders > module; $FLOOD" 2> said
	whocalled report -f snapshot trace.dat > out
	for watch in wakeup runtime-pm memory; do
		same "$(grep "^watch=$watch object=.*caller=wc_" out | pick object value id pid)" \
			"$(grep "^watch=$watch object=.*caller=wc_" module | pick object value id pid)"
	done
}

test_real_losses_are_counted_apart_from_what_aged_out() {
	start_calls
	whocalled record wc_target -b 64 --ring 16K -- \
		sh -c "kill -STOP \$PPID; $(script 'chain 6000') kill -CONT \$PPID" 2> said
	between "$(lost said)" 1 5999
	same "$(($(recorded said) + $(aged said) + $(lost said)))" 6000
	has "$(whocalled report trace.dat)" "^$(lost said) events lost"
}

test_a_release_that_was_lost_does_not_stay_among_the_holders() {
	start_both
	taskset 1 whocalled record freq-qos wc_target -b 8 --ring 16K -- sh -c "
		$(script 'cap 0 700000 0' 'cap 1 900000 0') sleep 1
		kill -STOP \$PPID; $(script 'remove 0') $FLOOD kill -CONT \$PPID; sleep 5
		for _ in \$(seq 20); do echo chain 20 > /sys/module/wc_calls/parameters/run; usleep 100000; done" 2> said
	between "$(lost said)" 1 800
	same "$(whocalled report -f snapshot trace.dat | grep ' object=.*caller=wc_' | pick value winner)" '900000 1 wc_cap'
}

test_each_option_works_alone_and_every_ending_saves() {
	start_calls
	whocalled record wc_target --value arg1:s32 --stop-on 'arg1:s32 >= 1K' -o stop.dat -- \
		sh -c "$(script 'chain 2000 1 1')" 2> said
	has "$(whocalled report stop.dat)" '^wc_target: 1024 calls'
	whocalled record wc_target --stop-on 'task == nobody' -o never.dat -- sh -c "$(script 'chain 5')" 2> said
	has "$(cat said)" 'no event that was seen met the condition'
	has "$(whocalled report never.dat)" '^wc_target: 5 calls'
	whocalled record wc_target --ring 1M -d 0.2 -o timed.dat 2> said
	same "$(recorded said)" 0

	whocalled record wc_target --ring 1M 2> said &
	eventually test -e trace.dat
	run chain 7
	kill -INT $!
	wait $!
	has "$(whocalled report trace.dat)" '^wc_target: 7 calls'
}

# stops_on CONDITION REGEX COMMANDS ARGUMENT...: the event that stops a recording of those commands.
stops_on() {
	local condition="$1" event="$2" commands="$3"

	shift 3
	whocalled record "$@" --ring 64K --stop-on "$condition" -- sh -c "$commands" 2> said
	has "$(cat said)" "stopped at .*$event"
}

test_conditions_on_holds_know_their_units() {
	need_functions
	need_policies
	fixture wc_holds
	stops_on 'object ~ "*/max" && effective < 0.8GHz' 'action=update old=800000 new=700000' \
		"$(script 'boost 0 500000 0' 'cap 1 800000 0' 'update 1 -1' 'update 1 800000' 'update 1 700000')" freq-qos
	stops_on 'cap > 1GHz' 'new=-1 effective=-1' "$(script 'update 1 900000' 'update 1 -1')" freq-qos
	stops_on 'floor > 500MHz' 'new=600000' "$(script 'update 0 -1' 'update 1 900000' 'update 0 600000')" freq-qos
	stops_on 'new < 1ms && task == sh && !(action == release)' 'watch=cpu-latency .* new=999 ' \
		"$(script 'update 1 500' 'latency_add 0 1000' 'latency_add 1 999')" freq-qos cpu-latency
}

test_conditions_on_calls_take_durations_names_and_strings() {
	start_calls
	need_btf
	need_hook kretprobe
	need_hook perf
	stops_on 'duration > 0.5s' 'probe=hrtimer_nanosleep .*duration=[0-9]{9,}ns' 'usleep 1; usleep 600000' \
		hrtimer_nanosleep --value duration
	stops_on 'retval == -ENOENT && stack ~ "*sys_chdir"' 'value=-2 ' 'cd /; cd /nosuch' \
		filename_lookup --value retval:s32 --stack
	stops_on 'filename ~ "*/sleep"' 'text=/[a-z/]*/sleep ' "$(which env) true; $(which sleep) 0" \
		sched:sched_process_exec --value filename
	fails 1 'no number of value is called NOSUCH' whocalled record wc_target --value arg1:s32 \
		--stop-on 'value == NOSUCH' -o refused.dat -- true
	[ ! -e refused.dat ] || fail 'a refused recording left a file'
}

test_a_killed_recording_leaves_an_old_file_and_is_named() {
	local page

	start_calls
	echo old > trace.dat
	whocalled record wc_target 2> said &
	eventually grep -q 'writing to' said
	printf maker > /proc/self/comm
	run chain 300
	set -- "$(sed -n 's/.*writing to \(.*\), which.*/\1/p' said)"
	eventually has_calls "$1" 1
	eventually grep -q maker "$1"
	kill -KILL $!
	wait $! || true
	same "$(cat trace.dat)" old
	has "$(whocalled report --by +task "$1" 2>&1)" maker

	# A kill while the file is being sorted leaves pages out of order, and some in two places.
	cp "$1" sorting.dat
	for page in $(seq $(($(wc -c < "$1") / 4096 - 1)) -1 0); do
		dd if="$1" bs=4096 skip="$page" count=1 2> /dev/null >> sorting.dat
	done
	same "$(whocalled report sorting.dat)" "$(whocalled report "$1")"

	whocalled record wc_target --ring 1M -o ring.dat &
	eventually test -e ring.dat
	kill -KILL $!
	wait $! || true
	has "$(whocalled report ring.dat 2>&1)" 'this recording is cut'
}

# used_by PID: its own memory and that of all files in memory, in KB.
used_by() { cat "/proc/$1/status" /proc/meminfo | awk '/^(RssAnon|Shmem):/ { sum += $2 } END { print sum }'; }

test_memory_does_not_grow_with_events_or_tasks() {
	local round base least=999999999 most=0 now

	start_both
	probe watch memory comm=churn
	base=$(used_by self)
	whocalled record freq-qos memory wc_target --ring 1M -b 8192 2> said &
	eventually test -e trace.dat
	for round in $(seq 12); do
		run random 0 "$round" 4000
		as_task churn tidy 2000 64
		for _ in $(seq 200); do (FIXTURE=wc_calls run chain 20); done
		sleep 1
		now=$(($(used_by $!) - base))
		echo "round $round: $now KB"
		[ "$round" -lt 3 ] || least=$((now < least ? now : least)) most=$((now > most ? now : most))
	done
	kill -INT $!
	wait $!
	cat said
	between "$(aged said)" 100000 999999999
	between $((most - least)) 0 1500
}
