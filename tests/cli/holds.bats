#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load common

# hold TASK-PID SECONDS ID ACTION OLD NEW EFFECTIVE CALLER
hold() {
	event "$1" "$2" "hold: watch=freq-qos object=policy0/max id=$3 action=$4 old=$5 new=$6 effective=$7 caller=$8"
}

recording() {
	hold thermal-611 10 1 acquire -1 400000 400000 set_cur_state+0x1/0x2
	freq powerhal-954 48 0 2 2000000 store_max+0x1/0x2
	hold powerhal-954 48 2 acquire -1 2000000 400000 store_max+0x1/0x2
	hold thermal-611 60 1 release 400000 -1 2000000 cool_down+0x1/0x2
	event sh-1 70 'sched_wakeup: pid=1'
}

saved() {
	cat <<-'END'
	# whocalled 1
	watch=freq-qos object=policy0/max value=2000000 winner=0 age_ns=3000000000 id=2 task=powerhal pid=954 winning_ns=0 effective=400000 caller=store_max+0x1/0x2
	watch=freq-qos object=policy0/max value=400000 winner=1 age_ns=41000000000 id=1 task=thermal pid=611 winning_ns=41000000000 effective=400000 caller=set_cur_state+0x1/0x2
	# whocalled 1
	watch=freq-qos holds=1 held_ns=3000000000 winning_ns=0 longest_ns=3000000000 unchanged=0 stray=0 caller=store_max+0x1/0x2
	watch=freq-qos holds=1 held_ns=41000000000 winning_ns=41000000000 longest_ns=41000000000 unchanged=0 stray=0 caller=set_cur_state+0x1/0x2
	END
}

@test "holders shows the winner first, with ages" {
	run -0 whocalled report <(saved | sed 's/ caller=/ cpus=0-3&/')
	says 'cpufreq policy0 (cpus 0-3), max: 400 MHz
 > 400 MHz set_cur_state thermal (611) set 41 s ago, winning for 41 s
 2000 MHz store_max powerhal (954) set 3.0 s ago'
	says '1 41 s 41 s 41 s 0 0 set_cur_state'
}

@test "--at rebuilds from events what the files would have said" {
	for format in table csv; do
		is "$(whocalled report -f $format --at 51 <(recording) | grep -v 'events lost')" \
			"$(whocalled report -f $format <(saved) | grep -v 'events lost')"
	done
	run -0 whocalled report --at 5 <(recording)
	says 'Nothing was acquired since recording began.'
	run -1 whocalled report --at 5 <(saved)
	says 'no timestamps'
	run -1 whocalled report --at 12 <(freq_trace)
	says 'needs hold events'
}

@test "holds and other events are both shown, and counted once" {
	is "$(query '[[.callers[].count], [.holders[] | .caller, .winner, .winning_ns]]' <(recording))" \
		'[[1],["store_max",true,10000000000]]'
	whocalled report -f csv <(recording) > out.csv
	is "$(sqlite3 :memory: '.import --csv out.csv t' 'select "table", count(*), sum(count) from t group by 1')" \
		$'callers|1|1\nholders|1|0.0\ntotals|2|0.0'
}

@test "what is not known is said to be so" {
	cat > holders <<-'END'
	watch=cpu-latency object=cpu value=20 winner=1 age_ns=5 winning_ns=5 effective=20 unexplained=1 caller=?
	watch=runtime-pm object=usb1 value=2 winner=1 age_ns=5 winning_ns=5 effective=3 gets=5 puts=3 paired=0 caller=probe
	watch=runtime-pm object=usb1 value=1 winner=1 age_ns=5 winning_ns=5 effective=3 unexplained=1 caller=?
	watch=runtime-pm hook=ftrace exact=0 age_ns=9 live=1 hits=9 lost=1
	END
	run -0 whocalled report holders
	says '> 20 us ? set before watching began'
	says 'runtime-pm usb1: 3 (unpaired'
	says $'2 probe 5 gets, 3 puts\n 1 ? unexplained'
	says $'1 event lost, 0 lines unread\nruntime-pm is not exact'
}

@test "memory is grouped by caller" {
	printf 'watch=memory object=%s value=%s winner=1 age_ns=%s000000000 winning_ns=0 effective=0 caller=%s\n' \
		a 1024 9 leak+0x1/0x9 b 2048 2 leak+0x5/0x9 a 64 1 small > holders
	run -0 whocalled report holders
	says 'memory: 3.1 KiB in 3 objects'
	says '3.0 KiB 2 9.0 s 2.0 s leak'
	is "$(whocalled report -f folded holders 2> /dev/null)" $'leak;memory 3072\nsmall;memory 64'
}

@test "totals count only the time, the holds and the strays between --from and --to" {
	clk() { event sh-1 "$1" "hold: watch=clk object=c id=$2 action=$3 old=$4 new=$5 effective=$6 caller=$7"; }
	{
		clk 1 1 acquire 0 1 1 early
		clk 2 1 release 1 0 0 early
		clk 3 2 acquire 0 1 1 long
		clk 4 9 stray 0 0 1 long
		event sh-1 6 'hold: watch=irqs-off object=cpu0 id=1 action=acquire old=0 new=3000000000 effective=3000000000 caller=off'
		clk 7 9 stray 0 0 1 long
		clk 9 2 release 1 0 0 long
	} > trace
	totals='[.totals[] | "\(.caller) \(.holds) \(.held_ns / 1e9) \(.stray)"] | join(", ")'
	is "$(query "$totals" trace)" '"long 1 6 2, early 1 1 0, off 1 3 0"'
	is "$(query "$totals" --from 5 --to 8 trace)" '"long 1 3 1, off 1 1 0"'
	is "$(query "$totals" --from 6.5 trace)" '"long 1 2.5 1"'
}
