# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# whocalled report --at, on real hold events, held against the module's own tables.

# tables WATCH < ROWS: what does not depend on the time, of the fixture's holds and totals.
tables() {
	grep "^watch=$1 .*caller=wc_" > ours || true
	grep ' object=' ours | pick_or_none object value winner pid gets puts
	grep ' holds=' ours | bare | awk '{ key = $NF; for (i = 2; i < NF; i++) { split($i, f, "="); sum[key, f[1]] += f[2] } keys[key] }
		END { for (key in keys) print key, sum[key, "holds"], sum[key, "unchanged"], sum[key, "stray"] }' | sort
}

# agree WATCH...: the events so far give the module's tables, then and at the end of the test.
agree() {
	local watch

	[ $# -gt 0 ] || fail 'agree has no watch'
	moment=$((moment + 1))
	echo "moment $moment" > "$TRACEFS/trace_marker"
	cat "$WC/holders" "$WC/totals" > "module.$moment"
	for watch; do echo "$moment $watch" >> moments; done
}

replay() {
	local time

	[ -s moments ] || fail 'there is no moment to replay'
	cat "$TRACEFS/trace" > trace
	while read -r moment watch; do
		time=$(sed -n "s/.* \\([0-9.]*\\): tracing_mark_write: moment $moment\$/\\1/p" trace)
		has "$time" '^[0-9]+\.[0-9]+$'
		[ -e "report.$moment" ] || whocalled report --at "$time" -f snapshot -o "report.$moment" trace
		has "$(tables "$watch" < "module.$moment")" wc_
		same "$moment $watch: $(tables "$watch" < "report.$moment")" \
			"$moment $watch: $(tables "$watch" < "module.$moment")"
	done < moments
}

runs() {
	local command

	for command; do run "$command"; done
}

start_replay() {
	need_functions
	fixture wc_holds
	moment=0
	echo boot > "$TRACEFS/trace_clock"
	trap 'echo local > "$TRACEFS/trace_clock"' EXIT
	enable_event hold
}

test_report_rebuilds_limits_counts_and_memory() {
	need_policies
	start_replay
	run cap 2 2000000 0
	probe watch freq-qos
	probe watch wakeup
	probe watch runtime-pm
	runs 'cap 0 800000 0' 'cap 1 800000 0' 'update 0 800000' 'update 2 2000000' 'boost 3 400000 0' \
		'stay_awake 0' 'stay_awake_too 0' 'relax 1' get get get_too put
	agree freq-qos wakeup runtime-pm
	runs 'update 0 -1' 'update 2 1200000' 'remove 1' 'relax 0' 'stay_awake_too 0' put put get
	agree freq-qos wakeup runtime-pm
	run put

	probe watch memory comm=leaker
	as_task leaker leak 7 100
	as_task leaker tidy 3 64
	agree memory
	run free
	agree memory
	probe -memory

	if grep -qE 'watches=.*clk' "$WC/stats" && have_hook kretprobe; then
		probe watch clk
		runs 'clk_on 0' 'clk_on 0' 'clk_on_too 1' 'clk_off 0'
		agree clk
		runs 'clk_off 1' 'clk_on_too 0' 'clk_off 0'
		agree clk
		run clk_off 0
		agree clk
	fi
	replay
}

test_report_rebuilds_the_longest_sections() {
	local watch

	start_replay
	need_watch irqs-off
	need_watch preempt-off
	probe watch irqs-off threshold=20000 comm=slow
	probe watch preempt-off threshold=20000 comm=slow
	for length in 30 60 25 40 35 45 50 55 28 70; do
		taskset 1 sh -c "printf slow > /proc/self/comm; $(script "irqs_off $length" "preempt_off $length")"
	done
	agree irqs-off preempt-off
	replay
	for watch in irqs-off preempt-off; do
		same "$(grep "^watch=$watch .*holds=.*caller=wc_" report.1 | pick held_ns longest_ns)" \
			"$(grep "^watch=$watch .*holds=.*caller=wc_" module.1 | pick held_ns longest_ns)"
	done
}
