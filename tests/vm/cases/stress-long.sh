# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The long forms of stress.sh.

test_loading_and_unloading_under_load() { loads_and_unloads 20; }
test_changes_from_several_processes_at_once() { changes_from_several_processes 10; }
test_names_are_freed_while_hits_go_on() { sweeps_under_load 20; }
test_every_cpu_still_counts_after_hotplug() { survives_hotplug 5; }

test_each_allocation_for_a_line_failing_in_turn() {
	adds_with_failing_allocations 'wc_split stack skip=a cpu=0 name=x' 'watch wakeup size=16' \
		'wc_calls:wc_hit value=value name=x' 'watch memory size=16'
}

unload() { [ ! -e "$WC" ] || rmmod whocalled; }

test_each_allocation_at_load_failing_in_turn() {
	AFTER_EACH=unload fails_each_allocation insmod /modules/whocalled.ko 'sites=16 symbols=16 keys=16 probes=-freq-qos'
}
