#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load common

# bucket CALLER COUNT BUCKET_NS SUM MIN MAX
bucket() { echo "probe=sync target=sync count=$2 sum=$4 min=$5 max=$6 bucket_ns=$3 values=duration timed=1 caller=$1"; }

# Each caller is first in one order.
rows() {
	bucket busy 100 1024 150000 1100 2000
	bucket heavy 8 1048576 12000000 1200000 1900000
	bucket heavy 2 4194304 10000000 4500000 5500000
	bucket once 1 8388608 9000000 9000000 9000000
}

# returned TASK-PID SECONDS FUNCTION NS [NOTES]
returned() { event "$1" "$2" "call: probe=$3 value=$4 duration_ns=$4 values=duration timed=1 ${5:+$5 }caller=c"; }

# Each slice as "THREAD NAME FROM UNTIL", in microseconds after 1 s.
slices() {
	whocalled report -f timeline "$@" | jq -r '.traceEvents | (map(select(.name == "thread_name") |
		{key: "\(.tid)", value: .args.name}) | from_entries) as $names | .[] | select(.ph == "X") |
		"\($names["\(.tid)"]) \(.name) \(.ts - 1e6) \(.ts + .dur - 1e6)"'
}

@test "buckets merge into their caller's row, and the most time comes first" {
	is "$(whocalled report -n 1 <(rows) | tr -s ' ' | sed 's/^ //; s/ $//')" "$(cat <<-'END'
	sync: 111 calls

	COUNT SHARE CALLER TOTAL MEAN MIN MAX
	10 9.0% heavy 22 ms 2.2 ms 1.2 ms 5.5 ms
	... and 2 more

	Durations of calls from heavy:
	FROM TO COUNT
	1.0 ms 2.1 ms 8 ########################################
	2.1 ms 4.2 ms 0
	4.2 ms 8.4 ms 2 ##########

	0 events lost, 0 lines unread
	END
	)"
	is "$(counts <(rows))" 'heavy 10, once 1, busy 100'
	is "$(counts --sort slowest <(rows))" 'once 1, heavy 10, busy 100'
	is "$(counts --sort count <(rows))" 'busy 100, heavy 10, once 1'
	is "$(counts --by +duration <(rows))" 'heavy 8, heavy 2, once 1, busy 100'
	is "$(whocalled diff -f json <(rows | head -n 2) <(rows) | jq -c '.changes[0] | [.caller, .mean_ns_before, .mean_ns_after]')" \
		'["heavy",1500000,2200000]'
	run -2 whocalled report --sort slowest -f folded <(rows)
	says 'use --sort time'
	run -0 whocalled report --sort time <(freq_trace)
	says 'nothing has a duration'
}

@test "rows of by=value, rows of by=duration and events give one histogram" {
	histogram() { query '.callers[] | [.total_ns, (.durations[] | [.from_ns, .to_ns, .count])]' "$@"; }
	for ns in 0 1 1023 1024 2047; do returned sh-1 1 p $ns; done > trace
	is "$(histogram trace)" '[4095,[0,0,1],[1,1,1],[512,1023,1],[1024,2047,2]]'
	is "$(histogram <(rows | sed 's/bucket_ns/value/'))" "$(histogram <(rows))"
	is "$(histogram -e open --by event "$DATA/values/trace")" "$(histogram -e open --by event "$DATA/values/proc")"
	is "$(counts --by +value trace)" 'c 2, c 1, c 1, c 1'
}

@test "a histogram that lacks calls says so, and is not exported to Prometheus" {
	{ rows; echo 'probe=sync target=sync count=4 sum=8 min=2 max=2 overflow=1 values=duration timed=1 caller=?'; } > callers
	run -0 whocalled report --by event callers
	says 'Durations of sync, known for 111 of 115:'
	is "$(whocalled report --by event -f prometheus callers | grep -c duration)" 0
}

