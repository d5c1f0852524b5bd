#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The locks watch: chains, deadlocks, waiting time, and what an empty answer means.
load common

# waiter TASK-PID LOCK SECONDS KEY...: a row of holders. The lock is a mutex unless a key says.
waiter() {
	local keys=${*:4}

	[[ " $keys" == *' lock='* ]] || keys="lock=mutex $keys"
	echo "watch=locks object=$2 value=1 winner=1 age_ns=${3}000000000 id=${1##*-} task=${1%-*} pid=${1##*-}" \
		"winning_ns=0 effective=1 $keys caller=take_$2+0x1/0x9"
}

# by TASK-PID [STATE]: the keys of a holder.
by() { echo "holder_task=${1%-*} holder_pid=${1##*-}${2:+ holder_state=$2}"; }

stats() { printf '# whocalled 1\nwatch=locks exact=1 age_ns=9000000000 %s\n' "$*"; }

# wait_event TASK-PID SECONDS ACTION ID WAITERS KEY...
wait_event() {
	event "$1" "$2" "hold: watch=locks object=a id=$4 action=$3 old=0 new=1 effective=$5 lock=mutex ${*:6} caller=take_$4+0x1/0x9"
}

chain() {
	waiter top-3 outer 2 "$(by middle-2 waiting)" holder_at=take_inner+0x1/0x9
	waiter middle-2 inner 5 "$(by root-1 sleeping)" 'holder_at=nap+0x1/0x9\x20[disk]' \
		'holder_stack=schedule+0x1/0x9;nap+0x1/0x9\x20[disk];vfs_write+0x1/0x9'
}

deadlock() {
	waiter ab-11 b 1 "$(by ba-12 waiting)" "$@"
	waiter ba-12 a 1 "$(by ab-11 waiting)" "$@"
}

@test "a chain of waits is shown down to its root, the longest wait first" {
	chain > holders
	run -0 whocalled report holders
	is "${lines[0]}" 'mutex inner: 1 waiter'
	says $'mutex outer: 1 waiter\n held by middle (2), which waits for mutex inner\n held by root (1), which sleeps in nap [disk]\n WAITED CALLER WAITER\n 2.0 s take_outer top (3)'
	run -0 whocalled report --by +stack --task top holders
	is "${lines[0]}" 'mutex outer: 1 waiter'
	says $'which sleeps in nap [disk]\n <- vfs_write\n'
	is "$(query '[.holders[] | [.task, .holder_task, .root_task, .root_at]]' holders)" \
		'[["middle","root",null,null],["top","middle","root","nap [disk]"]]'
}

@test "a deadlock comes first, and a cycle is not called one unless the module says so" {
	{ chain; deadlock deadlock=1; waiter late-13 a 0 "$(by ab-11 waiting)"; } > holders
	for by in +caller task; do
		run -0 whocalled report --by $by holders
		is "${lines[0]}" 'DEADLOCK: 2 tasks wait for each other'
		is "${lines[1]}" '  ab (11) waits in take_b for mutex b, held by ba (12)'
		is "${lines[2]}" '  ba (12) waits in take_a for mutex a, held by ab (11)'
	done
	run -0 whocalled report holders
	is "${lines[3]}" 'mutex a: 2 waiters'
	run -0 whocalled report -f prometheus holders
	says 'whocalled_deadlocked_tasks{watch="locks"} 2'

	run -0 whocalled report <(deadlock)
	is "${lines[0]}" 'A cycle of waits, which was not seen to last:'
	[[ ${output,,} != *deadlock* ]]
	run -0 whocalled report <(waiter me-1 a 1 "$(by me-1 waiting)" deadlock=1)
	says $'DEADLOCK: a task waits for itself\n me (1) waits in take_a for mutex a, which it holds itself'
	run -0 whocalled report <(deadlock deadlock=1 | head -1)
	says 'DEADLOCK: this task is in a cycle'
}

