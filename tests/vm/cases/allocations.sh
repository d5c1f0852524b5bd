# alone
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Each allocation fails in turn. This takes a strict kernel.

test_each_allocation_for_a_line_failing_in_turn() {
	adds_with_failing_allocations 'wc_split stack skip=a cpu=0 name=x' 'watch wakeup size=16' \
		'wc_calls:wc_hit value=value name=x' 'watch memory size=16'
}

unload() { [ ! -e "$WC" ] || rmmod whocalled; }

test_each_allocation_at_load_failing_in_turn() {
	local left

	allow_faults
	# The kernel's loader warns if its own fail. It has made them all when a bad size is refused.
	left=$(fail_nth 99999 insmod /modules/whocalled.ko keys=1 2> /dev/null) || true
	between "$left" 1 99999
	SPARED=$((99999 - left - 8)) AFTER_EACH=unload fails_each_allocation \
		insmod /modules/whocalled.ko 'sites=16 symbols=16 keys=16'
}
