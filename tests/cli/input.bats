#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load common

stacks() { whocalled report -f folded "$@" 2> /dev/null; }

@test "a recorded stack names the callers that the kernel printed" {
	run -0 stacks "$DATA/default.txt"
	says 'do_syscall_64;__x64_sys_openat;do_sys_openat2;open 3'
	says 'do_syscall_64;__x64_sys_openat;do_sys_openat2;opened 3'
	says 'do_syscall_64;__do_sys_clone;kernel_clone;sched_process_fork 1'
	is "$(counts "$DATA/function.txt")" "__x64_sys_openat $(grep -c '<-' "$DATA/function.txt")"
}

@test "every ftrace layout gives the same stacks" {
	for layout in latency-format verbose record-tgid sym-addr; do
		is "$(stacks "$DATA/$layout.txt")" "$(stacks "$DATA/default.txt")"
	done
}

@test "a trace.dat, and trace-cmd's text of it, agree with the kernel's text" {
	trace-cmd report -i "$DATA/trace.dat" > report.txt
	trace-cmd report -l -t -i "$DATA/trace.dat" > latency.txt
	for file in "$DATA/trace.dat" report.txt latency.txt; do
		is "$(stacks -e 'open*,kmalloc,sched*' --kallsyms "$DATA/kallsyms.txt" "$file")" \
			"$(stacks -e 'open*,kmalloc,sched*' "$DATA/default.txt")"
	done
	is "$(stacks -e 'open*,kmalloc' <(gzip -c "$DATA/trace.dat"))" \
		"$(stacks -e 'open*,kmalloc' "$DATA/default.txt")"
}

@test "counts, values and times are exact over many pages" {
	make-trace text 5000 > trace
	make-trace dat 5000 > v6.dat
	trace-cmd convert --file-version 7 --compression zstd -i v6.dat -o v7.dat
	is "$(counts trace | sed 's/, /\n/g' | sort)" "$(make-trace counts 5000 | sort)"
	for file in v6.dat v7.dat; do
		is "$(query . --from 100.003 --by +pid,cpu --value bytes_req $file)" \
			"$(query . --from 100.003 --by +pid,cpu --value bytes_req trace)"
	done
}

@test "a damaged trace.dat is refused, or its damage is counted" {
	make-trace dat 5000 > whole.dat
	head -c -10000 whole.dat > cut.dat
	run -1 whocalled report cut.dat
	says 'cut short or damaged'

	size=$(stat -c %s whole.dat)
	printf '\377\377\377' | dd of=whole.dat bs=1 seek=$((size - 3 * 4096 + 8)) conv=notrunc status=none
	is "$(query '[.unread, ([.callers[].count] | add)]' whole.dat)" '[1,4928]'
}

@test "no damage to a trace.dat's headers ends in a crash" {
	make-trace dat 500 > v6.dat
	trace-cmd convert --file-version 7 --compression none -i "$DATA/trace.dat" -o v7.dat
	# Pages of no size and an array with no end crash Debian 12's libraries; then a long of 128 bytes.
	printf '\0' | dd of=v6.dat bs=1 seek=15 conv=notrunc status=none
	LC_ALL=C sed 's/char buf\[\]/char buf[\xff/' v7.dat > array.dat
	printf '\200' | dd of=v7.dat bs=1 seek=13 conv=notrunc status=none
	for file in v6.dat array.dat v7.dat; do
		run -1 whocalled report $file
		says 'cut short or damaged'
	done
}

@test "a file as people save it reads like a clean one" {
	clean=$DATA/default.txt
	sed 's/$/\r/' "$clean" > crlf
	sed 's/$/\r\r/' "$clean" > adb
	sed 's/^ *//' "$clean" > trimmed
	{ printf '\357\273\277'; cat "$clean"; } > bom
	{ echo 'phone:/ # cat /sys/kernel/tracing/trace'; cat "$clean"; echo '^C'; } > prompt
	{ head -n 40 "$clean" | gzip; tail -n +41 "$clean" | gzip; } > joined.gz
	tr '\n' '\r' < "$clean" > cr
	{ grep -v '^#' "$clean" | tr '\n' '\r'; echo; } > cr-no-header
	iconv -t UTF-16 crlf > powershell
	{ printf '\376\377'; iconv -t UTF-16BE cr; } | gzip > big-endian.gz
	for file in crlf adb trimmed bom prompt joined.gz cr cr-no-header powershell big-endian.gz; do
		is "$(stacks $file)" "$(stacks "$clean")"
	done
	run -0 whocalled report prompt
	says 'could not read line 1'
	says '2 lines unread'
}

