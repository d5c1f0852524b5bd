#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The page's search: one answer in the graph, the tables and the timelines.
load common
load samples
load page

# hit COUNT TASK-PID CALLER MIDDLE: that many calls, and as many holds.
hit() {
	local i stack="caller=${3/ /+0x1/0x9 } stack=f;${3/ /+0x1/0x9 };$4+0x2/0x9;entry"

	for ((i = 0; i < $1; i++)); do
		event "$2" $((++second)) "call: probe=f value=0 duration_ns=1000 $stack"
		event "$2" "$second" "hold: watch=clk object=$4-clk id=$second action=acquire old=0 new=1 effective=1 $stack"
		event "$2" "$second.5" "hold: watch=clk object=$4-clk id=$second action=release old=1 new=0 effective=0 $stack"
	done
}

# The counts are powers of two, so a sum says which of them matched.
hits() {
	hit 1 cat-1 'p9_fcall_init [9pnet]' lookup
	hit 2 ls-2 'p9_fcall_init [9pnet]' readdir
	hit 4 cat-1 'p9_fcall_init [other]' lookup
	hit 8 ls-2 plain readdir
}

# What each timeline, the graph and each table say has matched.
ANSWERS='[...[...document.querySelectorAll("main output")].map(e => /\((\d+)\)|^(\d+) of/.exec(e.value).slice(1).join("")),
	...["callers", "totals"].map(id => [...document.querySelectorAll("#" + id + " td:first-child")]
		.reduce((sum, cell) => sum + Number(cell.textContent), 0))].join(" ")'

@test "a function as the graph spells it, a frame in mid-stack and a task match the same everywhere" {
	page <(hits)
	run -0 browse search 'p9_fcall_init [9pnet]' eval "$ANSWERS" text '.found, #callers td:nth-child(5)' \
		search 'lookup+0x2/0x9' eval "$ANSWERS" search ls eval "$ANSWERS" choose holds eval "$ANSWERS" \
		point .frame=entry 0.5 text '#tip'
	lines_are <<-'END'
	3 3 3 3 3
	p9_fcall_init [9pnet] | p9_fcall_init [9pnet] | p9_fcall_init [9pnet]
	5 5 5 5 5
	10 10 10 10 10
	10 10 10 10 10
	entry holds: 15 (100.0%) 66.7% of it matches
	END
}

@test "an expression matches the same everywhere, its brackets can name a module, and a broken one says so" {
	page <(hits)
	run -0 browse search '[9pnet]|^plain$' eval "$ANSWERS" search '_init$' eval "$ANSWERS" \
		search '[ext4]' eval "$ANSWERS" text '#search-note' \
		search 'look(' text '#search-note, #callers p' eval search.ariaInvalid \
		press ')' eval "$ANSWERS + ' ' + search.ariaInvalid"
	lines_are <<-'END'
	11 11 11 11 11
	7 7 7 7 7
	0 0 0 0 0
	Nothing matches.
	No name has this text, and it is a broken expression. | 3 of 3 rows.
	true
	5 5 5 5 5 false
	END
}

@test "each row of each table is the sum of the samples that name it, whatever the keys" {
	for by in +task event module stack +site,pid,value cause; do
		whocalled report -f html --by $by "$DATA"/{causes/record.dat,values/proc,held/locks.dat,held/memory,owners.txt} 2> /dev/null |
			sed -n '/<script id="data"/,/<\/script>/p' | sed '1s/.*json">//; $s/<\/script>//' > data.json
		# A sample has its kind, its row, and from 7 on its calls, their sum and its holds.
		jq -e 'def sums(kind): [.samples[] | select((.[0] | kind) and .[1] >= 0)] | group_by(.[1]) | map(map(.[7] + .[9]) | add);
			(.report.callers | length > 0) and sums(. == 0) == [.report.callers[].count] and
			sums(. == 1 or . == 2) == [.report.holders[].holds] and sums(. == 3) == [.report.totals[].holds]' data.json
	done
}

@test "a frame too narrow to draw lights its group, and is reached by zooming, which a reload keeps" {
	{ call 100000 0 sh 'alloc;big'; call 900 0 sh 'alloc;wide'
	  for i in {1..40}; do call 100 0 sh "alloc;inner$i;f$i"; done; } > in
	page in
	run -0 browse search inner7 text .found click .found text .found reload text .found \
		click '#invert' text .found
	lines_are <<-'END'
	40 narrower
	40 narrower | inner7
	40 narrower | inner7
	40 narrower
	END
}

@test "a link's expression that could stall the tab waits for Enter, and a simple one does not" {
	page <(hits; event sh-1 99 "call: probe=f value=0 caller=$(printf a%.0s {1..64})")
	run -0 browse '#search=%5E(a%2B)%2Bb' text '#search-note, #callers p' \
		fragment 'search=%5E(pl%7Cai%7Cn)%2B%24' until 'search.value.endsWith("$")' text '#callers p' \
		click '#search' press Enter text '#callers p' \
		fragment 'search=%5Ep9.*(init%7Cexit)' until 'search.value.endsWith(")")' text '#callers p'
	lines_are <<-'END'
	This expression may be very slow. To run it, press Enter in the search box. | 4 of 4 rows.
	4 of 4 rows.
	1 of 4 rows.
	2 of 4 rows.
	END
}

@test "a search that finds nothing in saved totals says that they have no tasks" {
	page <(echo 'watch=clk holds=1 held_ns=5 winning_ns=5 longest_ns=5 unchanged=0 stray=0 caller=f')
	is "$(browse '#search=sh-1' text '#search-note')" 'Nothing matches. The totals do not record tasks or objects.'
}

# wait_for_a TASK-PID SECONDS ACTION WAITERS HOLDER
wait_for_a() {
	event "$1" "$2" "hold: watch=locks object=a id=${1#*-} action=$3 old=0 new=1 effective=$4 lock=mutex holder_task=$5 holder_pid=7 caller=f"
}

@test "a wait whose lock changed hands has each holder in the timeline, and counts under the first" {
	page <(wait_for_a one-1 10 acquire 1 first; wait_for_a two-2 11 acquire 2 first
		wait_for_a two-2 14 handover 2 first; wait_for_a one-1 14 release 1 first
		wait_for_a two-2 16 release 0 second)
	counts=(text '#timeline output, #waiting-by-holder td:first-child')
	run -0 browse '#search=first' "${counts[@]}" point "$CHART" 0.5 eval "$TIP" point "$CHART" 0.9 eval "$TIP" \
		search second "${counts[@]}"
	is "${lines[0]}" '2 of 2 holds matched | 2'
	says "two (2) for 3 s the lock's holder: first (7), then the lock changed hands"
	is "${lines[2]}" "1 f two (2) for 2 s, began earlier the lock's holder: second (7)"
	is "${lines[3]}" '0 of 2 holds matched | 0'
}