@test "a holder that is not named is explained, and one that no longer waits ends its chain" {
	{
		waiter w-1 a 1 lock=rwsem-write holder=readers
		waiter w-2 b 1 holder=none
		waiter w-3 c 1 'holder=?'
		waiter w-4 d 1 'holder=? holder_state=exited'
		waiter w-5 e 1 "$(by w-1 running)"
		waiter w-6 f 1 "$(by gone-9 waiting)"
	} > holders
	run -0 whocalled report holders
	says $'rwsem a: 1 waiter\n held by readers, which the kernel does not name\n WAITED TO CALLER WAITER\n 1.0 s write'
	says $'b: 1 waiter\n held by nobody at this moment'
	says $'c: 1 waiter\n held by a task that this kernel does not name'
	says $'d: 1 waiter\n held by a task that has exited'
	says $'held by w (1), which is running\n WAITED'
	says 'held by gone (9), which waits for a lock that is not in this report'
}

@test "a chain or a cycle of 30,000 takes a few lines for each lock" {
	for last in 0 1; do
		awk -v last=$last 'BEGIN { for (i = 1; i <= 30000; i++)
			printf "watch=locks object=l%d value=1 winner=1 age_ns=%d task=t pid=%d effective=1 lock=mutex " \
				"holder_task=t holder_pid=%d holder_state=waiting caller=f\n", i, 99999 - i, i, i < 30000 ? i + 1 : last }' > holders
		whocalled report holders > "out$last"
		(($(wc -l < "out$last") < 30000 * 15))
	done
	is "$(sed -n 10p out0)" '  ... and so on through 29991 more holders, to mutex l30000'
	is "$(grep -c '^A cycle' out1)" 1
}

@test "waiting time is summed by holder and by waiter" {
	printf 'watch=locks holds=%s held_ns=%s000000000 winning_ns=0 longest_ns=1000000000 unchanged=0 stray=0 %s caller=%s\n' \
		2 4 "$(by hog-7)" f 0 3 "$(by hog-7)" g 1 2 holder=readers g > totals
	run -0 whocalled report totals
	says $'by holder:\n WAITS WAITED LONGEST HOLDER\n 2 7.0 s 1.0 s hog (7)\n 1 2.0 s 1.0 s readers\n'
	says $'by waiter:\n WAITS WAITED LONGEST CALLER\n 1 5.0 s 1.0 s g\n 2 4.0 s 1.0 s f\n'
	is "$(whocalled report -f folded totals 2> /dev/null)" \
		$'f;locks;held by hog 4000000\ng;locks;held by hog 3000000\ng;locks;held by readers 2000000'
}

@test "events charge each part of a wait to the task that held the lock then" {
	{
		wait_event one-1 10 acquire 1 1 "$(by first-7)"
		wait_event two-2 11 acquire 2 2 "$(by first-7)"
		wait_event first-7 14 handover 2 2 "$(by first-7)"
		wait_event one-1 14 release 1 1 "$(by first-7)"
		wait_event two-2 16 release 2 0 "$(by one-1)"
	} > trace
	is "$(query '[.totals[] | [.caller, .holder_task, .holds, .held_ns / 1e9]]' trace)" \
		'[["take_1","first",1,4],["take_2","first",1,3],["take_2","one",0,2]]'
	is "$(query '[.totals[] | [.caller, .holder_task, .holds, .held_ns / 1e9]]' --from 15 trace)" '[["take_2","one",1,1]]'
	run -0 whocalled report --at 12 trace
	says $'mutex a: 2 waiters\n last seen held by first (7)\n'
	run -0 whocalled report --at 15 trace
	says $'mutex a: 1 waiter\n held by a task that the events do not name\n WAITED CALLER WAITER\n 4.0 s take_2 two (2)'
	is "$(whocalled report -f timeline trace 2> /dev/null | jq -c '[.traceEvents[] | select(.cat == "hold") | .args.holder_task]')" \
		'["first","one"]'
}

