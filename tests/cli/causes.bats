#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Causes and interrupts, in every command and format.
# shellcheck disable=SC2154 # bats sets stderr
load common

LOW='cause=low+0x1/0x9\x20[bat] cause_kind=work'
BY_SH="$LOW cause_hops=1 cause_task=sh cause_pid=7"
IN_IRQ='cause=arm+0x1/0x9 cause_kind=timer cause_hops=4 cause_cut=1 cause_context=hardirq cause_handler=isr\x20[bat]'

row() { echo "probe=p target=p count=$1 sum=0 $2 caller=$3"; }

# low is both a cause and, for one call, a caller.
calls() {
	row 8 "task=kworker pid=9 $BY_SH cause_stack=__queue_work;low+0x1/0x9\\x20[bat];write+0x1/0x9" 'cap stack=p;cap;worker'
	row 4 "task=kworker pid=9 ${BY_SH/hops=1/hops=2} cause_stack=__queue_work;low+0x1/0x9\\x20[bat];ioctl+0x1/0x9" 'cap stack=p;cap;worker'
	row 5 "context=softirq handler=tick $IN_IRQ" 'tick stack=p;tick'
	row 2 'task=kworker pid=9 cause=?' 'cap stack=p;cap;worker'
	row 1 'task=sh pid=7' 'low [bat] stack=p;low [bat];write'
}

hold() { event "$1" "$2" "hold: watch=freq-qos object=policy0/max id=$3 action=$4 old=-1 new=$5 effective=$6 $7"; }

holds() {
	hold kworker-9 1 1 acquire 400000 400000 "$BY_SH cause_stack=q;low+0x1/0x9\\x20[bat];write caller=cap"
	hold victim-3 2 2 acquire 800000 400000 'context=hardirq handler=isr\x20[bat] caller=isr [bat]'
	hold kworker-9 5 1 update 600000 600000 'cause=? caller=cap'
}

squeezed() { whocalled "$@" | tr -s ' ' | sed 's/^ //'; }

@test "the table has a row for each cause, merges hops and stacks, and --by can leave causes out" {
	is "$(squeezed report <(calls) | sed -n 3,7p)" "$(cat <<-'END'
	COUNT SHARE CALLER TASKS CAUSE
	12 60.0% cap kworker work queued by low [bat], in sh (7)
	5 25.0% tick softirq: tick timer started by arm, in hardirq: isr [bat], not followed further
	2 10.0% cap kworker ?
	1 5.0% low [bat] sh
	END
	)"
	is "$(counts --by event,caller <(calls))" 'cap 14, tick 5, low 1'
	is "$(query '[.callers[] | [.caller, .cause, .count]]' --by cause <(calls))" \
		'[[null,"low",12],[null,"arm",5],[null,"?",2],[null,null,1]]'
	run -0 whocalled report --by +cause <(freq_trace)
	says 'the input has no causes'
}

# What causes.sh has the fixture do: item 1 is a timer that queues the work item 0.
@test "what a real module saved has the fixture's causes and interrupts, in every form" {
	trace-cmd convert --file-version 7 -i "$DATA/causes/record.dat" -o converted.dat
	trace-cmd report "$DATA/causes/record.dat" > printed
	whocalled report -f snapshot -o saved "$DATA/causes/record.dat"
	for input in "$DATA"/causes/{record.dat,trace,proc} converted.dat printed saved; do
		is "$(query '.callers[] | [.caller, .handler, .cause, .cause_kind, .cause_task, .count] | join(",")' \
			-e wc_reached --by +task "$input" | tr -d '"')" "$(cat <<-'END'
		wc_irq_helper,wc_on_irq [wc_handoff],,,,1
		wc_on_timer,wc_on_timer [wc_handoff],wc_queuer_b,timer,the giver,1
		wc_on_work,,wc_irq_helper,work,hardirq: wc_on_irq [wc_handoff],1
		wc_on_work,,wc_queuer_a,work,the giver,1
		wc_on_work,,wc_queuer_b,timer,the giver,1
		END
		)"
		is "$(query '[.unread, (.holders[] | .caller, .cause, .cause_stack[3])]' --by +stack "$input")" \
			'[0,"wc_cap_work","wc_battery_low","cap [wc_handoff]"]'
	done
	is "$("$STATIC" report --by +stack "$DATA/causes/record.dat")" "$(whocalled report --by +stack printed)"
}

