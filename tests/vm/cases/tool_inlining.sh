# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# What the tool says of inlined targets. The fixture's sites are counted from wc_inlined.c.

test_debug_info_shows_where_a_target_is_inlined() {
	need_functions
	fixture wc_inlined
	cp /modules/wc_inlined.ko .
	host true
	fails 1 'wc_everywhere: it is inlined everywhere, at 4 sites in 4 functions of wc_inlined. Probe instead wc_backend \(which it calls\)$' \
		host whocalled stat wc_everywhere --modules wc_inlined.ko -d 0.1

	# Of its three calls, only the one through the pointer is counted.
	host whocalled stat wc_sometimes --modules wc_inlined.ko -f snapshot -- sh -c "$(script all)" > out 2> err
	same "$(grep '^probe=wc_sometimes .* count=' out | total count)" 1
	same "$(grep inlined\ at err)" 'whocalled: wc_sometimes is inlined at 2 sites in 2 functions of wc_inlined; inlined calls are not counted. To see those calls, probe wc_holder (among those that contain it)'

	host whocalled stat wc_backend --modules wc_inlined.ko -f snapshot -- sh -c "$(script all)" > out 2>&1
	same "$(grep '^probe=wc_backend .* count=' out | total count)" 4
	file_lacks out 'wc_backend is'

	host whocalled holders mine --acquire wc_backend --release wc_sometimes --key arg1:u64 \
		--modules wc_inlined.ko -f snapshot -d 0.01 > out 2> err
	has "$(cat err)" '^whocalled: wc_sometimes is inlined at 2 sites in 2 functions'
	lines_are 0
}

test_without_debug_info_only_what_is_known_is_said() {
	need_functions
	fixture wc_inlined
	fails 1 'matches wc_everywhere: it may be inlined.* list --vmlinux VMLINUX wc_everywhere$' \
		whocalled stat wc_everywhere -d 0.1
	# Some kernels have a copy of these, and then the run goes on after a warning.
	has "$(whocalled stat schedule_work -d 0.01 2>&1 || true)" 'headers.*Probe instead queue_work_on \('
	has "$(whocalled record kcalloc -o recorded -d 0.01 2>&1 || true)" 'headers.*Probe instead kmem:kmalloc \('
	whocalled stat wc_sometimes -d 0.01 > out 2>&1
	file_lacks out 'is inlined'
}

test_a_function_that_gcc_split_gets_a_warning() {
	local part

	need_functions
	have_hook ftrace || skip 'this kernel has no ftrace hooks'
	part=$(awk '/^[a-z_]+\.part\.0$/ { print; exit }' "$TRACEFS/available_filter_functions")
	[ "$part" ] || skip 'the compiler split no function'
	whocalled stat "${part%%.*}" -d 0.01 > out 2> err
	has "$(cat err)" "^whocalled: ${part%%.*} is split.* counted only if it reaches $part\$"
	whocalled list "${part%%.*}" > out 2> listed
	has "$(cat out)" "^$part\$"
	same "$(cat listed)" "$(grep ' is split' err)"
}
