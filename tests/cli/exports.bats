#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load common
load samples

# The titles of the boxes that flamegraph.pl draws.
flamegraph() { perl /usr/share/perl5/Devel/NYTProf/flamegraph.pl | sed -n 's/.*<title>\(.*\)<\/title>.*/\1/p'; }

pprof() { HOME=$PWD go tool pprof -symbolize=none "$@"; }

# top ARGUMENT...: each function's name and cumulative value.
top() {
	pprof -top -nodefraction=0 "$@" | awk 'on { print $6, $4 } $1 == "flat" { on = 1 }' | LC_ALL=C sort | xargs
}

@test "flamegraph.pl draws folded stacks, and a diff" {
	profile > before
	output=$(whocalled report -f folded before | flamegraph)
	says 'all (100 samples, 100%)'
	says 'syscall (90 samples, 90.00%)'
	says 'read [fs] (30 samples, 30.00%)'
	sed 's/count=30/count=130/' before > after
	output=$(whocalled diff -f folded before after | flamegraph)
	says 'alloc (130 samples, 65.00%; +50.00%)'
}

@test "go tool pprof has the totals of our table, by caller and by stack" {
	whocalled report -f pprof -o out.pb.gz "$DATA/default.txt"
	gzip -t out.pb.gz
	is "$(pprof -tags -tagshow=caller out.pb.gz | awk '/%/ { print $NF, $1 + 0 }' | sort)" \
		"$(query '.callers[] | "\(.caller) \(.count)"' --by caller "$DATA/default.txt" | tr -d '"' | sort)"

	whocalled report -f pprof -o out.pb.gz <(profile)
	is "$(top out.pb.gz)" 'alloc 100 open 70 read 30 syscall 90 worker 10'
	is "$(top -sample_index=sum out.pb.gz)" 'alloc 10000 open 1000 read 9000 syscall 9600 worker 400'
}

@test "go tool pprof merges calls with holds, and reads lines and awkward names" {
	whocalled report -f pprof -o calls <(profile)
	whocalled report -f pprof -o holds "$CAPS"
	is "$(top calls calls holds)" 'alloc 200 open 140 read 60 syscall 180 worker 20'
	output=$(top -unit=ns holds)
	says "cpufreq_set_cur_state $(query '.totals[] | select(.caller == "cpufreq_set_cur_state").held_ns' "$CAPS")ns"

	whocalled report -f pprof --by +site,task -o odd <(awkward; call 1 0 sh 'alloc;f (inline) at a/b.c:12')
	run -0 pprof -raw odd
	says 'f a/b.c:12'
	says 'a"b\c\xff\x1b'
}

# In whole nanoseconds, with the name of each event's process.
# shellcheck disable=SC2016 # these are jq's
EVENTS='(.traceEvents | map(select(.name == "process_name") | {"\(.pid)": .args.name}) | add) as $names |
	[.traceEvents[] | select(.ts) | .object = $names["\(.pid)"] |
	 .from = (.ts * 1000 | round) | .until = .from + ((.dur // 0) * 1000 | round)]'

@test "a timeline's slices nest, and add up to the totals" {
	whocalled report -f timeline "$CAPS" | jq "$EVENTS" > events
	# shellcheck disable=SC2016
	is "$(jq -c 'map(select(.ph == "X")) | group_by([.pid, .tid]) | [.[] | combinations(2) |
		select(.[0].from < .[1].from and .[1].from < .[0].until and .[0].until < .[1].until)]' events)" '[]'
	for sum in hold:held_ns winning:winning_ns; do
		is "$(jq --arg cat "${sum%:*}" 'map(select(.cat == $cat) | .until - .from) | add' events)" \
			"$(query "[.totals[].${sum#*:}] | add" "$CAPS")"
	done
	is "$(jq -c 'map(select(.ph == "C" and .object == "freq-qos policy0/max").args.kHz / 1000)' events)" \
		'[1600,1200,800,400,1200,2000]'
	is "$(jq -c 'map(select(.args.value == 400000 and .object == "freq-qos policy0/max") | .name, .args.task)' events)" \
		'["cpufreq_set_cur_state","thermal-engine"]'
}

@test "a timeline is cut to --from and --to, and a section ends where it was reported" {
	{
		awkward
		event sh-1 6 'hold: watch=irqs-off object=cpu0 id=1 action=acquire old=0 new=500000000 effective=500000000 caller=h'
	} > trace
	is "$(whocalled report -f timeline --from 4.5 --to 6 trace |
		jq -c "$EVENTS"' | map([.name, .from / 1e9, .until / 1e9, .args.task // .args.count // .args.ns])')" \
		'[["effective",4.5,4.5,2],["effective",5,5,1],["g",4.5,5,"sh"],["<u>",4.5,6,"</script><b>"],["effective",6,6,500000000],["h",5.5,6,"sh"]]'
	run -1 whocalled report -f timeline <(profile)
	says 'needs hold events'
}

@test "Prometheus gets each series once, in base units, with its labels escaped" {
	{ profile; awkward | sed s/sh-1/sh-2/; event sh-3 6 'hold: watch=clk object=c id=1 action=acquire old=0 new=1 effective=1 caller=g'
	  event sh-4 8 'hold: watch=clk object=c id=2 action=acquire old=0 new=1 effective=2 caller=g'; } > in
	run -0 whocalled report -f prometheus --by +task,stack in
	says 'whocalled_calls_total{event="alloc",caller="read",module="fs",task="cat"} 30'
	says 'whocalled_calls_total{event="p",caller="f",task="a\"b\\c\\xff\\x1b"} 1'
	says 'whocalled_effective_value{watch="clk",object="<i>\"\\x0a"} 1'
	says 'whocalled_live_holds{watch="clk",object="c",caller="g",task="sh"} 2'
	says 'whocalled_oldest_hold_seconds{watch="clk",object="c",caller="g",task="sh"} 2.000000000'
	is_empty "$(grep -v '^#' <<< "$output" | sed 's/ [^ ]*$//' | sort | uniq -d)"
}

@test "a collector sees the old file or the whole new one, and no other .prom" {
	mkdir textfile
	echo old > textfile/whocalled.prom
	mkfifo pipe
	whocalled report -f prometheus -o textfile/whocalled.prom pipe 3>&- &
	exec 5> pipe 6< textfile/whocalled.prom
	is "$(cat textfile/*.prom)" old
	profile >&5
	exec 5>&-
	wait $!
	is "$(cat <&6) $(ls textfile)" 'old whocalled.prom'
	grep -q 'caller="open"} 70$' textfile/whocalled.prom
}

@test "jq reads awkward names from JSON, and sqlite reads a line from CSV" {
	is "$(query '[.callers[].tasks[].task]' <(awkward))" '["</script><b>","a\"b\\c\\xff\\x1b"]'
	whocalled report -f csv --by site <(call 1 0 sh 'alloc;f (inline) at @a,b.c:12') > out.csv
	is "$(sqlite3 :memory: '.import --csv out.csv t' 'select caller, source, line from t')" "f|'@a,b.c|12"
}
