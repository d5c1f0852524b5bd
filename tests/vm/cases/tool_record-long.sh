# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The channel that carries a recorder's calls: many texts, full tables and buffers, and interrupts.

counts_and_stacks() { sed -E 's/.* count=([0-9]+) .* stack=/\1 /' | sort; }

# The answer comes from a second probe's table, which does not pass through the channel.
test_more_stacks_than_the_channel_remembers_keep_their_names() {
	start_calls
	probe wc_target name=p stack
	whocalled record wc_target --stack -b 16384 -- \
		sh -c "$(script 'paths 4096 12' 'paths 100 12' 'paths 100 12' 'paths 3000 12')" 2> said
	same "$(recorded said) $(lost said) $(rows p | wc -l)" '7296 0 4096'
	rows p | counts_and_stacks > counted
	whocalled report --by +stack -f snapshot trace.dat | grep ' count=' | counts_and_stacks | cmp - counted
}

test_calls_that_have_no_row_keep_their_names() {
	load keys=32
	start_calls
	whocalled record wc_target --stack -b 16384 -- sh -c "$(script 'paths 4096 12') grep ^probe= $WC/stats > stats" 2> said
	between "$(field overflow < stats)" 1000 4096
	same "$(whocalled report --by +stack -f snapshot trace.dat | grep -c ' count=1 ')" 4096
}

test_small_buffers_wrap_around_and_count_what_they_drop() {
	local cpu

	start_calls
	whocalled record wc_target --stack -a -b 8 2> said &
	eventually recorders_are 1
	for cpu in 0 1 2 3; do
		(move_to $cpu; for _ in $(seq 40); do run paths 25 5; usleep 10000; done) &
		set -- "$@" $!
	done
	wait "$@"
	kill -INT "$(pidof whocalled)"
	wait
	same $(($(recorded said) + $(lost said))) 4000
	between "$(recorded said)" 500 4000
	whocalled report --by +stack -f snapshot trace.dat | grep ' count=' > out
	same "$(total count < out)" "$(recorded said)"
	between "$(sed 's/.* stack=//' out | sort -u | wc -l)" 2 25
}

test_interrupts_that_share_a_row_keep_their_handlers() {
	start_calls
	whocalled record wc_target -a -- sh -c "$(script hardirq softirq hardirq softirq softirq 'chain 1')" 2> said
	same "$(whocalled report --by +task -f snapshot trace.dat | grep ' count=' | notes count context handler)" \
		'1 - -, 2 hardirq wc_in_hardirq, 3 softirq wc_in_softirq'
}

test_nmis_that_interrupt_a_hit_are_recorded() {
	[ "$ARCH" = x86 ] || skip 'only x86 can be sent an NMI here'
	start_calls
	run take_nmi
	whocalled record wc_target -a -b 65536 2> said &
	eventually recorders_are 1
	(move_to 0; until [ -e enough ]; do run chain 500; done) &
	for _ in $(seq 40); do inject_nmi; usleep 20000; done
	: > enough
	wait $!
	kill -INT "$(pidof whocalled)"
	wait
	same $(($(recorded said) + $(lost said))) "$(cat /sys/module/wc_calls/parameters/calls)"
	between "$(whocalled report --by +task -f snapshot trace.dat | grep context=nmi | total count)" 1 160
}

# tell_channel LINE...: through one open file.
tell_channel() { printf '%s\n' "$@" 1<> "$WC/channel"; }

test_the_channel_refuses_what_it_cannot_do_and_gives_a_probe_back() {
	local line

	start_calls
	probe wc_target name=p emit
	probe wc_target name=quiet
	for line in 'add p' 'size' 'size -1' 'size 4194305' 'size 4194304' 'nonsense'; do
		if tell_channel "$line"; then fail "the channel took '$line'"; fi
	done
	for line in 'size 8' 'add quiet' 'add nosuch' 'add freq-qos'; do
		if tell_channel 'size 8' "$line"; then fail "the channel took '$line' after its size"; fi
	done
	prints_nothing cat "$WC/channel"

	enable_event call
	exec 7<> "$WC/channel"
	printf 'size 8\nadd p\n' >&7
	run chain 3
	exec 7>&-
	run chain 2
	same "$(events call | wc -l) $(rows p | total count)" '2 5'
}
