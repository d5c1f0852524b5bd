# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Every name was on the call path.

# begins COMMAND STACK: the stack after COMMAND begins so.
begins() {
	# shellcheck disable=SC2086 # the command has arguments
	has "$(stack_after $1)" "^$(echo "$2" | sed 's/[().]/\\&/g');"
}

puts_tail_calls_back() {
	probe "$TARGET stack"
	begins tail 'wc_target;wc_leaver (tail);wc_calls_leaver'
	has "$(rows p)" " caller=wc_leaver \\[$FIXTURE\\] \\(tail\\) stack="
	begins tail 'wc_target;wc_leaver (tail);wc_calls_leaver'
	begins tail_deep 'wc_target;wc_stayer;wc_leaver_to_stayer (tail);wc_calls_deep'
	begins tail_chain 'wc_target;wc_leaver_to_leaver (tail);wc_calls_chain'
	begins tail_by_pointer 'wc_target;wc_leaver_by_pointer (tail);wc_calls_pointer_leaver'
	probe -p
	probe "$TARGET"
	run tail
	run tail
	same "$(rows p | pick count)" '2 wc_leaver (tail)'
}
test_a_function_that_left_by_a_tail_call_is_put_back() { each_hook puts_tail_calls_back; }

test_a_tail_call_from_a_module_into_vmlinux() {
	load
	fixture wc_calls
	probe 'msleep name=p stack=3 comm=caller'
	as_task caller tail_to_vmlinux 1
	same "$(rows p | stacks)" 'msleep;wc_leaver_to_vmlinux (tail);wc_calls_vmlinux'
}

invents_nothing() {
	probe "$TARGET stack"
	begins by_pointer 'wc_target;wc_calls_by_pointer'
	has "$(stack_after alias)" '^wc_target;wc_(stayer|alias);wc_calls_alias;'
	has "$(stack_after static_call)" '^wc_target;wc_calls_static;'
	[ "$ARCH" != x86 ] || begins lookalike 'wc_target;wc_lookalike;lookalike'
	lacks "$(stack_after chain 1)" '\(tail\).*(set_run|chain)|thunk|__SCT__'
}
test_nothing_is_invented_from_thunks_aliases_static_calls_or_lookalikes() {
	each_hook invents_nothing
}

test_nothing_is_invented_from_a_static_call_in_vmlinux() {
	kconfig HAVE_STATIC_CALL_INLINE || skip 'this kernel does not patch call instructions'
	load
	fixture wc_calls
	probe 'wc_target name=p stack'
	run retarget 1
	printf renamed > /proc/self/comm
	run retarget 0
	has "$(rows p | stacks)" '^wc_target;wc_old_callee;__set_task_comm;comm_write;'
}

knows_cold_parts() {
	probe "$TARGET stack"
	run cold 1
	has "$(rows p | stacks)" '^wc_target;wc_hot\.cold[.0-9]*;wc_calls_hot;'
	probe -p
	probe "$TARGET skip=wc_hot,wc_stayer"
	run cold 1
	same "$(rows p | pick count)" '2 wc_calls_hot'
}
test_a_cold_part_is_its_own_function() {
	grep -q 'wc_hot\.cold' /modules/wc_calls.ko || skip 'this compiler makes no cold parts'
	each_hook knows_cold_parts
}

test_a_live_patch_does_not_bring_back_the_function_it_replaced() {
	local enabled=/sys/kernel/livepatch/wc_patch/enabled

	kconfig LIVEPATCH || skip 'this kernel has no live patching'
	load
	fixture wc_calls
	fixture wc_patch
	FIXTURE=wc_calls
	eventually reads "${enabled%/*}/transition" 0
	probe 'wc_target name=p stack'
	probe 'wc_calls:wc_hit name=t stack'
	run patched
	grep -v '^#' "$WC/callers" | stacks | cut -d ';' -f 1-3 | sort -u > seen
	echo 0 > $enabled
	eventually rmmod wc_patch
	same "$(cat seen)" 'wc_target;wc_replacement;wc_calls_patched'
}

names_the_last_instruction() {
	probe "$TARGET stack"
	begins last_instruction 'wc_target;wc_never_returns;wc_ends_in_call;wc_thread'
	has "$(rows p)" 'wc_ends_in_call\+(0x[0-9a-f]+)/\1 '
	lacks "$(rows p | stacks)" '\?'
}
test_a_call_that_ends_its_function_is_not_blamed_on_the_next() {
	each_hook names_the_last_instruction
}

# interrupt_is_not_blamed HANDLER: p has skip=*, and the hit broke into wc_spinner.
interrupt_is_not_blamed() {
	has "$(rows p | stacks)" "^wc_target;$1;.*;wc_spinner;wc_spinner_caller;.*;vfs_write;"
	lacks "$(rows p | stacks)" '\(tail\);wc_spinner|\?'
	same "$(rows p | pick count)" '1 ?'
	echo clear > "$WC/callers"
}

# Every frame up to the interrupt's entry is skipped, and none after it.
BEFORE_ENTRY='wc_in_*,*irq*,*interrupt*,*sysvec*,*nmi*,*NMI*,tasklet*,el1*,gic_*,*ipi*,*IPI*,*smp_call*,*stack*'

