# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The watch locks, as the tool shows it. V=1 shows the answer that docs/locks.md quotes.

test_holders_names_a_deadlock_and_follows_a_chain_to_its_root() {
	start_actors
	orders 'take 0 0' 'take 1 4' 'try 0 4' 'try 1 0' 'take 3 1' 'take 4 2' 'take 4 1' 'take 5 2' 'read 6 5' 'take 7 5'
	whocalled holders locks > out
	cat out
	has "$(cat out)" '^DEADLOCK: 2 tasks'
	has "$(cat out)" 'actor0 .* waits in wc_takes .* for rwsem .*, held by actor1'
	has "$(grep -A 1 'held by actor4' out | tail -n 1)" 'held by actor3 .* sleeps in wc_rests'
	has "$(cat out)" 'held by readers'
	has "$(whocalled doctor)" '^ok +watch locks'

	whocalled holders locks -f snapshot -o before
	has "$(whocalled report before)" '^DEADLOCK: 2 tasks'
	same "$(whocalled holders locks -f csv | grep -c '^holders,.*,actor[0-9],')" 5
	orders 'signal 0' 'give 0 0'
	whocalled holders locks -f snapshot -o after
	lacks "$(whocalled report after)" DEADLOCK
	has "$(whocalled diff before after | tr -s " ")" '^ 5 3 -2 wc_takes'
}

test_a_recording_splits_a_wait_among_its_holders() {
	start_actors
	whocalled record --watch locks -a -o trace.dat -- \
		sh -c "$(script 'take 0 0' 'take 1 0' 'take 2 0' 'give 0 0' 'give 1 0' 'give 2 0')"
	whocalled report trace.dat > out
	has "$(squeezed out)" '^2 .* actor0 \([0-9]+\)$'
	has "$(squeezed out)" '^0 .* actor1 \([0-9]+\)$'
	has "$(squeezed out)" '^2 .* wc_takes \[wc_wait\]$'
}
