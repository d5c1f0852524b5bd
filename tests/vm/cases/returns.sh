# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# retval and duration. returns-long.sh has the cases that take longer.

reads_results() {
	probe 'wc_echo name=p value=retval:s64'
	probe 'wc_echo name=narrow value=retval:u8'
	probe 'wc_echo name=failed if=retval:s32<0'
	probe 'wc_echo name=errno if=retval:s32==-EINVAL'
	probe 'wc_echo name=key value=retval:s32 by=value stack=2'
	run each 4 -2 1
	run slowly -22
	run slowly -22
	same "$(rows p | pick count sum min max)" '2 -44 -22 -22 wc_asks_slowly, 4 -2 -2 1 wc_asks_each'
	same "$(rows narrow | pick sum)" '468 wc_asks_slowly, 510 wc_asks_each'
	same "$(rows failed | pick count)" '2 wc_asks_each, 2 wc_asks_slowly'
	same "$(rows errno | pick count)" '2 wc_asks_slowly'
	same "$(rows key | grep slowly | pick value text count)" '-22 -EINVAL 2 wc_asks_slowly'
	same "$(rows key | grep each | field value | sort -n | xargs)" '-2 -1 0 1'
	same "$(rows key | stacks | sort -u | xargs)" 'wc_echo;wc_asks_each wc_echo;wc_asks_slowly'
	stats_say failed 'exact=1 hits=6 counted=4 filtered=2 lost=0 under_way=0 calls=8192'

	probe 'wc_echo name=member value=retval@0:s32'
	probe 'wc_echo name=string value=retval@8:str if=retval+16:str==near'
	run box
	run slowly 0
	same "$(rows member | pick sum), $(rows string | pick text)" '-7 wc_asks_for_box, far wc_asks_for_box'
	stats_say member 'hits=2 counted=1 lost_fault=1'
}
test_a_result_is_a_value_a_condition_and_a_key() { with_returns reads_results; }

# Only a sleep's least length is known, so the limits in conditions are far from the rest.
times_calls() {
	local bucket least most

	probe 'wc_echo name=p value=duration'
	probe 'wc_echo name=buckets value=duration by=duration stack=2'
	probe 'wc_echo name=slow value=duration if=duration>=20000000'
	probe 'wc_echo name=never if=duration>3600000000000'
	run slowly 0 20000
	lasted "$(rows p | field sum)"
	same "$(rows slow | pick count)" '1 wc_asks_slowly'
	same "$(rows p | pick values timed)" 'duration 1 wc_asks_slowly'

	echo clear > "$WC/callers"
	run each 50
	run slowly 0 1000
	run slowly 0 8000
	lasted "$(rows p | total sum)"
	same "$(rows buckets | total count)" 52
	same "$(rows buckets | stacks | sort -u | xargs)" 'wc_echo;wc_asks_each wc_echo;wc_asks_slowly'
	rows buckets | sed -E 's/.* min=([0-9]+) max=([0-9]+) .*bucket_ns=([0-9]+) .*/\3 \1 \2/' > ranges
	while read -r bucket least most; do
		same $((bucket & (bucket - 1))) 0
		between "$least" "$bucket" "$most"
		between "$most" "$least" $((bucket ? 2 * bucket - 1 : 0))
	done < ranges
	stats_say never 'hits=52 filtered=52'
}
test_a_duration_is_a_value_a_condition_and_a_key() { with_returns times_calls; }