@test "a deadlock that a recording begins with is over once one of its waits has ended" {
	{
		deadlock deadlock=1 | while read -r row; do event whocalled-9 1 "moment: at=start $row"; done
		event ba-12 3 "hold: watch=locks object=a id=12 action=release old=1 new=0 effective=0 lock=mutex $(by ab-11) caller=f"
	} > trace
	run -0 whocalled report --at 2 trace
	says 'DEADLOCK: 2 tasks'
	run -0 whocalled report trace
	is "${lines[0]}" 'mutex b: 1 waiter'
}

@test "nobody waits only if the watch listed every waiter and lost none" {
	run -0 whocalled report <(stats listed=1 lost=0)
	is "${lines[0]}" 'Nobody waits for a lock.'
	run -0 whocalled report <(stats listed=1 lost=0 filtered=3)
	is "${lines[0]}" 'None of the watched tasks waits for a lock.'
	run -0 whocalled report <(stats listed=0 lost=0)
	says 'the input may lack earlier ones'
	run -0 whocalled report <(stats listed=1 lost=2)
	says 'some may have been lost'
}

@test "a snapshot keeps all about locks, and names stay text" {
	{ chain; deadlock deadlock=1; waiter w-20 'a\x1b[2J' 1 "$(by '=1+1\x1b[2J-21' sleeping)"; } > holders
	whocalled report -f snapshot -o saved holders
	is "$(whocalled report --by +stack saved)" "$(whocalled report --by +stack holders)"
	run -0 whocalled report saved
	says $'mutex a\\x1b[2J: 1 waiter\n held by =1+1\\x1b[2J (21)'
	whocalled report -f csv -o out.csv saved
	is "$(sqlite3 :memory: '.import --csv out.csv t' 'select holder_task from t where pid = 20' 'select total(deadlock) from t')" \
		$'\'=1+1\\x1b[2J\n2.0'
}

@test "the page names a deadlock, and has tables of waiters and of waiting time" {
	need_browsers
	{
		chain
		deadlock deadlock=1
		printf 'watch=locks holds=1 held_ns=%s000000000 winning_ns=0 longest_ns=1000000000 unchanged=0 stray=0 %s caller=%s\n' \
			4 "$(by '<b>-7')" f 3 "$(by '<b>-7')" g
	} > saved
	whocalled report -f html -o page.html saved
	run -0 browse text '#losses' text '#waiters tbody tr' \
		text '#waiting-by-holder tbody tr' text '#waiting-by-waiter tbody tr'
	is "${lines[0]}" 'DEADLOCK: ba (12), ab (11).'
	says 'top 3 outer mutex middle 2 waiting take_inner inner root nap [disk] take_outer'
	is "${lines[2]}" '2 7 s 1 s <b> 7'
	is "${lines[3]}" '1 4 s 1 s f | 1 3 s 1 s g'
}

@test "the module's files and a recording of the same waits agree with what held.sh ordered" {
	for input in "$DATA"/held/locks{,.dat}; do
		is "$(query '[.holders[] | [.task, .holder_task // .holder, .deadlock, .root_at] | map(tostring) | join(" ")] | sort | join(", ")' "$input")" \
			'"actor0 actor1 true null, actor1 actor0 true null, actor3 actor2 false null, actor4 actor3 false wc_rests [wc_wait], actor6 readers false null"'
		is "$(query '[.totals | group_by(.holder_task)[] | [.[0].holder_task, (map(.holds) | add)]]' "$input")" \
			'[[null,1],["actor0",3],["actor1",1],["actor2",1],["actor3",1]]'
		run -0 whocalled report "$input"
		is "${lines[0]}" 'DEADLOCK: 2 tasks wait for each other'
		says '0 events lost, 0 lines unread'
	done
}

@test "diff says that a deadlock came, and whose waiting time grew" {
	waited() { echo "watch=locks holds=1 held_ns=${2}000000000 winning_ns=0 longest_ns=1 unchanged=0 stray=0 $(by "$1") caller=f"; }
	run -0 whocalled diff <(chain; waited hog-7 2; waited calm-8 9) <(deadlock deadlock=1; waited hog-7 5; waited calm-8 9)
	says $'locks: tasks in a DEADLOCK: 0 before, and 2 after.\nlocks: the time spent waiting for hog (7) grew by 3.0 s.\n\n'
}