@test "a cause's stack is in its own column, and beyond a marker in a tree" {
	run -0 whocalled report --by +stack <(calls)
	says $'in sh (7)\n <- worker <- write\n'
	is "$(awk '/CAUSE/ { at = index($0, "CAUSE") } /<- ioctl/ { print index($0, "<- ioctl") - at }' <<< "$output")" 2
	is "$(squeezed report -f tree <(calls) | sed -n 5,10p)" "$(cat <<-'END'
	12 60.0% |- cap kworker work queued by low [bat], in sh (7)
	12 60.0% | worker
	12 60.0% | [hand-off: work queued]
	12 60.0% | cause: low [bat]
	8 40.0% | |- cause: write
	8 40.0% | | cause: in sh (7)
	END
	)"
}

@test "no option takes a cause for a caller" {
	is "$(counts --caller low <(calls))" 'low 1'
	is "$(counts --by caller --skip cap,worker,tick <(calls))" '? 19, low 1'
	is "$(counts --by caller --level 3 <(calls))" '? 20'
	is "$(query '.callers[0].cause' --skip low <(calls))" '"low"'
	is "$(query '[.callers[] | [.module, .count]]' --by module <(calls))" '[["",19],["bat",1]]'
}

@test "a task filter passes what the task caused, and never an interrupt" {
	is "$(counts --pid 7 <(calls))" 'cap 12, low 1'
	is "$(counts --by caller --comm '*' <(calls))" 'cap 14, low 1'
	is "$(query '[.holders[].caller]' --at 3 --task sh <(holds))" '["cap"]'
	is "$(query '.holders' --task victim,3 <(holds))" '[]'
	event victim-3 1 'call: probe=p value=0 context=hardirq handler=isr caller=f' > trace
	is "$(query '[.callers, .filtered]' --task victim,3 trace)" '[[],1]'
	is "$(query '.callers[] | [.task, .pid, .context, .handler]' --by pid trace)" '["hardirq: isr",null,"hardirq","isr"]'
}

@test "a task that is named like an interrupt stays apart from it" {
	is "$(query '[.callers[] | [.count, .context]]' --by task <(row 2 'context=nmi handler=h' f; row 1 'task=nmi:\x20h pid=1' f))" \
		'[[2,"nmi"],[1,null]]'
}

@test "flame graphs and pprof do not credit a cause as a function" {
	is "$(whocalled report -f folded <(calls) 2> /dev/null)" "$(cat <<-'END'
	cause: in sh;cause: write;cause: low [bat];[hand-off: work queued];worker;cap;p 8
	cause: in hardirq: isr [bat], not followed further;cause: arm;[hand-off: timer started];tick;p 5
	cause: in sh;cause: ioctl;cause: low [bat];[hand-off: work queued];worker;cap;p 4
	[hand-off: not seen];worker;cap;p 2
	write;low [bat];p 1
	END
	)"
	whocalled report -f pprof -o out <(calls)
	output=$(HOME=$PWD go tool pprof -symbolize=none -top -nodefraction=0 out | awk '{ $1 = $2 = $3 = $5 = ""; print }')
	says $' 1 low [bat]\n'
	says $' 12 cause: low [bat]\n'
	is "$(HOME=$PWD go tool pprof -symbolize=none -tags -tagshow='^cause$' out | awk '/%/ { print $NF, $1 + 0 }' | xargs)" 'low 12 arm 5 ? 2'
}

@test "the page marks a cause's frames, and counts them apart in a search" {
	need_browsers
	whocalled report -f html -o page.html <(calls; holds; echo 'table=pending used=0 size=9 lost=2')
	run -0 browse text '#losses' point '.track:nth-child(2) canvas' 0.5 eval "$TIP" \
		search '\blow' text '#matched' text '.frame.cause.found' text '#callers tbody tr' \
		point '.frame.cause.found' 0.5 text '#tip'
	says '2 hand-offs lost'
	says $'5.0% matched (1), and 60.0% by a cause (12)\ncause: low [bat] | cause: low [bat]\n'
	says '12 12 60.0% p cap low [bat] work sh 7 kworker | 1 1 5.0% p low [bat] sh'
	says 'It handed the work over, and is not a caller'
	says 'cause: work queued by low+0x1/0x9 [bat], in sh (7)'
	says 'hardirq: isr [bat]'
}

