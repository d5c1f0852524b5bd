# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# What Android's kernels and devices do differently.

need_jump_tables() { has_jump_tables || skip 'this kernel has no CFI jump tables'; }

test_every_watch_that_the_kernel_can_have_is_exact_from_the_start() {
	local watch

	load
	need_hook kretprobe
	for watch in $(field watches < "$WC/stats" | tr , ' '); do
		case $watch in *-off) continue ;; esac
		probe watch "$watch"
		same "$watch $(stat_of "$watch" exact)" "$watch 1"
	done
	between "$(wc -l < "$WC/probes")" 8 10
}

test_the_names_of_link_time_optimisation_match_like_other_suffixes() {
	load
	fixture wc_calls
	probe 'wc_numbered name=p'
	probe 'wc_hashed name=q'
	probe 'wc_target name=r skip=wc_numbered,wc_hashed'
	run renamed
	# A kernel may print the hash, or leave it out.
	same "$(grep -v '^#' "$WC/callers" | pick probe count | sed 's/[.$][0-9a-f]*//g')" \
		'p 1 wc_hashed, q 1 wc_calls_renamed, r 1 wc_calls_renamed'
}

test_a_call_through_a_jump_table_counts_once() {
	need_jump_tables
	load
	fixture wc_calls
	probe 'wc_leaver name=p'
	probe 'param_get_uint name=q stack=3'
	probe 'param_get_ui* name=r'
	run by_pointer
	cat /sys/module/whocalled/parameters/keys > /dev/null
	same "$(rows p | pick count) $(stat_of p functions)" '1 wc_calls_by_pointer 1'
	has "$(rows q | stacks)" '^param_get_uint;param_attr_show;module_attr_show$'
	same "$(stat_of q counted) $(stat_of q functions) $(stat_of r functions)" '1 1 1'
	probe 'wc_leaver name=pointed value=arg1:s32'
	run by_pointer 7
	same "$(rows pointed | total sum)" 7
	refused ENOENT 'no function matches' param_get_uint.cfi_jt
	refused ENOENT 'no function matches' '__typeid__*'
	same "$(whocalled list 'param_get_uint*' | grep -c param_get_uint)" 1
}

test_arguments_are_refused_where_the_optimiser_may_have_changed_them() {
	kconfig LTO_CLANG || skip 'this kernel has no link-time optimisation'
	load
	fixture wc_calls
	refused EINVAL 'may have changed the arguments of wc_trimmed' wc_trimmed value=arg2:s32
	refused EINVAL 'may have changed the arguments of path_openat' path_openat if=arg3:u32==0
	refused EINVAL 'add noclones' 'wc_t[ar]*' value=arg1:s32
	probe 'wc_trimmed name=counted'
	probe 'wc_t[ar]* name=p value=arg1:s32 noclones'
	probe 'msleep name=exported value=arg1:u32 comm=caller'
	run trimmed 5
	as_task caller tail_to_vmlinux 3
	same "$(stat_of counted counted) $(rows p | total sum) $(rows exported | total sum)" '1 5 3'
}

test_a_vendor_hook_is_probed_where_cfi_allows_it() {
	grep -q __tracepoint_android_vh_freq_qos_update_request /proc/kallsyms ||
		skip 'this kernel has no vendor hooks'
	load
	if ! have_hook tracepoint; then
		refused EOPNOTSUPP 'needs an event' :android_vh_freq_qos_update_request
		return
	fi
	probe ':android_vh_freq_qos_update_request name=p skip=freq_qos_*'
	need_policies
	echo 1200000 > "${POLICY}0/scaling_max_freq"
	has "$(rows p | pick count)" '1 store_scaling_max_freq'
}

test_an_operand_may_point_to_a_freed_object() {
	load
	fixture wc_calls
	probe 'wc_target name=p value=arg2@0:s32'
	run heap 7
	same "$(rows p | pick sum)" '7 wc_with_heap'
	run freed
	same "$(stat_of p hits)" 2
}

test_an_object_is_one_key_whatever_its_tag() {
	kconfig KASAN_HW_TAGS || skip 'this kernel does not tag its pointers'
	grep -qw mte /proc/cpuinfo || skip 'this guest has no MTE'
	load
	fixture wc_calls
	probe 'watch things acquire=wc_target key=arg2:u64 release=kfree release_key=arg1:u64'
	run heap
	run heap
	same "$(totals things | grep wc_with_heap | field holds) $(stat_of things live)" '2 0'
}

test_the_tools_advice_suits_a_phone() {
	mkdir -p /system/bin
	trap 'rm -r /system' EXIT
	: > /system/bin/getprop
	fails 1 'adb root' su nobody -c '/usr/local/bin/whocalled holders'
	cat failed > said
	fails 1 'put whocalled.ko beside this program' env -u WHOCALLED_MODULE whocalled holders
	cat failed >> said
	echo text > whocalled.ko
	fails 1 'not a module for this kernel.*KDIR=FOLDER' whocalled holders --module whocalled.ko
	lacks "$(cat said failed)" 'sudo|/lib/modules|modprobe'
}
