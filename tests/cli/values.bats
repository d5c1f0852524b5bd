#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Several values, strings and names. The expected opens are those of data/values.sh.
load common

VALUES=$DATA/values

table() { whocalled report "$@" | tr -s ' ' | sed 's/^ //; s/ $//'; }

# row PROBE COUNT KEYS CALLER
row() { echo "probe=$1 target=$1 count=$2 $3 caller=$4"; }

two_values() {
	row kmalloc 3 'sum=60 min=10 max=30 sum2=96 min2=32 max2=32 values=bytes_req,bytes_alloc' f
	row kmalloc 1 'sum=500 min=500 max=500 sum2=512 min2=512 max2=512 values=bytes_req,bytes_alloc' g
}

# drops NAME_OF_3: an enum, as a kernel of its own numbers it.
drops() {
	echo "# values probe=drop index=1 label=reason names=2:NOT_SPECIFIED,3:$1"
	for value in 2 3 3 9; do event sh-1 1 "call: probe=drop value=$value caller=f"; done
}

@test "each value has its own sum and range, under its label" {
	two_values > callers
	is "$(table callers | sed -n 3,5p)" "$(cat <<-'END'
	COUNT SHARE CALLER SUM(bytes_req) MIN(bytes_req) MAX(bytes_req) SUM(bytes_alloc) MIN(bytes_alloc) MAX(bytes_alloc)
	3 75.0% f 60 10 30 96 32 32
	1 25.0% g 500 500 500 512 512 512
	END
	)"
	is "$(query '.callers[] | [.label, .sum, .label2, .sum2, .least2, .greatest2]' --by event callers)" \
		'["bytes_req",560,"bytes_alloc",608,32,512]'
	run -0 whocalled report -f prometheus callers
	says 'whocalled_call_values{event="kmalloc",caller="f",operand="bytes_alloc"} 96'
	is "$(whocalled diff -f json <(two_values | head -n 1) <(two_values; two_values) |
		jq -c '[.changes[] | [.caller, .sum2_before, .sum2_after]]')" '[["f",96,192],["g",null,1024]]'

	sed -i '1i # values probe=kmalloc index=2 label=p->size' callers
	run -0 whocalled report callers
	says 'MAX(bytes_req) SUM(p->size)'
}

@test "different values are never added up" {
	{ two_values; row other 1 'sum=7 min=7 max=7' f; row third 1 'sum=1 min=1 max=1 sum2=2 min2=2 max2=2 values=a,b' g; } > callers
	is "$(query '[.callers[] | [.count, .sum, .sum2]]' --by caller callers)" '[[4,null,null],[2,null,null]]'
	is "$(query '[.callers[] | [.count, .sum, .sum2]]' --by caller <(tac callers))" '[[4,null,null],[2,null,null]]'
	run -0 whocalled report callers
	says 'third g a, b 1 1 1 2 2 2'
}

@test "report sums several fields of any event" {
	sums() { awk -v key="$1" '{ for (i = 1; i <= NF; i++) if (split($i, f, "=") == 2 && f[1] == key) n += f[2] } END { print n }' "$DATA/default.txt"; }
	for input in default.txt trace.dat; do
		is "$(query '.callers[] | [.sum, .sum2]' -e kmalloc --by event --value bytes_req --value bytes_alloc "$DATA/$input")" \
			"[$(sums bytes_req),$(sums bytes_alloc)]"
	done
	run -1 whocalled report --value bytes_req,nothing "$DATA/default.txt"
	says "has a number named 'nothing'"
	run -2 whocalled report --value a,b,c,d,e "$DATA/default.txt"
	says 'at most 4'
}

@test "a string is a key by default, in rows and in events, and a cut one is marked" {
	for input in proc trace; do
		is "$(query '[.callers[] | [.text[:12], .count, .greatest2_name // .greatest2 >= 0, .text_cut]] | sort[]' -e open "$VALUES/$input")" "$(cat <<-'END'
		["",1,"-ENOENT",null]
		["/dev/null",2,true,null]
		["/none/000000",1,"-ENOENT",true]
		["/none/\\x1b\\x",1,"-ENOENT",null]
		["/none/a",1,"-ENOENT",null]
		["/none/b c=;\\",1,"-ENOENT",null]
		END
		)"
		is "$(query '.callers[] | [.count, .text]' -e open --by caller "$VALUES/$input")" '[7,null]'
		run -0 whocalled report -e open "$VALUES/$input"
		says "/none/$(printf %0249d 0)... (cut)"
		says '__x64_sys_openat "" '
		says '/none/\x1b\xff'
	done
}

@test "a long string moves only its own row" {
	{ row p 2 'sum=0 sum2=1 min2=1 max2=1 values=s,n text=short' f
	  row p 1 "sum=0 sum2=1 min2=1 max2=1 values=s,n text=$(printf %0200d 0)" f; } > callers
	(($(whocalled report callers | grep short | wc -c) < 120))
}

@test "a string stays text in every format" {
	event sh-1 1 $'call: probe=p value=0 duration_ns=5 values=arg1:str text=\\x3dA1\\x3b"</script>\\x0a\\x1b\xff caller=f' > trace
	for format in table tree csv json folded html timeline prometheus snapshot; do
		whocalled report -f $format -o $format trace
		iconv -f UTF-8 -t UTF-8 $format > /dev/null
		is "$(grep -c $'\e' $format)" 0
	done
	grep -F '=A1;"</script>\x0a\x1b\xff' table tree | grep -c . | grep -x 2
	grep -F "\"'=A1;\"\"</script>\\x0a\\x1b\\xff\"" csv
	is "$(jq -r '.callers[0].text' json)" '=A1;"</script>\x0a\x1b\xff'
	is "$(jq -r '.traceEvents[-1].args.text' timeline)" '=A1;"</script>\x0a\x1b\xff'
	is "$(cat folded)" 'f;p;value==A1\x3b"</script>\x0a\x1b\xff 1'
	grep -F 'text="=A1;\"</script>\\x0a\\x1b\\xff"} 1' prometheus
	is "$(grep -o '</script>' html | wc -l)" 2
	whocalled report -f pprof trace | gunzip | grep -aF 'value==A1;"</script>\x0a\x1b\xff'
}

