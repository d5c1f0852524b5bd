# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The cases on strings and symbols that take longer.

test_the_next_module_at_a_pointers_address_gets_its_own_name() {
	local address

	start_strings
	insmod /modules/wc_calls.ko
	# The second load lands in the lowest hole, once the init sections have been freed.
	cycle 1
	sleep 1
	insmod /modules/wc_first.ko
	probe 'wc_named name=p value=arg3:sym'
	probe 'wc_named name=first if=arg3:sym==wc_first_caller'
	probe 'wc_named name=constant if=arg3:u64==wc_first_caller'
	address=$((0x$(address_of wc_first_caller)))
	run address $address
	run address $address
	replace_first
	run address $address
	rmmod wc_other
	run address $address
	same "$(texts p)" '1 [?], 1 [wc_other_caller\x20[wc_other]], 2 [wc_first_caller\x20[wc_first]]'
	stats_say first 'counted=2 filtered=2'
	stats_say constant 'counted=2 filtered=2'
}
