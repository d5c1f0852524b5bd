# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The events that Perfetto draws as tracks.

start() {
	fixture wc_holds
	load 'probes="-freq-qos;watch cpu-latency"'
}

enable_tracks() { enable_event limit_value; enable_event limit_holder; }

# drawn TRACK: its events so far, as "value=N", "B HOLDER" and "E", on one line.
drawn() {
	sed -nE "s,.* limit_(value|holder): track=$1(:holder)? scope=[0-9]+ ,,p" "$TRACEFS/trace" |
		sed -E 's/^type=(.) holder=/\1 /; s/ $//' | awk '{ printf "%s%s", (NR > 1 ? ", " : ""), $0 }'
}

LATENCY=cpu-latency:cpu_dma_latency
drawn_is() { [ "$(drawn "$1")" = "$2" ]; }
has_value_and_holder() { drawn "$1" | grep 'value=' | grep -q 'B '; }

# fields EVENT: "TYPE NAME" for each of its own.
fields() { sed -n 's/^\tfield:\([^;]*\);.*/\1/p' "$EVENTS/$1/format" | grep -v ' common_'; }

test_the_fields_follow_perfettos_convention() {
	local event integer='[su](8|16|32|64)' string='__data_loc char\[\]'

	load
	for event in limit_value limit_holder; do
		same "$(cat "$EVENTS/$event/enable")" 0
		has "$(fields $event)" "^$string track_name\$"
		# Any scope but a process or a CPU. With none, each thread would get a track.
		same "$(fields $event | grep -cE "^$integer scope_")" 1
		lacks "$(fields $event)" 'scope_(tgid|cpu)$'
	done
	has "$(fields limit_value)" "^$integer counter_value\$"
	lacks "$(fields limit_value)" 'track_event_type|slice_name'
	has "$(fields limit_holder)" '^char track_event_type$'
	has "$(fields limit_holder)" "^$string slice_name\$"
	lacks "$(fields limit_holder)" counter_value
}

test_the_recording_configuration_names_events_that_exist() {
	local event

	load
	sed -n 's/^ *ftrace_events: "\(.*\)"$/\1/p' /harness/perfetto.textproto > wanted
	same "$(grep -c ^whocalled/ wanted)" 2
	while read -r event; do
		[ -d "$TRACEFS/events/$event" ] || fail "there is no event $event"
	done < wanted
}

test_a_slice_is_the_winners_and_a_loser_draws_nothing() {
	start
	enable_tracks
	run latency_add 0 100
	run latency_add 1 200
	run latency_update 1 300
	run latency_update 1 100
	run latency_update 0 100
	# Enabling draws the limit as it is, which may come before our first request.
	same "$(drawn $LATENCY | sed 's/^value=-1, //')" 'value=100, B wc_latency_add [wc_holds]'
	: > "$TRACEFS/trace"
	run latency_remove 0
	run latency_update 1 50
	same "$(od -A n -t d4 -N 4 /dev/cpu_dma_latency | xargs)" 50
	run latency_remove 1
	same "$(drawn $LATENCY)" \
		'E, B wc_latency_update [wc_holds], value=50, E, B wc_latency_update [wc_holds], value=-1, E'
}

test_a_limit_that_never_changes_is_in_each_recording() {
	start
	run latency_add 0 100
	# Perfetto enables its events first, and turns tracing on later.
	for _ in 1 2; do
		echo 0 > "$TRACEFS/tracing_on"
		: > "$TRACEFS/trace"
		enable_tracks
		usleep 300000
		echo 1 > "$TRACEFS/tracing_on"
		eventually has_value_and_holder $LATENCY
		# If tracing comes on between the two events, the value is sent again after the holder.
		same "$(drawn $LATENCY | sed -E 's/^(B [^,]*), (.*)/\2, \1/')" \
			'value=100, B wc_latency_add [wc_holds]'
		echo 0 > "$EVENTS/enable"
	done
}

test_an_older_request_is_named_by_its_owner_and_a_slice_ends_with_the_watch() {
	fixture wc_holds
	run latency_add 0 100
	load probes=-freq-qos
	enable_tracks
	probe watch cpu-latency
	probe -cpu-latency
	same "$(drawn $LATENCY)" "value=100, B $(kconfig KALLSYMS_ALL && echo latency_requests)[wc_holds], E"
}

test_each_frequency_limit_has_tracks_of_its_own() {
	need_policies
	reset_policies
	fixture wc_holds
	load
	echo 1200000 > "${POLICY}0/scaling_max_freq"
	enable_tracks
	eventually drawn_is freq-qos:policy0/max 'value=1200000, B store_scaling_max_freq'
	: > "$TRACEFS/trace"
	run cap 0 800000 0
	run boost 1 800000 2
	eventually reads "${POLICY}0/scaling_max_freq" 800000
	same "$(drawn freq-qos:policy0/max)" 'value=800000, E, B wc_cap [wc_holds]'
	has "$(drawn freq-qos:policy2/min)" 'value=800000, (E, )?B wc_boost \[wc_holds\]$'
}

test_a_report_is_the_same_with_them() {
	need_policies
	load
	echo 1 > "$EVENTS/enable"
	echo 1200000 > "${POLICY}0/scaling_max_freq"
	echo 800000 > "${POLICY}0/scaling_max_freq"
	grep -v '^#' "$TRACEFS/trace" > with
	has "$(cat with)" ' limit_holder: '
	grep -v ' limit_[a-z]*: ' with > without
	whocalled report - < with > with.report 2>&1
	whocalled report - < without > without.report 2>&1
	has "$(cat with.report)" store_scaling_max_freq
	same "$(cat with.report)" "$(cat without.report)"
}
