# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A watch of one's own, on a pair of functions.

test_a_watch_of_ones_own() {
	fixture wc_holds
	load
	probe watch handles acquire=wc_open release=wc_close key=arg1:s32 release_key=arg2:s32 \
		value=arg2:s32 if=arg1:s32!=9 size=3
	run open 1 10
	run open 2 20
	run open 9 90
	run open_too 2 25
	run close 1
	same "$(holders handles | pick object value)" '2 25 wc_opener_too'
	same "$(stat_of handles missed_releases) $(stat_of handles exact)" '1 0'
	run open 3
	run open 4
	run open 5
	same "$(stat_of handles live) $(stat_of handles lost_full) $(stat_of handles exact)" '3 1 0'
}

test_a_release_with_no_acquire_is_counted_with_its_caller() {
	fixture wc_holds
	load 'probes="watch handles acquire=wc_open release=wc_close key=arg1:s32 release_key=arg2:s32"'
	run close 7
	enable_event hold
	run close 8
	same "$(totals handles | pick holds stray)" '0 2 wc_closer'
	same "$(events hold | bare)" 'watch=handles object=8 id=0 action=stray old=0 new=0 effective=0 caller=wc_closer'
}

test_a_second_acquire_of_a_live_key_is_a_loss() {
	fixture wc_holds
	load 'probes="watch handles acquire=wc_open release=wc_close key=arg1:s32 release_key=arg2:s32"'
	run open 1
	same "$(stat_of handles missed_releases) $(stat_of handles exact)" '0 1'
	enable_event hold
	run open_too 1
	same "$(holders handles | pick object)" '1 wc_opener_too'
	same "$(stat_of handles missed_releases) $(stat_of handles exact)" '1 0'
	same "$(events hold | field action | xargs)" 'release acquire'
}
