# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Causes and interrupts, from the module through each of the tool's commands.

BY_A='work queued by wc_queuer_a \[wc_handoff\], in'
BATTERY='work queued by wc_battery_low \[wc_handoff\], in'

start_handoff() {
	need_functions
	fixture wc_handoff
	run setup 0 "$WORK" 2
}

# as_giver COMMAND...: a line for "sh -c", which does each under the name "giver".
as_giver() { echo "printf giver > /proc/self/comm; $(script "$@")"; }

# The command queues item 0 itself. Item 1 is queued by a task that is none of its children.
test_stat_and_record_follow_what_a_command_caused() {
	local steps

	start_handoff
	mkfifo asked answered
	(for _ in stat record; do read -r _ < asked; run by_b 1; run await 1; echo > answered; done) &
	steps="$(as_giver 'by_a 0' 'await 1' 'by_a 0' 'await 1') echo > asked; read -r _ < answered"
	whocalled stat wc_reached --cause --stack -f snapshot -o saved -- sh -c "$steps"
	whocalled record wc_reached --cause --stack -- sh -c "$steps" 2> /dev/null
	wait $!

	for input in saved trace.dat; do
		whocalled report $input > out
		has "$(squeezed out)" "^2 100.0% wc_on_work \\[wc_handoff\\] .*$BY_A giver \\([0-9]+\\)$"
		has "$(whocalled report -f folded $input 2> /dev/null)" \
			'^cause: in giver;.*;cause: wc_by_a [^;]*;cause: wc_queuer_a [^;]*;\[hand-off: work queued\];.*;wc_on_work [^;]*;wc_reached.* 2$'
		has "$(whocalled report --task giver $input)" ': 2 calls'
		has "$(whocalled report --caller wc_queuer_a $input)" '^0 calls'
	done
}

test_an_interrupt_is_shown_and_the_task_that_it_interrupted_is_not() {
	local steps

	start_handoff
	steps=$(as_giver 'irq 0' 'await 1' 'irq 2' 'await 1')
	whocalled stat wc_reached -a --by +task,cause -- sh -c "$steps" > live
	whocalled record wc_reached -a --cause -- sh -c "$steps" 2> /dev/null
	whocalled report --by +task trace.dat > recorded
	for file in live recorded; do
		has "$(squeezed $file)" '^1 50.0% wc_irq_helper \[wc_handoff\] hardirq: wc_on_irq \[wc_handoff\]$'
		has "$(squeezed $file)" ' work queued by wc_irq_helper \[wc_handoff\], in hardirq: wc_on_irq \[wc_handoff\]$'
		lacks "$(cat $file)" giver
	done
	has "$(whocalled report --task giver trace.dat)" '^0 calls; 2 more filtered out'
}

test_a_running_watch_gains_causes_and_a_recording_has_them() {
	need_policies
	start_handoff
	probe watch freq-qos stack=8
	run cap 1600000
	whocalled holders freq-qos --cause > out 2> said
	has "$(cat said)" 'follows causes from here on'
	has "$(squeezed out)" '^> 1600 MHz wc_cap_work '
	lacks "$(cat out)" 'cause:'
	has "$(cat "$WC/probes")" '^watch freq-qos stack=8 cause$'

	as_task giver cap 1200000
	whocalled holders freq-qos --cause > out 2> said
	prints_nothing cat said
	has "$(squeezed out)" "^cause: $BATTERY giver "
	has "$(squeezed out)" "^1 .* wc_cap_work \\[wc_handoff\\] $BATTERY giver "

	whocalled record -w freq-qos -- sh -c "printf taker > /proc/self/comm; $(script 'cap 800000')" 2> /dev/null
	whocalled report trace.dat > out
	has "$(squeezed out)" "^cause: $BATTERY taker "
	has "$(squeezed out)" "^1 .* wc_cap_work \\[wc_handoff\\] $BATTERY giver "
}

test_a_hold_from_an_interrupt_names_its_handler() {
	start_handoff
	probe watch wakeup
	whocalled record -w wakeup -- sh -c "$(as_giver alarm)" 2> /dev/null
	whocalled holders wakeup --caller wc_alarm > live
	whocalled report --caller wc_alarm trace.dat > recorded
	for file in live recorded; do
		has "$(squeezed $file)" '^1 wc_alarm \[wc_handoff\] hardirq: wc_alarm \[wc_handoff\] held for '
	done
}

test_lost_hand_offs_are_said() {
	local steps

	load probes=-freq-qos pending=64
	start_handoff
	run setup 0 "$WORK" 200
	steps=$(script block 'by_a 0 0 200' release 'await 200')
	whocalled stat wc_reached -a --cause -- sh -c "$steps" > out
	has "$(squeezed out)" '^[0-9]+ [0-9.]+% wc_on_work \[wc_handoff\] \?$'
	whocalled record wc_reached -a --cause -- sh -c "$steps" 2> said
	whocalled report trace.dat > recorded
	for file in out said recorded; do has "$(cat $file)" '[1-9][0-9]+ hand-offs lost'; done
}

screen_has() { host tmux -S "$PWD/socket" capture-pane -p | tr -s ' \n' ' |' | grep -qE -- "$1"; }

test_top_has_a_line_for_each_cause() {
	[ -e /host/usr/bin/env ] || skip "this guest cannot run the host's tmux"
	start_handoff
	cp "$(which whocalled)" .
	host tmux -f /dev/null -S "$PWD/socket" new-session -d -x 160 -y 12 ./whocalled top wc_reached --cause -i 0.3
	eventually lines_are 1
	as_task giver by_a 0 && run await 1
	as_task taker by_b 0 && run await 1
	eventually screen_has "CAUSE\\|.*\\+ wc_on_work \\[wc_handoff\\] $BY_A giver [^|]*\\|[^|]*\\+ wc_on_work [^|]* wc_queuer_b .* taker "
	host tmux -S "$PWD/socket" send-keys q
	eventually lines_are 0
}
