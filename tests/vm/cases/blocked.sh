# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The blocked watch: who sleeps, and where.

is_waiting() { holders blocked | grep -q wc_waiter; }

test_blocked_names_the_sleeper_and_not_the_scheduler() {
	start_watch blocked comm=sleep* stack
	as_task sleepy sleep 300
	as_task sleepy sleep 500
	as_task other sleep 100
	totals blocked | grep caller=wc_ > slept
	same "$(pick holds < slept)" '2 wc_sleeper'
	between "$(field held_ns < slept)" 700000000 9000000000
	between "$(field longest_ns < slept)" 400000000 "$(($(field held_ns < slept) - 200000000))"
	as_task sleepless wait &
	eventually is_waiting
	has "$(holders blocked | grep wc_waiter)" "object=sleepless-[0-9]+ .* stack=__schedule"
	run wake
	wait
	same "$(holders blocked | grep wc_waiter | pick_or_none)" none
}
