# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A run whose probe, watch or module is taken away fails and says why, and a recording keeps what it had.

# Lines for "sh -c": remove the run's probe on wc_target, or zero its counts, by its name.
NAME="\$(sed -n 's/^wc_target.* name=\\([^ ]*\\).*/\\1/p' $WC/probes)"
REMOVE="echo -$NAME >> $WC/probes;"
CLEAR="echo clear $NAME > $WC/callers;"

test_a_recording_whose_probe_is_removed_fails_and_keeps_its_events() {
	start_calls
	fails 1 'cut short: wc_target was removed' whocalled record wc_target -o new.dat -- \
		sh -c "$(script 'chain 5') $REMOVE $(script 'chain 7')"
	has "$(cat failed)" '5 events in new.dat .*, at least 1 lost'
	whocalled report new.dat > out
	has "$(cat out)" '^wc_target: 5 calls'
	has "$(cat out)" '^at least 1 event lost'

	echo old > old.dat
	fails 1 'the file that was there is untouched' whocalled record wc_target -o old.dat -- \
		sh -c "$(script 'chain 3') $REMOVE"
	same "$(cat old.dat)" old
	has "$(whocalled report old.dat.*)" '^wc_target: 3 calls'
}

test_a_recording_that_waits_for_ctrl_c_ends_when_its_probe_is_removed() {
	start_calls
	(whocalled record wc_target -o trace.dat 2> said || echo $? > status) &
	eventually recorders_are 1
	run chain 4
	sh -c "$REMOVE"
	eventually test -s status
	same "$(cat status)" 1
	has "$(cat said)" 'wc_target was removed'
	has "$(whocalled report trace.dat)" '^wc_target: 4 calls'
}

test_a_recording_whose_watch_is_removed_fails_and_keeps_its_events() {
	need_functions
	fixture wc_holds
	fails 1 'cut short: cpu-latency was removed' whocalled record -w cpu-latency -o trace.dat -- \
		sh -c "$(script 'latency_add 0 100') whocalled holders --remove cpu-latency"
	has "$(whocalled report -f snapshot trace.dat)" '^watch=cpu-latency holds=1 .*caller=wc_latency_add'
}

test_stat_fails_when_its_probe_is_removed() {
	start_calls
	fails 1 'wc_target was removed' whocalled stat wc_target -- sh -c "$(script 'chain 5') $REMOVE"
}

test_a_clear_of_every_probe_spares_those_of_a_run() {
	start_calls
	probe wc_target name=theirs
	whocalled stat wc_target -- \
		sh -c "$(script 'chain 5') echo clear > $WC/callers; $(script 'chain 2')" > out
	has "$(cat out)" '^wc_target: 7 calls'
	same "$(rows theirs | total count)" 2
}

test_a_clear_of_a_runs_probe_by_name_leaves_the_count_whole_or_fails_the_run() {
	local status=0

	start_calls
	whocalled stat wc_target -- sh -c "$(script 'chain 5') $CLEAR $(script 'chain 2')" > out 2>&1 || status=$?
	if [ $status = 0 ]; then
		has "$(cat out)" '^wc_target: 7 calls'
	else
		has "$(cat out)" 'wc_target was cleared'
		same $status 1
	fi
}

test_a_recording_says_that_its_probe_is_not_exact_only_if_so() {
	start_calls
	need_hook perf
	need_hook kprobe
	kconfig BPF_EVENTS || skip 'this kernel has no BPF programs for events'
	whocalled record wc_calls:wc_hit --if 'low >= 0' -o exact.dat -- sh -c "$(script 'chain 5')" 2> said
	lacks "$(cat said; whocalled report exact.dat)" 'not exact'
	whocalled record wc_calls:wc_hit --if 'low >= 0' -o trace.dat -- \
		sh -c "$(script 'chain 5') hide_event $(cat "$TRACEFS/events/wc_calls/wc_hit/id") true" 2> said
	has "$(cat said)" '^whocalled: wc_calls:wc_hit is not exact: '
	whocalled report trace.dat > out
	has "$(cat out)" '^wc_calls:wc_hit: 5 calls'
	has "$(cat out)" '^wc_calls:wc_hit is not exact: '
}

test_holders_fails_when_its_watch_is_removed_even_if_it_comes_back() {
	local remove="echo -cpu-latency >> $WC/probes"

	need_functions
	fails 1 'cpu-latency was removed' whocalled holders cpu-latency -- sh -c "$remove"
	fails 1 'cpu-latency was .*added again' whocalled holders cpu-latency -- \
		sh -c "$remove; echo watch cpu-latency >> $WC/probes"
}

test_top_ends_when_its_probe_is_removed() {
	[ -e /host/usr/bin/env ] || skip "this guest cannot run the host's tmux"
	start_calls
	cp "$(which whocalled)" .
	host tmux -f /dev/null -S "$PWD/socket" new-session -d sh -c \
		'./whocalled top wc_target -i 0.3 2> said; echo $? > status'
	eventually lines_are 1
	sh -c "$REMOVE"
	eventually test -s status
	same "$(cat status)" 1
	has "$(cat said)" 'wc_target was removed'
}

# Either the module stays while a run uses it, or the run fails.
test_rmmod_during_a_run_is_refused_or_fails_the_run() {
	local command status

	start_calls
	for command in 'record wc_target' 'stat wc_target' 'holders cpu-latency'; do
		need_functions
		status=0
		# shellcheck disable=SC2086 # a command and its target
		whocalled $command -- sh -c "$(script 'chain 5') rmmod whocalled" > out 2>&1 || status=$?
		if [ -e "$WC" ]; then
			has "$(cat out)" 'sh ended with status 1'
			case $command in
			record*)	has "$(cat out)" ' 5 events in trace.dat .*, 0 lost' ;;
			stat*)		has "$(cat out)" '^wc_target: 5 calls' ;;
			holders*)	has "$(cat out)" '^0 events lost' ;;
			esac
			same $status 0
		else
			has "$(cat out)" 'the module was unloaded'
			same $status 1
		fi
	done
}

test_the_report_of_a_lossy_recording_has_the_recorders_number() {
	local lost stack

	start_calls
	# The kernel puts the number in a page only if there is room, which depends on the events' size.
	for stack in '' --stack=2 --stack=3 --stack; do
		whocalled record wc_target $stack -b 8 -o lossy.dat -- \
			sh -c "kill -STOP \$PPID; $(script 'chain 3000') kill -CONT \$PPID" 2> said
		lost=$(sed -n 's/.*), \([0-9]*\) lost.*/\1/p' said)
		whocalled report lossy.dat > out
		between "${lost:-0}" 2000 2999
		has "$(cat out)" "^$lost events lost"
		has "$(cat out)" "^wc_target: $((3000 - lost)) calls"
	done
}
