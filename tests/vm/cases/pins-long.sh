# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash disable=SC2154 # answers sets $answer
# The modules watch on the loader, mounts and the kernel's own modules, and under load; both counts
# through the tool; and the recipes of docs/references.md, whose answers V=1 shows.

# insmod may try a second time.
has_failed_to_load() {
	{ echo 0 > /sys/module/wc_refs_user/parameters/waits; } 2> /dev/null || true
	[ -e not_loaded ]
}

test_a_module_that_is_loading_or_fails_to_load() {
	refs_fixture
	watch_modules
	enable_event hold
	insmod /modules/wc_refs_user.ko waits=1 fails=1 2> /dev/null || : > not_loaded &
	eventually reads /sys/module/wc_refs_user/refcnt 2 2> /dev/null
	same "$(pins wc_refs_user owner)" '1 - wc_init_pinner, 1 loading ?'
	same "$(pins wc_refs owner)" '1 module:wc_refs_user ?'
	eventually has_failed_to_load
	has "$(events hold | grep object=wc_refs_user | field action | xargs)" '^acquire .*release'
	insmod /modules/wc_refs_user.ko
	same "$(pins wc_refs_user)" none
	# A get fails in its exit.
	rmmod wc_refs_user
	same "$(pins wc_refs)" none
	lacks "$(totals modules)" wc_exit_pinner
}

test_a_mount_has_its_caller_or_is_an_owner() {
	refs_fixture
	mkdir old new
	mount -t wc_refs none old
	trap 'umount old new 2> /dev/null || true' EXIT
	watch_modules
	mount -t wc_refs none new
	same "$(pins wc_refs owner task)" '1 - mount wc_get_tree, 1 mount:wc_refs - ?'
	umount old
	same "$(pins wc_refs owner)" '1 mount:wc_refs ?'
	umount new
	mount -t wc_refs none new
	enable_event hold
	umount new
	same "$(pins wc_refs) $(events hold | grep object=wc_refs | field action)" 'none release'
}

test_our_own_references_are_told_apart() {
	refs_fixture
	watch_modules
	need_hook perf
	run pin
	probe wc_refs:wc_ref_got name=p value=key
	exec 7>> "$WC/probes"
	same "$(pins wc_refs owner)" "1 - wc_pinner, $(nproc) whocalled ?"
	lacks "$(holders modules)" object=whocalled
	exec 7>&-
	probe -p
	eventually reads /sys/module/wc_refs/refcnt 1
	same "$(pins wc_refs)" '1 wc_pinner'
}

# Each module but ours has its count, and a row for each module that sysfs lists as its holder.
all_modules_agree() {
	local name user

	while read -r name _; do
		[ "$name" != whocalled ] || continue
		pins "$name" > /dev/null
		for user in "/sys/module/$name/holders"/*; do
			[ ! -e "$user" ] || echo "module:${user##*/}"
		done | sort > expected
		sed -n 's/.* owner=\(module:[^ ]*\).*/\1/p' pins | sort | diff expected - ||
			fail "the users of $name differ"
	done < /proc/modules
}

test_the_kernels_own_modules_agree_with_proc_and_sysfs() {
	local older

	use_stock loop dummy sd_mod scsi_debug
	eventually test -b /dev/sda
	keep_open /dev/loop0
	older=$!
	watch_modules
	all_modules_agree
	same "$(pins loop owner pid)" "1 file:/dev/loop0 $older ?"
	! grep -q '^9p ' /proc/modules || has "$(pins 9p owner)" '^1 mount:[^ ]+ \?$'

	keep_open /dev/sda
	same "$(pins sd_mod pid) $(pins scsi_debug pid)" "1 $! blkdev_open 1 $! scsi_device_get"
	end_process $!
	keep_open /dev/loop-control
	has "$(pins loop pid)" "1 $! misc_open"
	end_process $!
	end_process "$older"
	ip link set dummy0 up
	all_modules_agree
	same "$(pins loop) $(pins dummy) $(pins scsi_debug)" 'none none none'
	stats_say modules 'exact=1 listed=1'
}

test_a_leak_keeps_its_name_under_load() {
	local cpu workers=''

	refs_fixture
	make_refs_node
	watch_modules
	run pin
	for cpu in $(cpus); do
		while [ ! -e stop ]; do
			: < chrdev
			on_cpu "$cpu" pin_io 500
		done &
		workers="$workers $!"
	done
	for _ in $(seq 20); do has "$(holders modules)" 'object=wc_refs value=1 .*caller=wc_pinner'; done
	: > stop
	# shellcheck disable=SC2086 # it is a list
	wait $workers
	same "$(pins wc_refs)" '1 wc_pinner'
}

# through_the_tool WATCH COMMAND CALLER OPTION...: the fixture's COMMAND leaks one get.
through_the_tool() {
	local watch="$1" leak="$2" caller="$3" format

	shift 3
	whocalled holders "$watch" "$@" -f snapshot -o before
	whocalled record --watch "$watch" "$@" -a -o trace.dat -- sh -c "$(script "$leak" "$leak" 'pin_io 2' 'io 1')"
	whocalled holders "$watch" "$@" -f snapshot -o after
	for saved in after trace.dat; do
		same "$(whocalled report -f snapshot $saved | grep "object=.* caller=$caller" | pick value)" "2 $caller"
		for format in table json csv folded prometheus html; do
			has "$(whocalled report -f $format $saved)" "$caller"
		done
	done
	has "$(whocalled report -f timeline trace.dat)" "$caller"
	has "$(whocalled diff before after)" "$caller .* \\+2\$"
	whocalled holders --remove "$watch"
}

test_both_counts_work_through_the_tool() {
	refs_fixture
	need_functions
	need_watch modules
	through_the_tool modules pin wc_pinner
	through_the_tool refs 'leak 1' wc_leaker --counted --acquire wc_ref_get --release wc_ref_put \
		--key arg1:s32 --release-key arg2:s32
	fails 2 'needs --acquire' whocalled holders refs --counted
}

test_why_does_rmmod_say_in_use() {
	use_stock loop
	keep_open /dev/loop0
	refs_fixture
	trap 'run unpin; unload_stock' EXIT
	insmod /modules/wc_refs_user.ko
	whocalled holders modules > /dev/null
	run open_leaks 1
	as_named camera-hal ': < /dev/wc_refs'
	answers whocalled holders modules
	has "$answer" '1 +wc_leaky_open \[wc_refs\] +camera-hal'
	has "$answer" '1 +owned by module:wc_refs_user'
	has "$answer" '1 +owned by file:/dev/loop0 +sleep'
}

test_who_leaks_a_reference_to_a_device() {
	fixture wc_refs
	need_functions
	echo "$(script device_io get_device device_io get_device) cat /sys/devices/platform/wc_refs/uevent" > test.sh
	answers whocalled holders devices --counted --acquire get_device --release put_device --key arg1:u64 \
		-- sh test.sh
	run put_device
	run put_device
	has "$answer" '^ *2 .*wc_device_getter \[wc_refs\]'
	lacks "${answer%%totals*}" wc_device_io
}
