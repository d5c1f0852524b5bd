# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# whocalled record --ring and --stop-on, and what a recorder that is killed leaves behind.

test_a_cap_stops_the_recording_and_a_default_or_a_minimum_does_not() {
	need_functions
	need_policies
	fixture wc_holds
	whocalled record freq-qos --ring 16K --stop-on 'cap < 800MHz' -d 60 -- sh -c "printf old > /proc/self/comm
		$(script 'cap 60 1500000 2' 'boost 61 500000 2' 'cap 62 800000 0' 'update 62 -1') sleep 1
		for _ in \$(seq 150); do $(script 'update 62 900000' 'update 62 -1') done
		printf thermal > /proc/self/comm; $(script 'cap 63 799999 2' 'remove 63') sleep 60" 2> said
	has "$(cat said)" 'stopped at [0-9.]+ on watch=freq-qos object=policy2/max .* effective=799999 .* caller=wc_cap'
	same "$(($(recorded said) + $(aged said))) $(lost said)" '305 0'
	whocalled report -f snapshot trace.dat > out
	same "$(grep 'object=policy2/.*caller=wc_' out | pick value winner)" \
		'1500000 0 wc_cap, 500000 1 wc_boost, 799999 1 wc_cap'
	between "$(grep ' value=1500000 ' out | field age_ns)" 1000000000 60000000000
	file_lacks out '^# losses'
}

test_a_ring_keeps_the_last_calls_up_to_the_one_that_stops_it() {
	start_calls
	whocalled record wc_target --value arg1:s32 --ring 16K --stop-on 'value == 1500 && caller == wc_inner' -- \
		sh -c "taskset 2 sh -c '$(script 'chain 1450 1 1' 'null 1500')'; taskset 1 sh -c '$(script 'chain 99 1451 1')'" 2> said
	has "$(cat said)" 'stopped at .* probe=wc_target value=1500 .* cpu=0 caller=wc_inner'
	same "$(($(recorded said) + $(aged said))) $(lost said)" '1501 0'
	between "$(recorded said)" 100 400
	whocalled report -f snapshot trace.dat > out
	same "$(grep caller=wc_inner out | total count)" $(($(recorded said) - 1))
	same "$(grep caller=wc_inner out | field min | sort -n | head -n 1)" $((1502 - $(recorded said)))
	same "$(grep caller=wc_inner out | field max | sort -n | tail -n 1)" 1500
}

test_a_killed_recording_opens_and_says_that_it_is_cut() {
	start_calls
	whocalled record wc_target --value arg1:s32 2> said &
	eventually test -e trace.dat
	(printf maker > /proc/self/comm; move_to 1; run chain 300 1; move_to 2; run chain 300 2)
	eventually has_calls trace.dat 2
	kill -KILL $!
	wait $! || true
	whocalled report --by +cpu -f snapshot trace.dat > out 2> said
	has "$(cat said)" 'trace.dat: this recording is cut: its recorder was killed'
	has "$(cat out)" '^# losses lost=0 gaps=1 '
	same "$(grep ' count=' out | pick cpu min max)" '1 1 1 wc_inner, 2 2 2 wc_inner'
	between "$(grep ' count=' out | total count)" 2 600
}
