# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Probe lines: every option, through every hook that it applies to.

counts_by_caller() {
	probe "$TARGET"
	run chain 5
	run null
	has "$(rows p)" "^probe=p target=[a-z_:]+ count=5 sum=0 caller=wc_inner\\+0x[0-9a-f]+/0x[0-9a-f]+ \\[$FIXTURE\\]\$"
	same "$(rows p | pick count)" '1 wc_with_null, 5 wc_inner'
	same "$(head -n 1 "$WC/callers")" '# whocalled 1'
	same "$(stat_of p exact)" 1
}
test_hits_are_counted_by_caller() { each_hook counts_by_caller; }

chooses_the_caller() {
	probe "$TARGET level=0"
	probe "${TARGET%% *} name=l3 level=3"
	probe "${TARGET%% *} name=skip skip=wc_inner,*_middle"
	probe "${TARGET%% *} name=both level=2 skip=wc_middle,wc_inner"
	probe "${TARGET%% *} name=none skip=*"
	run chain 1
	same "$(grep -v '^#' "$WC/callers" | pick probe)" \
		'both wc_outer, l3 wc_outer, none ?, p wc_target, skip wc_outer'
	printf -- '-%s\n' l3 skip both none > "$WC/probes"
}
test_level_and_skip_choose_the_caller() { each_hook chooses_the_caller; }

keeps_stacks() {
	probe "$TARGET stack"
	has "$(stack_after chain 1)" '^wc_target;wc_inner;wc_middle;wc_outer;chain;.*;vfs_write;.*(entry_SYSCALL_64.*|el0(t_64)?_sync)$'
	has "$(stack_after realigned 20)" '^wc_target;wc_inner;wc_realigned;.*;vfs_write;.*[^?]$'
	same "$(stack_after paths 1 90 | tr ';' '\n' | wc -l)" 64
	probe -p
	probe "$TARGET stack=3"
	same "$(stack_after chain 1)" 'wc_target;wc_inner;wc_middle'
}
test_a_stack_begins_at_level_0_and_has_the_depth_asked_for() { each_hook keeps_stacks; }

tells_stacks_apart() {
	probe "$TARGET stack"
	run paths 256 8
	run paths 256 8
	same "$(rows p | wc -l) $(rows p | field count | sort -u)" '256 2'
}
test_stacks_that_differ_in_one_frame_are_counted_apart() { each_hook tells_stacks_apart; }

reads_arguments() {
	probe 'wc_target name=p value=arg1:s32'
	probe 'wc_target name=narrow value=arg1:u8'
	probe 'wc_target name=one value=arg2@0:s32'
	probe 'wc_target name=two value=arg2@8@4:u16'
	run chain 3 -1 2
	same "$(grep -v '^#' "$WC/callers" | pick probe sum min max)" \
		'narrow 259 1 255 wc_inner, one -21 -7 -7 wc_inner, p 3 -1 3 wc_inner, two 1539 513 513 wc_inner'
	run null
	same "$(stat_of one hits) $(stat_of one counted) $(stat_of one lost_fault)" '4 3 1'
	printf -- '-%s\n' narrow one two > "$WC/probes"
}
test_a_value_is_an_argument_or_what_it_points_to() { each_function_hook reads_arguments; }

test_a_value_is_a_field_of_its_own_type() {
	load
	need_hook perf
	fixture wc_calls
	probe 'wc_calls:wc_hit name=signed value=value'
	probe 'wc_calls:wc_hit name=byte value=low'
	probe 'wc_calls:wc_hit name=far value=thing@8@4:u16'
	run chain 2 -3 1
	same "$(grep -v '^#' "$WC/callers" | pick probe sum)" \
		'byte 507 wc_inner, far 1026 wc_inner, signed -5 wc_inner'
	refused EINVAL 'no .*field .colour.; it has low label value thing' 'wc_calls:wc_hit value=colour'
	rmmod whocalled
}

