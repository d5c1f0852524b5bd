# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The module's index of vmlinux has the functions that /proc/kallsyms has.

# One in so many of the functions that the kernel's own tracer lists, from all over the text.
sampled_functions() {
	awk 'NF == 1 && !/^__ftrace_invalid/ && ++n % 12000 == 0' "$TRACEFS/available_filter_functions"
}

test_the_tables_of_kallsyms_are_found() {
	load probes=-freq-qos
	probe 'vfs_rea[d] name=p'
	stats_say p attached=1
	lacks "$(dmesg)" 'whocalled: cannot read the tables of kallsyms'
}

# A glob is used, because a plain name that the index lacks is also looked up by a kprobe.
test_globs_find_functions_all_over_the_text() {
	local name names

	load probes=-freq-qos
	need_hook ftrace
	names=$(sampled_functions)
	has "$names" .
	for name in $names; do
		probe "${name%?}[${name#"${name%?}"}] name=p pid=1"
		between "$(stat_of p attached)" 1 999
		probe -p
	done
}
