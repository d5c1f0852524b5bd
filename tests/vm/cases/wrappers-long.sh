# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The score on thirty popular targets. V=1 shows it, and that of the direct caller.

test_popular_targets_get_the_useful_answer() {
	load probes=-freq-qos
	score level=1
	score past
	between "$(grep -c ^right verdicts)" 20 30
	file_lacks verdicts ^wrong
}
