#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Owners, processes and the other keys of a holders row; --by; what an empty table means; diff.
load common

OWNERS=$DATA/owners.txt

rows() { query "[.holders[] | [$1] | map(tostring) | join(\" \")] | join(\", \")" "${@:2}" | tr -d '"'; }

# stats WATCH LISTED [FIELD]: a snapshot with no holders.
stats() { printf '# whocalled 1\nwatch=%s exact=1 listed=%s age_ns=5000000000 lost=0 %s\n' "$@"; }

# memory CALLER SIZE...
memory() {
	local size

	for size in "${@:2}"; do
		echo "watch=memory object=$((++address)) value=$size winner=1 age_ns=1 task=$1 pid=1 effective=0 caller=$1+0x1/0x9"
	done
}

@test "the table names owners, threads' processes, exits and limits that do not bite" {
	run -0 whocalled report "$OWNERS"
	says $'> 800 MHz owned by cap_request[battery]\n'
	says "store_scaling_max_freq sh (7, exited) set 2.0 s ago; no effect: the hardware's own limit is as strict"
	says $'min: no limit\n 1200 MHz boost [perf] boost (41) in powerhal (40) set 1.0 s ago; no effect: the maximum overrules it'
	says '> 20 us owned by /dev/cpu_dma_latency audio (50)'
	says '3 leaky_io [disk] lsusb (60) held for 6.0 s; puts matched to gets by function'
	says '2 ? [hub] held for 6.0 s; puts matched to gets by module'
	says '1 ? unexplained; its gets and puts share no function, process or module'
	says '0 lines unread'
}

@test "an instance is shown only where names clash" {
	is "$(whocalled report -e regulator,runtime-pm "$OWNERS" | grep -E '^r.*: ')" \
		$'regulator vdd (regulator.3): 1\nregulator vdd (regulator.4): 3\nregulator vio: 4\nruntime-pm usb1: 7'
	run -0 whocalled report -f prometheus "$OWNERS"
	says 'effective_value{watch="regulator",object="vdd",object_instance="regulator.4"} 3'
	says 'held_references{watch="runtime-pm",object="usb1",object_instance="usb",caller="?",owner="child:1-1"} 1'
}

@test "a snapshot, JSON and CSV keep every key" {
	whocalled report -f snapshot -o saved "$OWNERS"
	is "$(grep ' object=' saved | sort)" "$(grep ' object=' "$OWNERS" | sort)"
	is "$(whocalled report saved)" "$(whocalled report "$OWNERS")"
	is "$(rows '.owner, .process, .tgid, .exited, .idle_limit' -e freq-qos saved)" \
		'cap_request[battery] null null null null, null null null true hardware, null powerhal 40 null maximum'
	whocalled report -f csv -o out.csv saved
	is "$(sqlite3 :memory: '.import --csv out.csv t' \
		"select group_concat(netted), total(idle), total(older) from t where netted != '' or older = 1")" \
		',,handle,function,module,none|1.0|2.0'
}

@test "idle kernel threads are folded into one line, unless tasks are asked for" {
	run -0 whocalled report -e blocked "$OWNERS"
	says $'blocked: 1 task\n HOLDS OLDEST YOUNGEST CALLER TASKS\n 1 over 9.0 s over 9.0 s io_schedule dd (70)\n and 2 idle kernel threads'
	is "$(whocalled report -e blocked --by +task "$OWNERS" | awk '/ over / { print $NF }' | xargs)" \
		'dd kworker/0:0 kworker/0:1'
}

@test "a watch of your own is grouped by caller" {
	printf 'watch=files object=%s value=1 winner=1 age_ns=5 effective=1 caller=%s\n' 3 f 4 f 5 g > holders
	run -0 whocalled report holders
	says $'files: 3 holds\n VALUE HOLDS OLDEST YOUNGEST CALLER KEYS\n 2 2 5 ns 5 ns f 3, 4\n 1 1 5 ns 5 ns g 5'
}

@test "--by groups holders by module, process, task and object" {
	is "$(rows '.module, .value' -e regulator --by module "$OWNERS")" ' 4, camera 3, ? 1'
	is "$(query '[.totals[] | .module, .holds]' -e regulator --by module "$OWNERS")" '["camera",3,"",1]'
	is "$(rows '.process, .tgid, .value' -e regulator --by process "$OWNERS")" 'null null 5, powerhal 40 3'
	is "$(rows '.task, .value' -e regulator --by task "$OWNERS")" 'null 5, powerhal 2, boost 1'
	is "$(rows '.instance, .value' -e regulator --by object "$OWNERS")" 'regulator.5 4, regulator.4 3, regulator.3 1'
	is "$(rows '.instance' -e regulator --by object --sort count "$OWNERS")" 'regulator.4, regulator.5, regulator.3'
	is "$(rows '.object, .value, .holds' -e freq-qos --by event "$OWNERS")" 'policy0/max 800000 2, policy0/min 1200000 1'

	run -0 whocalled report -e regulator --by +module "$OWNERS"
	says '4 codec_on vmlinux held for'
	run -0 whocalled report -e regulator --by process,object "$OWNERS"
	says '2 1 4.0 s 4.0 s vdd (regulator.4) powerhal (40)'
	is "$(whocalled report -e regulator --caller 'sensor*' --by +process,object -f folded "$OWNERS" 2> /dev/null)" \
		'powerhal-40;sensor_on [camera];regulator;vdd (regulator.4) 4000000'
}

