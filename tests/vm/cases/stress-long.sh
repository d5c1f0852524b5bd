# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The long forms of stress.sh.

test_loading_and_unloading_under_load() { loads_and_unloads 8; }
test_changes_from_several_processes_at_once() { changes_from_several_processes 10; }
test_names_are_freed_while_hits_go_on() { sweeps_under_load 10; }
test_every_cpu_still_counts_after_hotplug() { survives_hotplug 5; }
