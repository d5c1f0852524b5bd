# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The model tests of memory, blocked, the sections and own watches: random operations in
# wc_ledger, and the watch against its ledger. ledger.sh has short runs, and ledger-long.sh long ones.

# keyed_rows VALUE [KEY...] < ROWS: "KEY:...:FUNCTION VALUE" for each row, where a missing KEY is 0.
keyed_rows() {
	awk -v keys="$*" 'BEGIN { count = split(keys, key, " ") } {
		delete of
		for (i = 1; i <= NF; i++) { split($i, pair, /[=+]/); of[pair[1]] = pair[2] }
		for (i = 2; i <= count; i++) printf "%s:", key[i] in of ? of[key[i]] : 0
		print of["caller"], of[key[1]]
	}'
}

# The watch's side of each model. Every function of the fixture counts, so that a frame too far is seen.
# A vmalloc area has a slab object too, which lists its pages.
memory_rows() {
	holders memory | grep '\[wc_ledger\]' | grep object=slab | grep -v wc_by_kvmalloc_huge | keyed_rows value
}
pages_rows() {
	holders memory | grep '\[wc_ledger\]' | grep -v 'object=slab .*caller=wc_pages_by_v' | keyed_rows value object |
		awk '{ sum[$1] += $2 } END { for (key in sum) print key, sum[key] }'
}
blocked_rows() { holders blocked | grep object=wc_sleeper- | keyed_rows value object idle; }
section_rows() { totals "$1" | grep caller=wc_by_ | keyed_rows holds; }
own_rows() {
	holders own | keyed_rows value object
	echo "missed_releases $(stat_of own missed_releases)"
	echo "stray $(totals own | total stray)"
}

# compare_rows LEDGER ROWS: pairs the lines of each key in order of size, and prints
# "COMPARED WRONG MISSING". A row that the ledger lacks, or whose value is out of range, is wrong.
compare_rows() {
	sort -k 1,1 -k 2,2n "$1" > expected
	sort -k 1,1 -k 2,2n "$2" | awk '
		FILENAME == "expected" { line = $1 " " (++wanted[$1]); least[line] = $2; most[line] = $3; next }
		{ line = $1 " " (++found[$1]) }
		!(line in least) || $2 < least[line] || $2 > most[line] { wrong++; print "wrong:", $0 > "/dev/stderr" }
		{ delete least[line]; compared++ }
		END {
			for (line in least) { missing++; print "missing:", line > "/dev/stderr" }
			print compared + 0, wrong + 0, missing + 0
		}' expected -
}

# task_states: "PID STATE SWITCHES" for every thread.
task_states() {
	cat /proc/[0-9]*/task/[0-9]*/status 2> /dev/null |
		awk '/^State:/ { state = $2 } /^Pid:/ { pid = $2 } /^voluntary/ { count = $2 }
			/^nonvoluntary/ { print pid, state, count + $2 }'
}

# blocked_agrees_with_proc: a thread that does not change meanwhile has one row if it sleeps, or else none.
# shellcheck disable=SC2016 # the programs are awk's
blocked_agrees_with_proc() {
	task_states > before
	cat "$WC/holders" > held
	task_states > after
	sort before after | uniq -d > steady
	between "$(wc -l < steady)" 20 99999
	grep '^watch=blocked ' held | field pid > asleep
	prints_nothing awk 'FILENAME == "asleep" { rows[$1]++; next }
		rows[$1] + 0 != ($2 !~ /[RZX]/) { print $0 " has " rows[$1] + 0 " rows" }' asleep steady
	# Any other row is for a thread that was there before or after.
	prints_nothing awk 'FILENAME != "asleep" { known[$1]; next } !($1 in known)' before after asleep
}

# start_ledger MODEL WATCH: the fixture makes some operations first, and for blocked goes on meanwhile.
start_ledger() {
	insmod /modules/wc_ledger.ko "model=$1" "seed=${SEED:-1}"
	# shellcheck disable=SC2034 # run uses it
	FIXTURE=wc_ledger
	load
	[ "$1" = own ] || need_watch "$2"
	[ "$2" != memory ] || need_hook kretprobe
	run steps 2000
	case $1 in
	own)		probe watch own acquire=wc_take release=wc_give key=arg1:s32 release_key=arg2:s32 value=arg2:s32 ;;
	blocked)	run steps 2000 & probe watch blocked; wait ;;
	*-off)		probe watch "$1" threshold=0 ;;
	*)		probe watch "$2" ;;
	esac
	echo 1 > /sys/module/wc_ledger/parameters/watched
}

# agrees_with_ledger MODEL OPERATIONS ROUNDS: $SEED may be set.
agrees_with_ledger() {
	local round compared wrong missing sum=0 watch="$1"

	[ "$1" != pages ] || watch=memory
	start_ledger "$1" "$watch"
	for round in $(count_to "$3"); do
		run steps $(($2 / $3))
		case $1 in
		*-off)	section_rows "$1" ;;
		*)	"$1_rows" ;;
		esac > rows
		compare_rows /proc/wc_ledger rows > counts
		read -r compared wrong missing < counts
		same "round $round: wrong=$wrong missing=$missing" "round $round: wrong=0 missing=0"
		between "$compared" 4 99999
		sum=$((sum + compared))
		[ "$1" != blocked ] || blocked_agrees_with_proc
	done
	echo "$1: operations=$2 rounds=$3 compared=$sum wrong=0 missing=0"
	stats_row "$watch"
	same "$(stat_of "$watch" lost)" 0
	[ "$1" = own ] || same "$(stat_of "$watch" missed_releases) $(stat_of "$watch" exact)" '0 1'
}
