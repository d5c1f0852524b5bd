# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The largest sizes that we promise.

test_memory_can_track_a_million_objects() {
	if kconfig KASAN_GENERIC; then skip 'the guest is too small for this with KASAN'; fi
	fixture wc_holds
	load 'probes="watch memory size=1100000"'
	run leak 1000000 32
	same "$(totals memory | grep caller=wc_leaker | field holds) $(stat_of memory lost)" '1000000 0'
	same "$(grep -c caller=wc_leaker "$WC/holders")" 1000000
}