@test "--caller matches owners, and --task matches processes" {
	is "$(rows .object --caller 'child:*,codec_on' "$OWNERS")" 'vio, usb1'
	is "$(rows .caller --task powerhal "$OWNERS")" 'boost, camera_on, sensor_on'
}

@test "an option that the input gives nothing to work on is refused or remarked on" {
	run -1 whocalled report --by process <(freq_trace)
	says 'calls cannot be shown'
	run -0 whocalled report --by +cpu "$OWNERS"
	says 'do not apply to holds'
	run -0 whocalled report --by +task "$OWNERS"
	says 'totals are not kept by task'
	run -0 whocalled report --skip codec_on "$OWNERS"
	says 'have no stack'
	run -0 whocalled report --sort sum <(event sh-1 1 'kmalloc: call_site=f+0x1/0x2')
	says 'no event has a value'
}

@test "nothing is said to be held only of a watch that asked the kernel" {
	run -0 whocalled report <(stats wakeup 1)
	is "${lines[0]}" 'Nothing is held.'
	run -0 whocalled report <(stats memory 0)
	is "${lines[0]}" 'Nothing was acquired since watching began, 5.0 s ago.'
	run -0 whocalled report <(stats wakeup 1 | sed 's/ listed=1//')
	is "${lines[0]}" 'Nothing was acquired since watching began, 5.0 s ago.'
	run -0 whocalled report <(stats memory 0; echo 'watch=memory holds=1 held_ns=1 winning_ns=1 longest_ns=1 unchanged=0 stray=0 caller=f')
	is "${lines[0]}" 'Nothing that was acquired since watching began, 5.0 s ago, is still held.'
	run -0 whocalled report <(stats blocked 1 filtered=9)
	is "${lines[0]}" 'The watched tasks hold nothing.'
	run -0 whocalled report "$OWNERS"
	says 'wakeup: Nothing is held.'
	is "$(query .watches <(stats memory 0))" '[{"name":"memory","listed":false,"age_ns":5000000000,"hidden":0}]'
}

@test "a filter that hides every row says so, in a snapshot too" {
	whocalled report -e regulator --caller nobody -f snapshot -o saved "$OWNERS"
	for input in saved "$OWNERS"; do
		run -0 whocalled report -e regulator --caller nobody "$input"
		is "${lines[0]}" 'No hold matches the filter, which leaves out 4.'
	done
	run -0 whocalled report -e nothing "$OWNERS"
	is "${lines[0]}" 'No watch matches the filter.'
	run -0 whocalled report -e p "$OWNERS" <(echo 'probe=p target=p count=1 sum=0 caller=f')
	says 'p: 1 call'
	[[ $output != *'No watch'* ]]
}

@test "diff says whose live memory grew" {
	{ memory steady 4096 4096; memory leak 1024; memory gone 64; } > before
	{ memory steady 4096 4096; memory leak 1024 1024 2048; memory new 512; } > after
	run -0 whocalled diff before after
	says 'memory: 4 holds before, 6 holds after'
	says $'GROWTH\n 1 3 +2 leak 1.0 KiB 4.0 KiB +3.0 KiB\n 0 1 +1 new 512 B +512 B\n 1 0 -1 gone 64 B -64 B\n 2 2 0 steady'
	is "$(whocalled diff -f json --by process before after | jq -c '.changes[0] | [.watch, .task, .sum_change]')" \
		'["memory","leak",3072]'
	is "$(whocalled diff -f folded --caller leak before after 2> /dev/null)" 'leak;memory 1024 4096'
}

@test "diff compares counts by caller or owner, and limits by request" {
	sed 's/usb value=3/usb value=8/; /child:1-1/d; s/value=800000/value=400000/' "$OWNERS" > after
	is "$(whocalled diff -f json "$OWNERS" after |
		jq -c '[.changes[] | select(.change != 0 or (.sum_change // 0) != 0) | [.owner // .caller, .sum_change // .value, .change]] | sort')" \
		'[["cap_request[battery]",400000,1],["cap_request[battery]",800000,-1],["child:1-1",-1,-1],["leaky_io",5,0]]'
}

@test "diff says which module's count grew" {
	pins() { printf 'watch=modules object=%s value=%s winner=1 age_ns=5 effective=9 caller=f\n' "$@"; }
	is "$(whocalled diff -f json <(pins loop 1 zram 3) <(pins loop 3 zram 2) | jq -c '[.changes[] | .object, .sum_change]')" \
		'["loop",2,"zram",-1]'
}

@test "a counted watch of your own says how puts were matched, and names the process if that is all" {
	printf 'watch=refs object=%s value=%s winner=1 age_ns=5 task=%s pid=7 effective=9 netted=%s caller=%s\n' \
		1 4 sh function f 2 1 cat handle f 3 2 daemon process '?' > holders
	run -0 whocalled report holders
	says $'CALLER TASK MATCHED BY KEYS\n 5 2 5 ns 5 ns f function 1, 2\n 2 1 5 ns 5 ns ? daemon (7) process 3'
	is "$(rows '.caller, .task, .netted' holders)" 'f null function, ? daemon process'
}