test_by_splits_the_rows() {
	load
	fixture wc_calls
	probe 'wc_target name=task by=task'
	probe 'wc_target name=value by=value value=arg1:s32'
	probe 'wc_target name=cpu by=cpu'
	probe 'wc_target name=all by=cpu,value,task value=arg1:s32 stack=2'
	on_cpu 0 chain 2 5 0
	on_cpu 1 chain 3 -1 0
	same "$(rows value | pick value count)" '-1 3 wc_inner, 5 2 wc_inner'
	same "$(rows cpu | pick cpu count)" '0 2 wc_inner, 1 3 wc_inner'
	same "$(rows task | pick task count)" 'sh 2 wc_inner, sh 3 wc_inner'
	has "$(rows all | bare)" ' task=sh pid=[0-9]+ value=-1 cpu=1 caller=wc_inner stack=wc_target;wc_inner$'
}

test_a_task_name_cannot_forge_a_field_or_a_row() {
	load
	fixture wc_calls
	probe 'wc_target name=p by=task'
	as_task 'a b=c;\\\n\033[1m\0302\0233' chain 1
	same "$(rows p | field task)" 'a\x20b\x3dc\x3b\x5c\x0a\x1b[1m\xc2\x9b'
}

test_conditions_compare_by_the_operands_type() {
	local expected

	load
	fixture wc_calls
	for expected in 'arg1:s32==0 1' 'arg1:s32!=0 6' 'arg1:s32<-1 2' 'arg1:s32<=-1 3' \
			'arg1:s32>1 2' 'arg1:s32>=1 3' 'arg1:u32>1 5' 'arg1:s32&0x2 4' \
			'arg1:u32<0 0' 'arg1:u32>=0 7' 'arg1:u64<=18446744073709551615 7' \
			'arg1:s32>-3&&arg1:s32<2&&arg2@0:s32==-7 4'; do
		probe "wc_target name=p if=${expected% *}"
		run chain 7 -3 1
		same "$(stat_of p counted) $(stat_of p hits)" "${expected#* } 7"
		same "$(stat_of p filtered)" $((7 - ${expected#* }))
		probe -p
	done
}

test_filters_pick_tasks_and_cpus() {
	local self

	load
	fixture wc_calls
	read -r self _ < /proc/self/stat
	probe "wc_target name=pid pid=$self"
	probe 'wc_target name=comm comm=wan?ed*'
	probe 'wc_target name=start comm=want*'
	probe 'wc_target name=whole comm=wanted-one'
	probe 'wc_target name=short comm=wanted'
	probe 'wc_target name=long comm=wanted-one-and-more'
	probe 'wc_target name=cpu cpu=1,3 comm=sh'
	run chain 1
	as_task wanted-one chain 2
	on_cpu 1 chain 4
	on_cpu 0 chain 8
	same "$(grep -v '^#' "$WC/callers" | pick probe count)" \
		'comm 2 wc_inner, cpu 4 wc_inner, pid 1 wc_inner, start 2 wc_inner, whole 2 wc_inner'
}

test_children_include_an_orphan_and_no_stranger() {
	local head

	load
	fixture wc_calls
	mkfifo go later finished
	(read -r _ < go; run chain 1; ( (read -r _ < later; run chain 2; echo > finished) & )) &
	head=$!
	probe "wc_target name=p pid=$head children"
	echo > go
	wait $head
	(run chain 4)
	echo > later
	read -r _ < finished
	same "$(stat_of p counted) $(stat_of p filtered)" '3 4'
}

test_children_of_a_thread_include_its_process() {
	load
	fixture wc_calls
	mkfifo go
	(read -r _ < go; echo chain 3) | in_thread "/sys/module/$FIXTURE/parameters/run" > id &
	eventually test -s id
	probe "wc_target name=p pid=$(cat id) children"
	run chain 1
	echo > go
	wait $!
	same "$(stat_of p counted) $(stat_of p filtered)" '3 1'
}

emits() {
	enable_event call
	probe "$TARGET"
	run chain 1
	prints_nothing events call
	probe -p
	probe "$TARGET emit stack=3"
	run chain 1
	same "$(events call | bare)" 'probe=p value=0 caller=wc_inner stack=wc_target;wc_inner;wc_middle'
	same "$(stat_of p counted)" 1
}
test_emit_adds_an_event_for_each_hit() { each_hook emits; }

test_an_event_has_its_value_and_fits_however_deep_the_stack() {
	load
	fixture wc_calls_notrace
	enable_event call
	probe 'wc_target name=p emit value=arg1:s32'
	run chain 1 -9
	has "$(events call)" '^probe=p value=-9 caller=wc_inner\+0x[0-9a-f]+/0x[0-9a-f]+ \[wc_calls_notrace\]$'
	probe -p
	probe 'wc_target name=p emit stack'
	run paths 1 90
	has "$(events call | stacks)" '^wc_target(;wc_left){20,63}(;\?)?$'
}

test_a_glob_has_rows_for_each_of_its_functions() {
	load
	fixture wc_calls
	probe 'wc_[im]*[er] name=p'
	run chain 2
	same "$(rows p | pick target count)" 'wc_inner 2 wc_middle, wc_middle 2 wc_outer'
	probe 'vfs_wr*'
	run chain 1
	has "$(rows 'vfs_wr*' | pick target)" 'vfs_write ksys_write'
}

test_functions_and_tracepoints_of_vmlinux() {
	load
	probe 'vfs_read comm=wc'
	probe 'sched:sched_process_exec level=0'
	/bin/wc /proc/version
	has "$(rows vfs_read | pick target)" 'vfs_read ksys_read'
	has "$(rows sched:sched_process_exec | pick)" '^(bprm_execve|exec_binprm)'
}

test_a_function_is_found_by_an_alias() {
	local name

	[ "$ARCH" = x86 ] || skip 'only x86 has aliases for its system calls'
	load
	need_hook kprobe
	for name in __x64_sys_getppid __do_sys_getppid; do probe $name; done
	sh -c :
	between "$(stat_of __x64_sys_getppid counted)" 1 9
	same "$(stat_of __do_sys_getppid counted)" "$(stat_of __x64_sys_getppid counted)"
}

test_a_system_calls_event_is_counted_with_no_caller() {
	load
	need_hook perf
	kconfig FTRACE_SYSCALLS || skip 'this kernel has no events for system calls'
	probe 'syscalls:sys_enter_sync name=p by=task'
	sync
	same "$(rows p | pick task count)" 'sync 1 ?'
}

test_clear_zeroes_one_probe_or_all() {
	load
	fixture wc_calls
	probe 'wc_target name=a if=arg1:s32==0'
	probe 'wc_target name=b'
	run chain 2 0 1
	echo clear a > "$WC/callers"
	run chain 1
	same "$(stat_of a hits) $(stat_of b hits)" '1 3'
	echo clear > "$WC/callers"
	same "$(cat "$WC/callers")" '# whocalled 1'
}

test_a_temp_probe_ends_with_its_file_even_after_kill_9() {
	load
	fixture wc_calls
	sh -c "exec 4>> $WC/probes; echo wc_target temp >&4; echo wc_inner >&4; : > ready; exec sleep 99" &
	eventually test -e ready
	has "$(cat "$WC/probes")" '^wc_target temp$'
	kill -9 $!
	wait
	same "$(xargs < "$WC/probes")" 'watch freq-qos wc_inner'
}

test_the_probes_file_can_be_written_back() {
	fixture wc_calls
	load
	probe '  wc_target   name=p	stack=4 value=arg1:s32 '
	printf 'wc_inner\r\n\n# a comment\nwatch memory size=100' > "$WC/probes"
	cat "$WC/probes" > saved
	has "$(cat saved)" '^wc_target name=p stack=4 value=arg1:s32$'
	cat saved > "$WC/probes"
	same "$(cat "$WC/probes")" "$(cat saved)"
	rmmod whocalled
	load
	dd if=saved of="$WC/probes" bs=4096
	same "$(cat "$WC/probes")" "$(cat saved)"
}

test_a_line_may_span_a_full_buffer() {
	fixture wc_calls
	load
	printf '%1020s%s\n' '' 'wc_target name=p' > line
	dd if=line of="$WC/probes" bs=1024
	has "$(cat "$WC/probes")" '^wc_target name=p$'
}

test_the_parameter_adds_lines_and_can_change_the_default() {
	fixture wc_calls
	load 'probes="wc_target name=p; wc_inner;watch freq-qos stack"'
	same "$(xargs < "$WC/probes")" 'wc_target name=p wc_inner watch freq-qos stack'
	rmmod whocalled
	load probes=-freq-qos
	prints_nothing cat "$WC/probes"
	rmmod whocalled
	if load 'probes="wc_target;wc_nonesuch"' 2> /dev/null; then fail 'loaded with a bad line'; fi
	has "$(dmesg)" 'no function matches wc_nonesuch'
}