@test "exports carry the histogram" {
	rows > callers
	is "$(whocalled report -f prometheus callers | sed -n 's/^whocalled_call_duration_seconds_\(.*\){event="sync",caller="heavy"/\1/p' |
		uniq -f 1)" "$(cat <<-'END'
	bucket,le="1.28e-07"} 0
	bucket,le="0.002097152"} 8
	bucket,le="0.008388608"} 10
	sum} 0.022000000
	count} 10
	END
	)"
	whocalled report -f csv -o rows.csv callers
	is "$(sqlite3 :memory: '.import --csv rows.csv t' 'select total_ns, durations from t limit 1')" '22000000|1048576:8;4194304:2'
	is "$(whocalled report -f folded --caller heavy --by +duration callers)" \
		$'heavy;sync;duration>=1048576ns 12000000\nheavy;sync;duration>=4194304ns 10000000'
	whocalled report -f pprof -o calls.pb.gz callers
	run -0 go tool pprof -top -unit us -tagfocus bucket=4ms: calls.pb.gz
	says 'Type: duration'
	says 'accounting for 19000us'
}

@test "calls are slices of their tasks, and nest although their stamps are late" {
	{ returned a-7 1.000030 leaf 10000
	  returned b-8 1.000040 other 35000
	  returned a-7 1.000050 f 29000	# seems to begin after its leaf
	  returned a-7 1.000070 leaf 21000	# seems to begin before the last ended
	  returned a-7 1.000080 timer 5000 'context=hardirq handler=h'
	  returned a-7 1.000100 f 90000
	  returned a-7 1.000200 f 50000; } > trace
	is "$(slices trace)" "$(cat <<-'END'
	hardirq on CPU 0 timer 75 80
	a (7) f 10 100
	a (7) f 20 50
	a (7) leaf 20 30
	a (7) leaf 50 70
	a (7) f 150 200
	b (8) other 5 40
	END
	)"
	is "$(slices --task b trace)" 'b (8) other 5 40'
	run -1 whocalled report -f timeline <(rows)
	says 'record with --value duration'
}

@test "a recording's sleeps last as long as they asked, the inner call inside the outer" {
	is "$(whocalled report -f timeline "$DATA/values/sleeps.dat" | jq -c '[.traceEvents[] | select(.ph == "X")] |
		group_by(.tid) | [., [20000, 40000]] | transpose[] | .[1] as $asked | .[0] |
		[.[].name, .[0].ts <= .[1].ts, .[1].ts + .[1].dur <= .[0].ts + .[0].dur, .[1].dur >= $asked]')" \
		"$(printf '["hrtimer_nanosleep","do_nanosleep",true,true,true]\n%.0s' 1 2)"
}

@test "the page draws calls, names and histograms" {
	need_browsers
	{ echo '# values probe=open index=2 label=result errnos=1'
	  event a-7 1.000050 'call: probe=open value=0 value2=-2 duration_ns=20000 values=s,retval:s32 text=<b>\x1b text_cut=1 caller=inner'
	  event a-7 1.000100 'call: probe=open value=0 value2=3 duration_ns=100000 values=s,retval:s32 text=/a caller=outer'
	  echo 'probe=open age_ns=0 lost=0 calls=8 under_way=2'; } > trace
	whocalled report -f html -o page.html trace
	run -0 browse text '#losses' text '.track b' point '.track + .track canvas' 0.4 eval "$TIP" \
		text '#callers tbody tr:first-child' point .histogram 0.5 text '#tip' \
		search '^/a$' text 'main output, #callers td.text, .found' search ENOENT text 'main output, #callers td.text'
	says 'open: 2 calls not counted: still under way at the end.'
	says 'a (7)'
	says 'open 100 us from outer s=/a, result=3'
	says 'open 20 us from inner s=<b>\x1b... (cut), result=-ENOENT'
	says 'inner <b>\x1b... (cut) 20 us 20 us 20 us 20 us -ENOENT -ENOENT'
	says '16.4 us to 32.8 us: 1'
	is "${lines[-2]}" '1 of 2 calls matched | 50.0% matched (1) | value=/a | /a'
	is "${lines[-1]}" '1 of 2 calls matched | 50.0% matched (1) | <b>\x1b... (cut)'
}

@test "the page keeps the longest calls, and its table counts them all" {
	awk 'BEGIN { for (i = 1; i <= 100003; i++)
		printf "               a-7       [000] ..... %12.6f: call: probe=p value=0 duration_ns=%d caller=c\n", i / 1000, i }' > trace
	is "$(whocalled report -f html trace | sed -n '/<script id="data"/,/<\/script>/p' | sed '1s/.*json">//; $s/<\/script>//' |
		jq -c '[.callsLeftOut, .report.callers[0].count, (.threads[0].calls | length, .[0][3])]')" '[3,100003,100000,4]'
}