@test "replayed holds have their causes, at any moment and in the timeline" {
	run -0 whocalled report --at 3 --by +stack <(holds)
	says $'winning for 2.0 s\n cause: work queued by low [bat], in sh (7)\n cause: <- write\n 800 MHz isr [bat] hardirq: isr [bat] set'
	is "$(query '[.totals[] | [.caller, .cause, .held_ns]]' <(holds))" '[["cap","low",4000000000],["isr",null,3000000000],["cap","?",0]]'
	is "$(query '[.totals[].holds]' --by event,caller <(holds))" '[2,1]'
	is "$(whocalled report -f timeline <(holds) | jq -c '[.traceEvents[] | select(.cat == "hold") | [.name, .args.task, .args.cause, .args.cause_hops]]')" \
		'[["cap","kworker","low",1],["isr [bat]","hardirq: isr [bat]",null,null],["cap","kworker","?",null]]'
}

@test "CSV and Prometheus have causes, and an input without any keeps its columns" {
	whocalled report -f csv --by +task <(calls) > out.csv
	is "$(sqlite3 :memory: '.import --csv out.csv t' 'select count, context, cause, cause_kind, cause_pid, cause_handler from t')" \
		$'12||low|work|7|\n5|softirq|arm|timer||isr [bat]\n2||?|||\n1|||||'
	is "$(whocalled report -f csv <(freq_trace) | head -n 1 | grep -o 'stack,.*')" 'stack,source,line'
	run -0 whocalled report -f prometheus <(calls; calls | sed 's/cause_pid=7/cause_pid=8/')
	says 'caller="cap",cause="low",cause_module="bat",cause_kind="work",cause_task="sh"} 24'
}

@test "a snapshot keeps every key" {
	{ calls; holds; echo 'table=pending used=0 size=9 lost=2'; } > input
	whocalled report -f snapshot -o saved input
	output=$(cat saved)
	says "${BY_SH/hops=1/hops=2} cause_stack=__queue_work;low+0x1/0x9\\x20[bat];ioctl+0x1/0x9 caller=cap"
	says "context=softirq handler=tick $IN_IRQ caller=tick"
	is "$(whocalled report --by +site,stack,pid saved)" "$(whocalled report --by +site,stack,pid input)"
}

@test "a diff matches causes across pids, and leaves them out if only one side has any" {
	whocalled diff -f json -o out <(row 1 "$BY_SH" f) <(row 3 "${BY_SH/pid=7/pid=8}" f)
	is "$(jq -c '[.changes[] | [.cause, .before, .after]]' out)" '[["low",1,3]]'
	run -0 whocalled diff <(row 1 task=sh f) <(row 3 "$BY_SH" f)
	says 'only one input has causes'
	says $'1 3 +2 f\n'
	holder() { echo "watch=memory object=0x$1 value=64 winner=1 age_ns=1 effective=64 $BY_SH cause_stack=q;low;write caller=f stack=a;f;g"; }
	run -0 whocalled diff --by +stack <(holder 1) <(holder 1; holder 2)
	says $'1 2 +1 f 64 B 128 B +64 B work queued by low [bat], in sh\n <- g <- write\n'
}

@test "lost hand-offs are said in every format" {
	{ calls; echo 'table=pending used=9 size=9 lost=3'; } > input
	for format in table tree csv folded snapshot; do
		run -0 whocalled report -f $format input
		says '3 hand-offs lost'
	done
	is "$(query '[.lost_handoffs, .lost]' input)" '[3,0]'
	run -0 whocalled report -f prometheus input
	says 'whocalled_lost_handoffs_total 3'
}

@test "a hostile name in a cause stays text" {
	local name='\x3dcmd\x3b"\x1b[2J\x0a</script>\xff'

	row 1 "cause=f cause_kind=work cause_task=$name cause_pid=1" g > input
	hold sh-1 1 1 acquire 1 1 "cause=f cause_kind=work cause_task=$name cause_pid=1 caller=g" >> input
	for format in table tree csv json folded prometheus snapshot timeline html; do
		whocalled report -f $format -o out input
		grep -q 2J out
		run -1 env LC_ALL=C grep -P '\x1b|\xff|^</script>\x5c' out
	done
	is "$(grep -o '</script>' out | wc -l)" 2
	is "$(whocalled report -f folded input | awk -F';' '{ print NF }')" 5
	run -0 whocalled report -f csv input
	says ",\"'=cmd;"
	is "$(whocalled report -f snapshot input | whocalled report - | grep -F 2J)" "$(whocalled report input | grep -F 2J)"
}
