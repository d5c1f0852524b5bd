# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The locks watch: who waits for a mutex or an rwsem, and for whom.

test_a_chain_and_a_cycle_are_the_same_before_and_after_the_watch_starts() {
	local keys='task lock holder holder_task holder_state holder_at deadlock effective' expected

	start_actors
	expected='actor0 mutex - actor1 waiting wc_reads 1 1 wc_takes'
	expected="$expected, actor1 rwsem-read - actor0 waiting wc_takes 1 2 wc_reads"
	expected="$expected, actor2 rwsem-write - actor0 waiting wc_takes - 2 wc_takes"
	expected="$expected, actor4 mutex - actor3 sleeping wc_rests - 2 wc_takes"
	expected="$expected, actor5 mutex - actor3 sleeping wc_rests - 2 wc_takes"
	expected="$expected, actor7 rwsem-write readers - - - - 1 wc_takes"
	orders 'take 0 4' 'take 1 0' 'take 3 1' 'read 6 5'
	for older in 1 -; do
		orders 'try 0 0' 'try_read 1 4' 'try 2 4' 'try 4 1' 'try 5 1' 'try 7 5'
		[ $older = - ] || probe watch locks
		actor_waits > rows
		# shellcheck disable=SC2086 # they are words
		same "$(pick $keys < rows)" "$expected"
		same "$(head -n 1 rows | pick older | cut -d ' ' -f 1) $(field object < rows | sort -u | wc -l)" "$older 4"
		! kconfig KALLSYMS_ALL || has "$(cat rows)" 'object=wc_gate\[wc_wait\] .* task=actor0 '
		has "$(cat rows)" 'object=rwsem-[0-9a-f]{8} .* task=actor7 '
		for actor in 0 1 2 4 5 7; do run signal $actor; done
		prints_nothing actor_waits
	done
	same "$(actor_totals | total holds)" 12
	stats_say locks 'lost=0 listed=1'
}

test_random_waits_agree_with_a_ledger() {
	start_actors
	locks_agree_with_model 16 6
	has "$(cat all-rows)" holder_state=waiting
}

test_a_wait_is_split_among_its_holders() {
	start_actors
	probe watch locks comm=actor2
	enable_event hold
	for lock in 0 4; do
		orders "take 0 $lock" "take 1 $lock" "take 2 $lock"
		usleep 100000
		run give 0 $lock
		same "$(actor_waits | pick holder_task)" 'actor1 wc_takes'
		usleep 200000
		orders "give 1 $lock" "give 2 $lock"
		same "$(events hold | grep watch=locks | sed -E 's/.* action=([a-z]+) .* holder_task=([^ ]*) .*/\1 \2/' | xargs)" \
			'acquire actor0 handover actor0 handover actor1 release actor1'
	done
	same "$(actor_totals | pick lock holder_task holds)" \
		'mutex actor0 1 wc_takes, mutex actor1 0 wc_takes, rwsem-write actor0 1 wc_takes, rwsem-write actor1 0 wc_takes'
	between "$(caused actor0)" 200000000 "$(stat_of locks age_ns)"
	between "$(caused actor1)" 400000000 $(($(stat_of locks age_ns) - $(caused actor0)))
}
