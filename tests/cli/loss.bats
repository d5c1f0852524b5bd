#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A report says what its input lacks, also where nobody knows how much that is.
load common

gappy() {
	cat <<- END
	# whocalled 1
	probe=p target=f count=3 sum=0 caller=g
	probe=p hook=kprobe attached=1 exact=0 gaps=2 age_ns=5 new_key=x hits=3 lost=0
	probe=q hook=perf attached=1 exact=0 gaps=0 age_ns=5 hits=0 lost=0
	watch=clk hook=kprobe exact=0 gaps=1 age_ns=9 live=0 hits=0 lost=0
	END
}

@test "gaps explain why a probe or a watch is not exact, in a snapshot too" {
	gappy > stats
	whocalled report -f snapshot -o saved stats
	for file in stats saved; do
		run -0 whocalled report $file
		says 'p is not exact: it has 2 gaps, when its hook was switched off, a CPU came or went, or a child process could not be followed'
		says 'clk is not exact: it has 1 gap, when'
		says 'q is not exact: the kernel may hide hits from its hook'
		is "$(query '[.unread, .inexact]' $file)" \
			'[0,[{"name":"p","gaps":2},{"name":"q"},{"name":"clk","gaps":1}]]'
	done
	is "$(query '[.inexact[].gaps]' stats saved)" '[4,null,2]'
	run -0 whocalled report -f csv stats
	says 'whocalled: p is not exact: it has 2 gaps'
}

@test "a stats row whose gaps are no count is unread" {
	is "$(query .unread <(gappy | sed 's/gaps=2/gaps=-2/; s/gaps=1/gaps=x/'))" 2
}

@test "a loss that text gives no number for is at least one event" {
	for mark in 'CPU:1 [LOST EVENTS]' 'CPU:1 [EVENTS DROPPED]' 'CPU:1 [LOST 0 EVENTS]' \
		'##### CPU 1 buffer started ####'; do
		run -0 whocalled report <(freq_trace; echo "$mark")
		says 'at least 1 event lost, 0 lines unread'
	done
	# The header has the number of events that were overwritten.
	is "$(query '[.lost, .gaps]' <(echo '# entries-in-buffer/entries-written: 5/12   #P:4'
		freq_trace; echo '##### CPU 1 buffer started ####'))" '[7,0]'
}

@test "a page's mark of loss counts, even if the page begins with a timestamp" {
	make-trace dat 5000 > marked.dat
	page=$(($(stat -c %s marked.dat) - 3 * 4096))
	overwrite marked.dat $((page + 11)) '\0200'
	is "$(query '[.lost, .gaps, .unread]' marked.dat)" '[0,1,0]'
	# Seven time extensions take the place of the first event.
	overwrite marked.dat $((page + 16)) "$(printf '\\036\\0\\0\\0\\0\\0\\0\\0%.0s' {1..7})"
	is "$(query '[.lost, .gaps, .unread, ([.callers[].count] | add)]' marked.dat)" '[0,1,0,4999]'
}