keeps_the_entry() {
	probe 'wc_spoils name=p value=arg1+16:str,arg1@0:s32,retval:s32'
	probe 'wc_spoils name=then if=retval:s32==3&&arg1@8:str==before&&arg1@0:s32==1'
	probe 'wc_spoils name=now if=retval:s32!=3||arg1+16:str==after||arg1@0:s32==2'
	probe 'wc_moves name=moved value=retval:s32 by=task,cpu cpu=0 comm=sh'
	run spoil 0
	run spoil 1
	same "$(rows p | pick count text sum2 sum3)" '2 before 2 6 wc_asks_to_spoil'
	stats_say 'then' 'counted=2 lost=0'
	stats_say now 'filtered=2 lost=0'
	on_cpu 0 move 1
	on_cpu 1 move 0
	same "$(rows moved | pick count sum task cpu)" '1 1 sh 0 wc_asks_to_move'
	stats_say moved 'hits=2 filtered=1 under_way=0'
}
test_arguments_task_and_cpu_are_those_at_entry() { with_returns keeps_the_entry; }

follows_recursion_and_tail_calls() {
	probe 'wc_recurses name=p value=retval:s32 by=value stack'
	probe 'wc_bottom name=plain stack'
	run recurse 3
	same "$(rows p | pick value count)" '0 1 wc_recurses, 1 1 wc_recurses, 2 1 wc_recurses, 3 1 wc_asks_deeply'
	has "$(rows p | grep ' value=0 ' | stacks)" '^(wc_recurses;){4}wc_asks_deeply;.*;vfs_write;.*[^?]$'
	has "$(rows plain | stacks)" '^wc_bottom;(wc_recurses;){4}wc_asks_deeply;.*;vfs_write;.*[^?]$'

	probe 'wc_jumps name=outer value=retval:s32,arg1:s32,duration'
	probe 'wc_echo name=inner value=retval:s32,arg1:s32,duration stack=3'
	run jump 3
	same "$(rows outer | pick count sum sum2)" '3 6 3 wc_asks_jumper'
	same "$(rows inner | pick count sum sum2)" '3 6 6 wc_jumps (tail)'
	same "$(rows inner | stacks)" 'wc_echo;wc_jumps (tail);wc_asks_jumper'
	between "$(rows inner | field sum3)" 1 "$(rows outer | field sum3)"
}
test_recursion_and_tail_calls() { with_returns follows_recursion_and_tail_calls; }

follows_sleepers() {
	probe 'wc_waits name=p value=retval:s32'
	probe 'wc_waits name=gone value=duration stack'
	run sleep 20
	stats_say p 'counted=0 lost=0 under_way=20'
	probe -gone
	probe 'wc_waits name=late value=retval:s32'
	run wake
	same "$(rows p | pick count sum)" '20 840 wc_sleeper'
	stats_say p 'hits=20 lost=0 under_way=0'
	stats_say late 'hits=0 under_way=0'

	run sleep 3
	run wake 1
	eventually stats_have p 'hits=23 counted=20 lost=3 lost_unreturned=3 under_way=0'

	run sleep 3
	rmmod whocalled
	load probes=-freq-qos
	run wake
}
test_calls_that_sleep_exit_or_outlive_their_probe() { with_returns follows_sleepers; }

sends_events() {
	enable_event call
	probe 'wc_echo name=p emit value=retval:s32,arg2:s32 if=retval:s32!=0 stack=2'
	run slowly -5 2000
	events call > seen
	same "$(pick probe value value2 < seen)" 'p -5 2000 wc_asks_slowly'
	same "$(stacks < seen)" 'wc_echo;wc_asks_slowly'
	lasted "$(field duration_ns < seen)"
	run slowly 0
	prints_nothing events call
}
test_an_event_has_the_result_and_the_duration() { with_returns sends_events; }

test_the_kernels_own_failures_by_file() {
	need_arguments_of_any_function
	load_for_returns
	probe 'do_sys_openat2 name=p value=arg2:str,retval:s32 if=retval:s32<0 comm=opener'
	: > file
	(printf opener > /proc/self/comm; for name in file none none file/in; do true < $name || true; done) 2> /dev/null
	same "$(rows p | sed 's/caller=.*/caller=c/' | pick text count min2)" 'file/in 1 -20 c, none 2 -2 c'
	has "$(rows p | pick)" 'sys_open'
}