stops_at_interrupts() {
	probe "$TARGET stack skip=$BEFORE_ENTRY"
	run hardirq
	interrupt_is_not_blamed wc_in_hardirq
	run softirq
	if kconfig PREEMPT_RT; then
		has "$(rows p | stacks)" '^wc_target;wc_in_softirq;.*;kthread;'
	else
		interrupt_is_not_blamed wc_in_softirq
	fi
}
test_the_task_that_an_interrupt_broke_into_is_not_blamed() { each_hook stops_at_interrupts; }

spinning() { grep -q "^cpu=$1 .*wc_spinner" "$WC/running"; }

# Another task may have the CPU just then.
nmi_meets_spinner() {
	on_cpu 0 spin 60 &
	eventually spinning 0
	inject_nmi
	wait $!
	rows p > all
	grep -q wc_spinner all
}

stops_at_nmi() {
	run take_nmi
	probe "$TARGET stack skip=$BEFORE_ENTRY"
	move_to 1
	nmi_meets_spinner || nmi_meets_spinner || nmi_meets_spinner
	has "$(stacks < all)" '^wc_target;wc_in_nmi;.*;wc_spinner;wc_spinner_caller;.*;vfs_write;'
	lacks "$(pick < all)" wc_spinner
}
test_a_hit_in_an_nmi() {
	[ "$ARCH" = x86 ] || skip "QEMU cannot inject an NMI on $ARCH"
	each_hook stops_at_nmi
}

matches_through_suffixes() {
	probe 'wc_cloned name=p'
	probe 'wc_linked name=q'
	probe 'wc_target name=r skip=wc_stayer,wc_cloned,wc_linked'
	run clones
	same "$(grep -v '^#' "$WC/callers" | pick probe target)" \
		'p wc_cloned wc_linked.llvm.12345, q wc_linked wc_calls_clones, r wc_target wc_calls_clones'
	printf '%s\n' -q -r > "$WC/probes"
}
test_targets_and_skips_match_through_suffixes() { each_function_hook matches_through_suffixes; }

counts_a_call_once() {
	local command

	probe 'wc_split name=p'
	for command in 'split 0' 'split 1' 'split 2' 'split_by_pointer 1' 'split_by_pointer 2' \
			'split_by_tail 1' 'split_by_pointer 0' part part_by_pointer; do
		echo clear > "$WC/callers"
		run "$command"
		same "$command: $(stat_of p counted)" "$command: 1"
	done
	probe -p
	probe 'wc_split.part.0 name=p'
	run split 1
	same "$(rows p | pick)" wc_split
}
test_a_call_to_a_split_function_counts_once() { each_function_hook counts_a_call_once; }

test_functions_that_share_a_name_are_all_hooked() {
	load
	fixture wc_calls
	fixture wc_first
	probe 'wc_namesake name=p level=0'
	run namesake
	FIXTURE=wc_calls run namesake
	same "$(rows p | grep -o '\[.*\]' | sort | xargs) $(stat_of p functions)" '[wc_calls] [wc_first] 2'
}

test_skip_gives_the_bytes_to_the_real_user() {
	load
	need_hook perf
	fixture wc_calls
	probe 'kmem:kmalloc name=p value=bytes_alloc skip=*kmalloc*,wc_wrapper_*'
	run near 100
	run far 1000
	run far 1000
	same "$(rows p | grep caller=wc_ | pick count sum)" \
		"1 $(slab_bytes 128 1) wc_user_near, 2 $(slab_bytes 1k 2) wc_user_far"
}

test_no_file_or_event_holds_a_kernel_address() {
	local offset TRACEFS=$TRACEFS/instances/fresh
	# shellcheck disable=SC2034 # enable_event reads it
	local EVENTS=$TRACEFS/events/whocalled

	load
	# The kernel pads records with whatever was there, so write only to pages that are new.
	mkdir "$TRACEFS"
	echo 0 > "$TRACEFS/options/overwrite"
	enable_event call
	enable_event hold
	probe 'watch memory stack'
	probe 'kmem:kmalloc stack emit'
	taskset 1 mixed_work 5
	echo 0 > "$TRACEFS/tracing_on"
	{ cat "$WC"/* "$TRACEFS/trace"; dmesg; } > all
	has "$(grep -c stack= all)" '[0-9]{3}'
	file_lacks all 'ffff[0-9a-f]{12}|1844674[0-9]{13}|-[0-9]{14}'
	dd if="$TRACEFS/per_cpu/cpu0/trace_pipe_raw" of=raw bs=4096 count=8
	rmdir "$TRACEFS"
	has "$(grep -ac '+0x' raw)" '^[1-9]'
	# A record begins at any multiple of four bytes.
	for offset in 0 4; do od -A n -v -t x8 -w8 -j $offset raw; done | grep -v ffffffffffffffff > words
	file_lacks words '^ ffff(ffff[89a-f]|[08-c][0-9a-f]{4})[0-9a-f]{7}$'
}