@test "UTF-16 and lone CRs are read whole across blocks and short reads, by the static build too" {
	make-trace text 3000 | sed 's/Web Content/Web Contént/' > trace
	iconv -f UTF-8 -t UTF-16 trace > wide
	tr '\n' '\r' < trace > cr
	expected=$(query . --by +task < trace)
	for file in wide cr; do
		is "$(query . --by +task < $file)" "$expected"
		is "$(dd if=$file bs=101 status=none | query . --by +task)" "$expected"
		is "$("$STATIC" report -f json --by +task < $file | jq -c .)" "$expected"
	done
}

@test "in UTF-16, a surrogate with no partner costs one character, and half a unit cuts the file" {
	event a@b-1 1 'e: caller=f' | iconv -t UTF-16LE | LC_ALL=C sed 's/^/\xff\xfe/; s/@\x00/\x00\xd8/; q' > wide
	printf '\0x' >> wide
	is "$(query '.callers[] | [.task, .caller]' --by +task wide)" '["a�b","f"]'
	event 😀-1 1 'e: caller=f' | iconv -f UTF-8 -t UTF-16 > wide
	is "$(query '.callers[].task' --by +task wide)" '"😀"'
	run -0 whocalled report <(freq_trace | iconv -t UTF-16 | head -c -1)
	says 'may be cut short'
}

@test "a cut file is read as far as it goes, and said to be cut" {
	freq_trace | head -c -14 > cut.txt
	run -0 whocalled report cut.txt
	says '4 calls'
	says 'may be cut short'

	make-trace text 5000 | gzip | head -c 20000 > cut.gz
	run -0 whocalled report cut.gz
	says 'may be cut short'
}

@test "zeroes that a crash left in a line cost only that line" {
	{ freq_trace; event sh-1 15 'e: caller=f@@@g' | tr @ '\0'; freq_trace; } > trace
	is "$(query '[.unread, ([.callers[].count] | add)]' trace)" '[1,10]'
}

@test "input past a limit is refused quickly, in little memory" {
	capped() { (ulimit -v 262144 -t 5; whocalled report -); }

	run -1 capped < /dev/zero
	says 'longer than 1 MB'
	run -1 capped < <(head -c 1G /dev/zero | gzip -1)
	says 'longer than 1 MB'
	run -0 capped < <(printf 'probe=p target=p count=1 sum=0 caller=f stack='; seq -s ';f' 100000)
	says '1 call'
}

@test "losses are added up however they are printed" {
	{ echo '# entries-in-buffer/entries-written: 5/105   #P:2'; freq_trace
	  printf 'CPU:1 [%s]\n' 'LOST 20 EVENTS' '3 EVENTS DROPPED' 'LOST EVENTS'; } > trace
	is "$(query '[.lost, .gaps, .unread]' trace)" '[123,1,0]'
	run -0 whocalled report -f csv trace
	says 'at least 124 events lost'
}

@test "--kallsyms names bare addresses" {
	run -0 whocalled report "$DATA/fields.txt"
	says '0xffffffff'
	says 'give --kallsyms'
	is "$(counts -e kmalloc --kallsyms "$DATA/kallsyms.txt" "$DATA/fields.txt")" \
		"$(counts -e kmalloc "$DATA/default.txt")"

	printf 'ffffffffc0001000 t f\t[m]\nffffffffc0001080 d data\t[m]\n' > kallsyms
	for address in ffffffffc0001010 0xffffffffc0001090; do event sh-1 1 "e: caller=$address"; done > trace
	is "$(query '[.callers[].site]' --by site --kallsyms kallsyms trace)" \
		'["0xffffffffc0001090","f+0x10/0x80 [m]"]'

	echo '0000000000000000 T f' > kallsyms
	run -1 whocalled report --kallsyms kallsyms trace
	says kptr_restrict
}

@test "a file with no callers gets its cause and its cure" {
	refused() { run -1 whocalled report -; says "$1"; }

	refused 'raw or hex option' < "$DATA/raw.txt"
	refused 'tracing_on' < /dev/null
	refused 'options/stacktrace' < <(event sh-1 1 'sched_wakeup: pid=1')
	refused 'function_graph' <<< $'# tracer: function_graph\n 0)   0.5 us    |  f();'
	refused 'no-break spaces' < <(freq_trace | sed 's/  /\xc2\xa0 /g')
	refused 'perf script' <<< PERFILE2
	refused 'reads format 1' <<< '# whocalled 2'
	run -1 whocalled report .
	says 'Is a directory'
}
