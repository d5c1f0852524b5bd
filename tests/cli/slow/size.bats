#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load ../common

@test "2 GB of text is counted exactly in under 32 MB" {
	make-trace text 9200000 | command time -o kb -f %M whocalled report -f json - > out
	is "$(jq -r '.callers[] | "\(.caller) \(.count)"' out | sort)" "$(make-trace counts 9200000 | sort)"
	(($(< kb) < 32768))
}

@test "a million live objects are rebuilt from events" {
	mawk 'BEGIN { for (i = 1; i <= 1000000; i++)
		printf "sh-1 [000] %d.0: hold: watch=memory object=slab id=%d action=acquire old=0 new=8 effective=%d caller=f%d\n",
			i, i, 8 * i, i % 2 }' > trace
	is "$(query '[.holders[] | .holds, .value]' trace)" '[500000,4000000,500000,4000000]'
}

@test "the static build reads text, and says where to read the trace.dat of another program" {
	is "$(gzip < "$DATA/default.txt" | "$STATIC" report -)" "$(whocalled report "$DATA/default.txt")"
	run -1 "$STATIC" report "$DATA/trace.dat"
	says 'on the host, run: whocalled report'
}
