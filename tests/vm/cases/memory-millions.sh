# alone
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# This needs RAM=3G and a TIMEOUT of an hour.

test_ten_million_holds() {
	fixture wc_holds
	load
	probe watch memory size=10100000
	run leak 10000000 32
	stats_say memory 'lost=0 missed_releases=0 exact=1'
	between "$(stat_of memory live)" 10000000 10100000
	whocalled holders memory -n 1 > answer
	cat answer
	has "$(cat answer)" ' 10000000 .* wc_leaker '
	run free
	between "$(stat_of memory live)" 1 100000
}
