# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Results, text, names for numbers and --wait, as the tool asks for them. See wc_sets() for the calls.

test_stat_takes_results_text_and_several_values() {
	need_functions
	need_hook perf
	fixture wc_modes
	stat_rows wc_set_mode --if 'retval:s32 == -EINVAL || arg1:str == "bogus"' --value arg1:str -- sh -c "$(script set)"
	same "$(pick count text < rows)" '1 bogus wc_sets, 1 no\x20such wc_sets'
	stat_rows wc_modes:wc_mode_set --value mode --value flags --if 'mode == FAST || mode == SLOW' \
		--if '!(flags == QUIET)' -- sh -c "$(script set)"
	same "$(pick count sum sum2 < rows)" '2 10 25 wc_sets'
	fails 1 'Did you mean FAST' whocalled stat wc_modes:wc_mode_set --if 'mode == FSAT' -d 0.1
	fails 2 'at most 4 operands' whocalled stat wc_modes:wc_mode_set --value mode,mode,mode,mode --value ret
}

test_stat_waits_for_an_event_and_its_names() {
	load probes=-freq-qos
	need_hook perf
	stat_rows wc_modes:wc_mode_set --wait --value flags --by +value --if 'mode == FAST || flags & FORCED' \
		-- insmod /modules/wc_modes.ko
	same "$(pick value text < rows)" '1 QUIET wc_sets, 20 FORCED|0x10 wc_sets, 5 QUIET|FORCED wc_sets'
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
	rmmod wc_modes
	same "$(rows mode | pick count value text)" '2 0 - wc_sets, 2 3 FAST wc_sets'
	same "$(rows flags | pick count text)" '1 FORCED|0x10 wc_sets, 2 none wc_sets'
	same "$(rows ret | pick count text)" '1 -EINVAL wc_sets'
}
