# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Results, text, names for numbers and --wait, as the tool asks for them. See wc_sets() for the calls.

test_stat_takes_results_text_and_several_values() {
	need_functions
	need_hook perf
	fixture wc_modes
	same "$(table stat wc_set_mode --if 'retval:s32 == -EINVAL || arg1:str == "bogus"' --value arg1:str \
		-- sh -c "$(script set)")" '1 wc_sets bogus, 1 wc_sets no such'
	whocalled stat wc_set_mode --value arg2:u32 --value retval:u8,arg2:u8 --if 'arg2:u32 == 1 || arg2:u32 < 6' \
		--if '!(arg2:u32 == 1)' -f snapshot -- sh -c "$(script set)" > out
	same "$(for key in count sum sum2 sum3; do grep ' count=' out | total $key; done | xargs)" "3 5 $((256 - 22)) 5"
	fails 1 'Did you mean FAST' whocalled stat wc_modes:wc_mode_set --if 'mode == FSAT' -d 0.1
	fails 2 'at most 4 operands' whocalled stat wc_modes:wc_mode_set --value mode,mode,mode,mode --value ret
}

test_stat_waits_for_an_event_and_its_names() {
	load probes=-freq-qos
	need_hook perf
	same "$(table stat wc_modes:wc_mode_set --wait --value flags --by +value --if 'mode == FAST || flags & FORCED' \
		-- insmod /modules/wc_modes.ko)" '1 wc_sets FORCED|0x10, 1 wc_sets QUIET, 1 wc_sets QUIET|FORCED'
}

test_a_probe_line_has_the_events_own_names() {
	load probes=-freq-qos
	need_hook perf
	fixture wc_modes
	probe 'wc_modes:wc_mode_set name=mode value=mode by=value if=mode!=SLOW'
	probe 'wc_modes:wc_mode_set name=flags value=flags by=value if=flags==FORCED|0x10||flags==none'
	probe 'wc_modes:wc_mode_set name=ret value=ret by=value if=ret==-EINVAL'
	refused EINVAL "'QUIET' is not" 'wc_modes:wc_mode_set if=mode==QUIET'
	refused EINVAL "is not" 'wc_modes:wc_mode_set if=flags&QUIET|'
	run set
	same "$(rows mode | pick value text)" '0 - wc_sets, 0 - wc_sets, 3 FAST wc_sets, 3 FAST wc_sets'
	same "$(rows flags | pick text)" 'FORCED|0x10 wc_sets, none wc_sets, none wc_sets'
	same "$(rows ret | pick count text)" '1 -EINVAL wc_sets'
}
