#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What other tracing tools print, and what logs do to a trace. data/README.md describes the samples.
load common

LOGS=$DATA/logs

# rows ARGUMENT...: "CALLER COUNT" lines, sorted.
rows() { query '.callers[] | "\(.caller) \(.count)"' --by caller "$@" | tr -d '"' | sort; }

# call_sites FILE: the same, from what the kernel itself put in call_site.
call_sites() {
	sed -nE 's/.*call_site(=|: \[[0-9a-f]+\] )([^+]+)\+.*/\2/p' "$1" | sort | uniq -c | awk '{ print $2, $1 }'
}

stacks() { whocalled report -f folded "$@" 2> /dev/null; }

@test "a hist trigger's stacks name the callers that its events name" {
	for file in "$LOGS"/*/hist.txt; do
		is "$(rows -e hist "$file")" "$(call_sites "$file")"
		is "$(rows -e hist2 --task worker "$file")" "$(call_sites "$file")"
		is "$(query '[.unread, ([.callers[].sum] | add)]' --value bytes_req "$file")" \
			"[0,$(awk '/} hitcount/ { sum += $NF } END { print sum }' "$file")]"
	done
	run -0 whocalled report "$LOGS/x86_64/hist.txt"
	says 'the first frame is shown as the caller'
	is "$(rows "$LOGS/x86_64/kprobe-hist.txt")" '__x64_sys_openat 1'
}

@test "a kprobe's stack gives the caller on x86, and on arm64 says how to get it" {
	for name in kprobe kprobe-trigger kprobe-hist; do
		is "$(rows "$LOGS/x86_64/$name.txt")" '__x64_sys_openat 1'
		is "$(rows "$LOGS/aarch64/$name.txt")" '? 1'
		run -0 whocalled report -f folded "$LOGS/aarch64/$name.txt"
		says 'invoke_syscall;?;do_sys_openat2;'
		says 'caller=%x30:symbol'
	done
	run -0 whocalled report -f folded "$LOGS/aarch64/kprobe-x30.txt"
	says 'invoke_syscall;__arm64_sys_openat;do_sys_openat2;'
	[[ $output != *x30:symbol* ]]
}

@test "a synthetic event has the caller of the event that made it" {
	for folder in "$LOGS"/*; do
		is "$(rows "$folder/synthetic.txt")" "$(call_sites "$folder/trace.txt")"
	done
}

@test "events inside function_graph's comments get their stacks and their tasks" {
	for file in "$LOGS"/*/graph*.txt; do
		is "$(rows --task worker "$file")" "$(call_sites "$file")"
		is "$(stacks "$file")" "$(stacks "${file%/*}/trace.txt")"
		is "$(query .unread "$file")" 0
		is "$(grep -v '^#' "$file" | sed 's/call_site=[^ ]*//' | rows)" "$(call_sites "$file")"
	done
}

@test "perf script's samples have their callers, with or without stacks" {
	file=$LOGS/x86_64/perf-script.txt
	is "$(rows -e kmem:kmem_cache_alloc --task worker "$file")" "$(call_sites "$file")"
	is "$(grep -v $'^\t' "$file" | rows)" "$(call_sites "$file")"
	is "$(sed 's/call_site=[^ ]*//' "$file" | rows -e 'kmem*')" "$(call_sites "$file")"
	is "$(stacks -e open "$file")" "$(stacks "$LOGS/x86_64/kprobe.txt")"
	is "$(expand "$file" | stacks)" "$(stacks "$file")"
	is "$(query .unread "$file")" 0
}

@test "a dump to the kernel's log reads as the buffer does" {
	for folder in "$LOGS"/*; do
		is "$(stacks --task worker "$folder/dmesg.txt")" "$(stacks "$folder/trace.txt")"
		is "$(query .unread "$folder/dmesg.txt")" 0
	done
}

@test "no log's prefix changes a report" {
	for file in "$DATA"/{default.txt,latency-format.txt,format-1/callers} \
		"$LOGS"/x86_64/{hist,graph,graph-wide,perf-script}.txt; do
		expected=$(query '[.callers, .unread, .lost]' --by +stack,pid < "$file")
		while IFS= read -r prefix; do
			echo "$file behind '$prefix'"
			is "$(sed "s!^!$prefix !" "$file" | query '[.callers, .unread, .lost]' --by +stack,pid)" \
				"$expected"
		done <<-END
			[  812.400100]
			<0>[12812.400100][  T123]
			[Mon Jan  4 10:00:00 2027]
			kern  :emerg : 2027-01-04T10:00:00,400100+00:00
			0,1017,812400100,-;
			Jan  4 10:00:00 my-host kernel: [  812.400100]
			Mon 2027-01-04 10:00:00 UTC my-host cat[45]:
			[  812.400100] my-host kernel:
			1798884000.400100 my-host kernel:
			01-04 10:00:00.400     0     0 F         :
			2027-01-04T10:00:00.4001000Z
			> >
		END
	done
}

@test "a stack is joined behind a prefix of any other shape, and past other messages" {
	for file in "$LOGS"/x86_64/{trace,dmesg}.txt; do
		is "$(sed 's/^\[[^]]*\] //; s/^/board-2 | /' "$file" | stacks --task worker)" "$(stacks "$file")"
	done
	file=$LOGS/x86_64/dmesg.txt
	sed '/=> kmem_cache_alloc/a [   17.000000] usb 1-1: new device' "$file" > mixed
	is "$(stacks mixed)" "$(stacks "$file")"
	is "$(query .unread mixed)" "$(grep -c usb mixed)"
	is "$(tr -s ' ' < "$file" | stacks --task worker)" "$(stacks "$file")"
	sed 's/^\[[^]]*\] //' "$file" | awk '{ printf "%s%s", /^ =>/ ? "\\x0a" : "\n0," NR ",9,-;", $0 }' > kmsg
	is "$(stacks --task worker kmsg)" "$(stacks "$file")"
}

@test "--caller-field names a field that is not known, in text and in a trace.dat" {
	{ event sh-1 1 'e: who=f caller=g'; event sh-1 2 'e: caller=g from: h [m]'; event sh-1 3 'e: caller=g'
	  event sh-1 4 'e: a <- b'; } > trace
	is "$(counts trace)" 'g 3'
	is "$(rows --caller-field who,from --caller-field '<-' trace)" $'b 1\nf 1\ng 1\nh 1'
	run -1 whocalled report --caller-field who,whom trace
	says "no event has a field named 'whom'"
	run -2 whocalled report --caller-field '' trace

	expected=$(grep -o 'hrtimer_expire_entry: .* function=[^ ]*' "$DATA/default.txt" | sed 's/.*=//' |
		sort | uniq -c | awk '{ print $2, $1 }')
	for file in default.txt trace.dat; do
		is "$(rows -e 'hrtimer*' --caller-field function --kallsyms "$DATA/kallsyms.txt" "$DATA/$file")" \
			"$expected"
	done
}

@test "in a trace.dat, sched_blocked_reason is counted for the task that slept" {
	# Each event's bytes_req becomes the pid of its sleeper. The format keeps its length.
	make-trace dat 500 > alloc.dat
	LC_ALL=C sed 's/name: kmem_cache_alloc/name: sched_blocked_reason/; s/long call_site;/long caller;/
		s/size_t bytes_req;/size_t      pid;/; s/REC->call_site, REC->ptr, REC->bytes_req/REC->caller,    REC->ptr,       REC->pid/' \
		alloc.dat > blocked.dat
	is "$(query '[.callers[] | [.pid, .caller, .count]] | sort' --by +pid blocked.dat)" \
		"$(query '[.callers[] | [.value, .caller, .count]] | sort' --by +value --value bytes_req alloc.dat)"
}

@test "the maps of bpftrace and bcc are refused by name, with what to record" {
	refused() { run -1 whocalled report -; says "$1"; says 'whocalled record'; }

	refused 'output of bpftrace' <<< $'Attaching 1 probe...\n\n@[\n    f+5\n    g+14\n]: 3'
	refused 'output of bpftrace' <<< $'@stacks[sh,\n    f+5\n    g+14\n]: 3'
	refused bcc <<< $'Tracing 1 functions for "f"... Hit Ctrl-C to end.\n^C\n  b\'f\'\n  b\'g\'\n    3'
	refused bcc <<< $'  f\n  g\n    sh [12]\n    3'
	refused bcc <<< 'sh;g;f 3'
}
