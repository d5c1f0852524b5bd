# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The modules watch, held against /proc/modules.

test_each_way_to_pin_a_module_has_its_caller() {
	refs_fixture
	run pin
	watch_modules
	insmod /modules/wc_refs_user.ko
	run force
	run pin_io 3
	run pin_nothing
	FIXTURE=wc_refs_user run symbol_get
	same "$(pins wc_refs owner unexplained)" \
		'1 - - wc_forcer, 1 - - wc_symbol_getter, 1 - 1 ?, 1 module:wc_refs_user - ?'
	FIXTURE=wc_refs_user run symbol_put
	rmmod wc_refs_user
	same "$(pins wc_refs)" '1 ?, 1 wc_forcer'
	run unpin
	run start_thread
	same "$(pins wc_refs)" '1 wc_thread_starter'
	run stop_thread
	eventually reads /sys/module/wc_refs/refcnt 0
	same "$(pins wc_refs)" none
	trap - EXIT
	rmmod wc_refs
	stats_say modules 'exact=1 listed=1'
}

test_a_leak_in_open_outlasts_the_files() {
	local keeper

	refs_fixture
	watch_modules
	keep_open /dev/wc_refs
	keeper=$!
	run open_leaks 1
	(printf leaker > /proc/self/comm; : < /dev/wc_refs)
	run open_leaks 0
	make_refs_node
	: < chrdev
	same "$(pins wc_refs exited)" '1 - misc_open, 1 1 wc_leaky_open'
	end_process "$keeper"
	same "$(pins wc_refs task)" '1 leaker wc_leaky_open'
}

test_a_file_that_is_older_or_has_changed_hands_has_an_owner() {
	local older heir

	refs_fixture
	make_refs_node
	keep_open chrdev
	older=$!
	watch_modules
	exec 7< /dev/wc_refs
	sleep 1000 &
	heir=$!
	same "$(pins wc_refs owner)" "1 - misc_open, 2 file:$PWD/chrdev ?"
	exec 7<&-
	same "$(pins wc_refs owner pid)" "1 file:/dev/wc_refs $heir ?, 2 file:$PWD/chrdev $older ?"
	end_process "$older"
	same "$(pins wc_refs pid)" "1 $heir ?"
	end_process "$heir"
	same "$(pins wc_refs)" none
}

test_files_agree_with_their_model() { files_agree_with_model 200 10; }
