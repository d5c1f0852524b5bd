# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# What the cases of the watch "locks" share. fixture/wc_wait.c has the actors and their locks.

WAIT_FIXTURE=/sys/module/wc_wait/parameters

start_actors() {
	! kconfig PREEMPT_RT || skip 'the watch is refused under PREEMPT_RT'
	fixture wc_wait
	load
}

# orders 'ORDER ACTOR LOCK'...
orders() { for order; do run "$order"; done; }

# The kernel's own tasks may wait for a lock at any moment.
actor_waits() { holders locks | sed -n 's/\\x20/ /g; / task=actor/p'; }
actor_totals() { totals locks | sed -nE '/ caller=wc_(takes|reads)/p'; }

# caused HOLDER: the nanoseconds that actors have waited for an actor, or for readers.
caused() {
	{ actor_totals | sed -nE "/ holder(_task)?=$1 /p"; echo held_ns=0; } | total held_ns
}

waits_agree_with_ledger() {
	local keys='task effective lock holder holder_task holder_pid holder_state deadlock'

	actor_waits > rows
	# shellcheck disable=SC2086 # they are words
	same "$(pick_or_none $keys < rows)" "$(pick_or_none $keys < $WAIT_FIXTURE/waits)"
	cat rows >> all-rows
}

# locks_agree_with_model SEED ROUNDS: each round is twelve random steps, and then a look.
locks_agree_with_model() {
	local holder least slack

	probe watch locks
	run shuffle 1 "$1"
	for _ in $(count_to "$2"); do
		run shuffle 12
		waits_agree_with_ledger
	done
	run finish
	waits_agree_with_ledger
	cp $WAIT_FIXTURE/times ledger
	actor_totals > sums
	echo "$(wc -l < all-rows) rows, $(grep -c deadlock=1 all-rows) in a deadlock; $(cat ledger)"
	same "$(total holds < sums)" "$(field waits < ledger)"
	slack=$(field slack < ledger)
	for holder in readers $(seq 0 7 | sed 's/^/actor/'); do
		least=$(field "$holder" < ledger)
		# Two clocks measure it, which may differ by a little.
		between "$(caused "$holder")" $((least - least / 1000)) $((least + slack))
	done
	between "$(total held_ns < sums)" 1 "$(tr ' ' '\n' < ledger | sed 's/.*=/sum=/' | total sum)"
	stats_say locks 'lost=0 listed=1'
}
