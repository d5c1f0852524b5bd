#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load common

@test "the table has count, share, policy, values in MHz and tasks" {
	run -0 whocalled report <(freq_trace)
	says 'freq_qos_user_setting: 5 calls in 4.0 s'
	says '3 60.0% store_scaling_max_freq cid0/max 1900 MHz 1804.8 MHz 2000 MHz powerhal x2, sh x1'
	says '1 20.0% set_cur_state [cooling] cid0/max 400 MHz 400 MHz 400 MHz thermal'
	says '1 20.0% boost cid1/min default powerhal'
	says '0 events lost, 0 lines unread'
}

@test "the tree shows callers' callers" {
	printf 'probe=p target=p count=%s sum=0 caller=f stack=p;f;%s\n' 3 g 1 h > callers
	run -0 whocalled report -f tree callers
	says $'4 100.0% `- f\n 3 75.0% |- g\n 1 25.0% `- h'
}

@test "sqlite reads the CSV, and a formula stays text" {
	{ event '=1+1,"x"-5' 1 'e: caller=f+0x1/0x2 [m]'; event $'\e[2J-6' 2 'e: caller=g'; } > trace
	whocalled report -f csv --by +task trace > out.csv
	is "$(sqlite3 :memory: '.import --csv out.csv t' 'select caller, module, count, task from t')" \
		"f|m|1|'=1+1,\"x\""$'\ng||1|\\x1b[2J'
}

@test "--by chooses the rows" {
	freq_trace > trace
	is "$(query '[.callers[] | [.site, .count]][0]' --by site trace)" \
		'["store_scaling_max_freq+0x5c/0xa0",2]'
	is "$(query '[.callers[] | [.pid, .count]]' --by pid trace)" '[[954,3],[7,1],[611,1]]'
	is "$(query '[.callers[] | [.module, .count]]' --by module trace)" '[["",4],["cooling",1]]'
	is "$(query '.callers | length' --by +value trace)" 5
}

@test "filters choose by event, task, caller and time" {
	{ freq_trace; event sh-7 15 'kmalloc: call_site=f.isra.0+0x1/0x2'; } > trace
	is "$(counts -e kmem:kmalloc trace)" 'f.isra.0 1'
	is "$(counts --task 'therm*,7' -e 'freq*' trace)" 'set_cur_state 1, store_scaling_max_freq 1'
	is "$(counts --caller boost --caller f trace)" 'boost 1, f.isra.0 1'
	is "$(counts --from 12 --to 13.0 trace)" 'store_scaling_max_freq 2'
}

@test "--value sums a field and draws its histogram" {
	for n in 8 15 16 100; do event sh-1 1 "e: caller=f$((n / 100)) bytes=$n"; done > trace
	is "$(query '[.callers[] | .sum]' --value bytes --sort sum trace)" '[100,39]'
	run -0 whocalled report --value bytes trace
	says $'8 15 2 ########################################\n 16 31 1 ####################\n 32 63 0\n'
	run -1 whocalled report --value size trace
	says "a number named 'size'"
}

@test "a snapshot reads back as the trace it was made from" {
	{ cat "$DATA/default.txt"; freq_trace; echo 'CPU:0 [LOST 4 EVENTS]'
	  echo '# build-id module=vmlinux id=ab12'; } > trace
	whocalled report -f snapshot -o saved --value bytes_req trace
	grep -qx '# build-id module=vmlinux id=ab12' saved
	is "$(query 'del(.callerless)' --by +site,stack,pid saved)" \
		"$(query 'del(.callerless, .histogram)' --by +site,stack,pid --value bytes_req trace)"
}

@test "callers and stats give rates and losses, and files merge" {
	cat > a <<-'END'
	# whocalled 1
	probe=ext4_* target=ext4_read count=6 sum=0 novel=1 task=a\x20b pid=3 caller=f+0x1/0x2 [m]
	probe=ext4_* target=ext4_read count=2 sum=0 overflow=1 caller=?
	probe=ext4_* hook=perf attached=1 exact=0 age_ns=2000000000 hits=13 counted=8 filtered=0 lost=5
	table=sites used=1 size=2
	END
	is "$(query '[.lost, .unread, .inexact[].name, (.callers[0] | .target, .rate, .tasks[0].task)]' a)" \
		'[5,0,"ext4_*","ext4_read",3,"a b"]'
	is "$(counts a a)" 'f 12, ? 4'
}

@test "diff matches callers across builds, in counts and rates" {
	printf 'probe=p target=p count=%s sum=0 caller=%s\n' 100 f.isra.0+0x1/0x2 50 old > before
	printf 'probe=p target=p count=%s sum=0 caller=%s\n' 150 f+0x9/0x20 50 f.cold+0x1/0x2 8 new > after
	run -0 whocalled diff before after
	says '100 200 +100 f'

	echo 'probe=p age_ns=1000000000 lost=0' >> before
	echo 'probe=p age_ns=2000000000 lost=3' >> after
	run -0 whocalled diff before after
	says '100 200 +100 100 100 +0.0% f'
	says '50 0 -50 50.00 0.00 gone old'
	says 'after: 3 events lost'
	is "$(whocalled diff -f folded before after 2> /dev/null | head -1)" 'f;p 100 200'
	is "$(whocalled diff -f json before after | jq -c '.changes[2] | [.caller, .rate_change]')" '["new",4]'
}

@test "Ctrl-C on a live pipe prints the report" {
	mkfifo pipe
	exec {writer}<> pipe
	freq_trace >&"$writer"
	whocalled report -f json -o out pipe 3>&- &
	until compgen -G 'out.*' > /dev/null; do sleep 0.01; done
	until [[ $(readlink /proc/$!/fd/* | grep -c '/pipe$') == 2 ]]; do sleep 0.01; done
	kill -INT $!
	wait $!
	is "$(jq '[.callers[].count] | add' out)" 5
}

@test "-o replaces a file only on success" {
	freq_trace > trace
	echo precious > out
	chmod 600 out
	run -1 whocalled report -o out trace missing
	run -1 bash -c "trap '' XFSZ; ulimit -f 0; whocalled report -o out trace"
	says 'cannot write out'
	run -2 whocalled report -o trace trace
	is "$(cat out) $(echo out*)" 'precious out'

	whocalled report -o out trace
	is "$(stat -c %a out) $(cat out)" "600 $(whocalled report trace)"
	run -1 bash -c 'whocalled report trace > /dev/full'
}

@test "misuse exits with 2, and help with 0" {
	for arguments in '' nothing 'report --by size x' 'report -f gif x' 'report --level -1 x' \
		'report --from noon x' 'diff x' 'diff -f snapshot x y'; do
		# shellcheck disable=SC2086
		run -2 whocalled $arguments
	done
	run -0 whocalled --help
	says 'diff compare'
	run -0 whocalled help report
	says '--kallsyms'
	run -0 whocalled --version
	says 'whocalled 0.'
}
