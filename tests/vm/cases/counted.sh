# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A watch of one's own whose acquires nest.

PAIR='acquire=wc_ref_get release=wc_ref_put key=arg1:s32 release_key=arg2:s32 counted'

# count_refs [OPTION...]
count_refs() {
	fixture wc_refs
	load probes=-freq-qos
	probe watch refs "$PAIR" "$@"
}

refs() { holders refs | pick_or_none object value "$@"; }
strays() { totals refs | total stray; }

test_gets_nest_and_a_leak_is_one_row() {
	count_refs
	enable_event hold
	run leak 1
	run leak 1
	run io 1
	run get 2
	same "$(refs effective netted)" '1 2 2 function wc_leaker, 2 1 1 - wc_getter'
	run put 2
	run put 1
	same "$(refs)" '1 1 wc_leaker'
	same "$(events hold | field action | xargs)" 'acquire get acquire release acquire release put'
	stats_say refs 'exact=1 listed=0 missed_releases=0 live=1'
	# The key is used again.
	run put 1
	as_task other get 1
	same "$(refs task netted)" '1 1 other - wc_getter'
	run put 1
	same "$(refs) $(strays)" 'none 0'
}

test_a_put_whose_get_is_older_is_a_stray_and_ends_no_other_hold() {
	count_refs
	fixture wc_refs_user
	run put 1
	same "$(refs) $(totals refs | pick holds stray)" 'none 0 1 wc_user_putter'
	FIXTURE=wc_refs as_task leaker leak 1
	run put 1
	same "$(refs task netted) $(strays)" '1 1 leaker none wc_leaker 2'
	# Here the two have their process in common.
	run get 2
	FIXTURE=wc_refs run put 2
	same "$(refs) $(strays)" '1 1 wc_leaker 2'
}

test_the_put_of_a_filtered_get_ends_no_other_hold() {
	count_refs comm=wanted
	as_task other get 1
	as_task wanted leak 1
	as_task other io 1
	as_task other put 1
	as_task other put 2
	same "$(refs task effective) $(strays)" '1 1 wanted 1 wc_leaker 0'
	as_task other put 1
	same "$(refs)" none
	probe -refs
	probe watch refs "$PAIR" if=arg2:s32==7
	run leak 1 7
	run io 1 0
	run get 1 0
	run get 1 0
	run put 1
	run put 1
	run io 1 7
	same "$(refs) $(stat_of refs filtered)" '1 1 wc_leaker 3'
}

test_a_filtered_get_that_finds_no_room_is_counted_as_lost() {
	count_refs comm=wanted size=4
	run get 1
	run get 2
	stats_say refs 'exact=1 lost_full=0'
	run get 3
	stats_say refs 'exact=0 lost_full=1'
}

test_a_get_that_fails_is_no_get() {
	fixture wc_refs
	load probes=-freq-qos
	need_hook kretprobe
	probe watch refs "$PAIR" 'if=retval:s32>=0&&arg1:s32!=9'
	probe watch made acquire=wc_ref_get release=wc_ref_put key=retval:s32 release_key=arg2:s32 counted
	run get 1 -16
	run get 9 0
	run leak 1 5
	same "$(refs)" '1 1 wc_leaker'
	same "$(holders made | grep -F 'object=5 ' | pick value)" '1 wc_leaker'
	run put 1
	same "$(refs) $(strays)" 'none 0'
}

test_tracepoints_can_be_counted() {
	fixture wc_refs
	load probes=-freq-qos
	need_hook perf
	probe watch refs acquire=wc_refs:wc_ref_got release=wc_refs:wc_ref_gave key=key counted
	run leak 3
	run io 3
	same "$(refs)" '3 1 wc_leaker'
}

test_a_full_table_is_a_loss() {
	count_refs size=2
	for key in 1 2 2 3; do run get $key; done
	same "$(refs)" '1 1 wc_getter, 2 2 wc_getter'
	stats_say refs 'lost_full=1 exact=0'
	run put 3
	run put 1
	run get 4
	same "$(refs) $(strays)" '2 2 wc_getter, 4 1 wc_getter 1'
}

test_what_cannot_be_counted_is_refused() {
	fixture wc_refs
	load probes=-freq-qos
	refused EINVAL 'takes no value=' watch refs "$PAIR" value=arg2:s32
	refused EINVAL 'only a probe has duration' watch refs "$PAIR" 'if=duration>5'
	refused EINVAL 'only a probe has duration' watch refs "$PAIR" 'if=retval:s32==0&&duration>5'
	refused EINVAL 'needs a release_key=' watch refs acquire=wc_ref_get release=wc_ref_put key=retval:s32 counted
	refused EINVAL 'counted does not apply to this watch' watch clk counted
	refused EINVAL 'counted does not apply to a probe' wc_ref_get counted
	refused ENOENT 'needs acquire=' watch refs counted
	probe watch refs "${PAIR% *}"
	refused EEXIST 'is taken' watch refs "$PAIR"
}