@test "tables show a name, CSV and JSON keep its number, and names have no sum" {
	drops NO_SOCKET > trace
	is "$(table --by +value trace | sed -n 3,6p)" "$(cat <<-'END'
	COUNT SHARE CALLER VALUE TASKS
	2 50.0% f NO_SOCKET sh
	1 25.0% f NOT_SPECIFIED sh
	1 25.0% f 9 sh
	END
	)"
	is "$(query '[.callers[] | [.value, .value_name, .sum]]' --by +value trace)" \
		'[[3,"NO_SOCKET",null],[2,"NOT_SPECIFIED",null],[9,null,null]]'
	whocalled report -f csv --by +value -o rows.csv trace
	is "$(sqlite3 :memory: '.import --csv rows.csv t' 'select value, value_name from t limit 1')" '3|NO_SOCKET'
	run -0 whocalled report trace
	says 'CALLER LEAST GREATEST TASKS'
	says 'have no sum; --by +value'

	is "$(query '.callers[0] | [.count, .value, .value_name]' --by +value "$VALUES/record.dat")" '[5,-2,"-ENOENT"]'
	is "$(query '.callers[0] | [.count, .least_name, .sum]' "$VALUES/record.dat")" '[7,"-ENOENT",null]'
	is "$(query '.callers[0] | [.count, .value_name]' -e result --by +value "$VALUES/proc")" '[5,"-ENOENT"]'
	is "$(query '.callers[0] | [.value, .value_name, .sum]' -e how --by +value "$VALUES/proc")" '[32768,"0x8000",null]'
}

@test "hex of 0 is a number, and --sort sum passes over values that are no amounts" {
	{ event sh-1 1 'call: probe=p value=0 value2=1 values=arg1:x,arg2:u32 text=0x0 caller=f'
	  event sh-1 2 'call: probe=p value=255 value2=1 values=arg1:x,arg2:u32 text=0xff caller=f'
	  event sh-1 3 'call: probe=p value=1 value2=9 values=arg1:x,arg2:u32 text=0x1 caller=g'; } > trace
	is "$(query '[.callers[] | [.caller, .least_name, .greatest_name, .sum2]]' --sort sum trace)" \
		'[["g","0x1","0x1",9],["f","0x0","0xff",2]]'
}

@test "each input keeps its own names, also through a snapshot" {
	drops NO_SOCKET > old
	drops PKT_TOO_SMALL > new
	whocalled report -f snapshot --by +value -o both old new
	for inputs in 'old new' both; do
		# shellcheck disable=SC2086
		is "$(query '[.callers[] | select(.value == 3) | [.value_name, .count]]' --by +value $inputs)" \
			'[["NO_SOCKET",2],["PKT_TOO_SMALL",2]]'
	done
}

@test "a snapshot gives the same rows as its input" {
	drops NO_SOCKET > trace
	for input in "$VALUES"/* trace; do
		for by in +event +value +duration; do
			whocalled report -f snapshot --by $by -o saved "$input"
			is "$(query '.callers' --by $by saved)" "$(query '.callers' --by $by "$input")"
			is "$(query '.callers' --sort sum saved)" "$(query '.callers' --sort sum "$input")"
		done
	done
}

@test "keys that make no sense are counted as unread" {
	{ row p 1 'sum=1' good
	  row p 1 'sum=1 values=duration timed=5' f
	  row p 1 'sum=1 values=duration timed=2' f
	  row p 1 'sum=1 bucket_ns=-1' f
	  row p 1 'sum=1 sum2=1 min2=1 values=a,b' f
	  event sh-1 1 'call: probe=p value=1 duration_ns=-5 caller=f'
	  event sh-1 1 'call: probe=p value=1 value2=x values=a,b caller=f'
	  event sh-1 1 'call: probe=p value=0 values=s text=cut_her'; } > input
	is "$(query '[.unread, .callers[].caller]' input)" '[7,"good"]'
}

@test "each reason for a missing call has a remark, which a snapshot keeps" {
	{ row p 1 sum=0 f
	  echo 'probe=p exact=1 age_ns=5 under_way=5 calls=64 lost=10 lost_missed=1 lost_fault=2 lost_cut=3 lost_unreturned=4'
	  echo 'probe=plain exact=1 age_ns=5 lost=6 lost_missed=6 lost_fault=0 lost_cut=0 lost_unreturned=0'; } > proc
	whocalled report -f snapshot -o saved proc
	for input in proc saved; do
		run -0 whocalled report $input
		says '16 events lost'
		says 'p: 1 call lost: more were under way than the probe could follow (64); give a greater --calls'
		says 'p: 2 calls lost: the pointer to a string'
		says 'p: 3 calls lost: a string was too long'
		says 'p: 4 calls lost with no return'
		says 'p: 5 calls not counted: still under way'
		is "$(query '[.shortfalls[] | "\(.name) \(.reason) \(.count)"] | join(", ")' $input)" \
			'"p lost_missed 1, p lost_unreturned 4, p lost_fault 2, p lost_cut 3, p under_way 5"'
	done
}
