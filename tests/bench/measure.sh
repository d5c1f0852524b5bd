# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Runs in the guest. Each with_WHO function sets a probe, runs the workload into
# the file "timed", writes a count for each key into "counts", and cleans up.

# with_whocalled '[PARAMETER=VALUE;]LINE[;LINE...]' ['EVENT...']
with_whocalled() {
	local parameter='' lines="$1" event

	case $1 in keys=*) parameter=${1%%;*} lines=${1#*;} ;; esac
	# shellcheck disable=SC2086 # it may be empty
	load $parameter
	echo "$lines" | tr ';' '\n' > "$WC/probes"
	for event in ${2-}; do enable_event "$event"; done
	case " $1 " in
	*' emit '*)
		run_with_event whocalled/call
		;;
	*)
		./workload > timed
		grep -h ' caller=[^?]' "$WC/callers" "$WC/totals" |
			sed -E 's/.* (count|holds)=([0-9]+) .*/\2/' > counts
		;;
	esac
	hook=$(field hook < "$WC/stats" | tail -n 1 | sed 's/,.*/.../')
	echo 0 > "$EVENTS/enable"
	rmmod whocalled
}

with_whocalled_tracks() { with_whocalled "$1" 'limit_value limit_holder'; }

# run_with_event SYSTEM/NAME [REGEX]: counts the lines that name the workload's allocation.
run_with_event() {
	echo 16384 > "$TRACEFS/buffer_size_kb"
	: > "$TRACEFS/trace"
	echo 1 > "$TRACEFS/events/$1/enable"
	./workload > timed
	echo 0 > "$TRACEFS/events/$1/enable"
	grep -c "${2:-workload-.*[=\"(]getname}" "$TRACEFS/trace" > counts
}

hitcounts() { sed -n 's/.*hitcount: *\([0-9]*\).*/\1/p'; }

# with_hist 'SYSTEM/NAME... | TRIGGER'
with_hist() {
	local event

	for event in ${1%%|*}; do echo "hist:${1#*| }" > "$TRACEFS/events/$event/trigger"; done
	./workload > timed
	for event in ${1%%|*}; do
		hitcounts < "$TRACEFS/events/$event/hist" >> counts
		: > "$TRACEFS/events/$event/trigger"
	done
}

# add_kprobe '[FUNCTION:] FETCH... [| MORE]' [p|r]
add_kprobe() {
	local fetch="${1%%|*}" target="$function"

	case ${fetch%% *} in *:) target=${fetch%%:*} fetch=${fetch#*:} ;; esac
	echo "${2:-p}:bench $target $fetch" > "$TRACEFS/kprobe_events"
}

with_kprobe_hist() {
	add_kprobe "$@"
	with_hist "kprobes/bench |${1#*|}"
	: > "$TRACEFS/kprobe_events"
}

with_kretprobe_hist() { with_kprobe_hist "$1" r; }

with_kprobe_event() {
	add_kprobe "$1"
	case $1 in
	*stacktrace)
		echo 1 > "$TRACEFS/options/stacktrace"
		run_with_event kprobes/bench 'workload-.* bench: '
		echo 0 > "$TRACEFS/options/stacktrace"
		;;
	*)
		run_with_event kprobes/bench
		;;
	esac
	: > "$TRACEFS/kprobe_events"
}

# add_line FILE LINE: adds a definition or a trigger, and notes how to take it back.
add_line() {
	echo "$2" >> "$TRACEFS/$1" || fail "the kernel refused '$2': $(tail -n 3 "$TRACEFS/error_log")"
	case $1 in
	kprobe_events)	set -- "$1" "-:${2#?:}"; echo "$1 ${2%% *}" ;;
	*)		echo "$1 !$2" ;;
	esac >> undo
}

# hold_event NAME TARGET KEY: sets $event and $key. For a function, it adds a kprobe event.
hold_event() {
	event=$2 key=$3
	case $2 in */*) return ;; esac
	event=kprobes/$1 key=key
	# shellcheck disable=SC2016 # this is for the kernel to read
	case $3 in
	'$retval')	add_line kprobe_events "r:$1 $2 key=$3:u64" ;;
	*)		add_line kprobe_events "p:$1 $2 key=$3:u64 call_site=$(expand %R):u64" ;;
	esac
}

# add_hold N ACQUIRE KEY RELEASE KEY [BY [TYPE [FILTER]]]
add_hold() {
	local n="$1" event key acquire

	add_line synthetic_events "held$n ${7:-u64} by; u64 ns"
	hold_event "acquire$n" "$2" "$3"
	acquire=${event%/*}.${event#*/}
	add_line "events/$event/trigger" \
		"hist:keys=$key:at$n=common_timestamp,by$n=${6:-call_site}:size=16384:pause${8:+ if $8}"
	hold_event "release$n" "$4" "$5"
	add_line "events/$event/trigger" \
		"hist:keys=$key:ns$n=common_timestamp-\$at$n:size=16384:onmatch($acquire).trace(held$n,\$by$n,\$ns$n)"
	add_line "events/synthetic/held$n/trigger" hist:keys=by:vals=ns
}

# with_hist_hold 'HOLD[;HOLD...]', each as for add_hold. A hist trigger on the acquire keeps the
# time and the caller by key. One on the release sends them to a synthetic event, which sums them.
with_hist_hold() {
	local n=0 hold event file line

	: > undo
	echo "$1" | tr ';' '\n' | while read -r hold; do
		# shellcheck disable=SC2086 # they are arguments
		add_hold $((n += 1)) $hold
	done
	# The acquires start paused, or kmalloc's would fill up with the later triggers' tables.
	sed -n 's,^events/\(.*\)/\(.*\)/trigger .*:pause.*,\1:\2,p' undo > paused
	while read -r event; do
		add_line events/sched/sched_process_exec/trigger "enable_hist:$event"
	done < paused
	./workload > timed
	cat "$TRACEFS"/events/synthetic/held*/hist | hitcounts > counts
	tac undo | while read -r file line; do
		echo "$line" >> "$TRACEFS/$file" || fail "the kernel refused '$line'"
	done
}

with_tracer() {
	echo "$1" > "$TRACEFS/current_tracer"
	./workload > timed
	cp "$TRACEFS/tracing_max_latency" counts
	echo nop > "$TRACEFS/current_tracer"
}

# run_bpftrace ROOT LIMIT-OF-KEYS PROGRAM
run_bpftrace() {
	"$1" env "$2=131072" bpftrace -e "$3" -c "$PWD/workload" > timed
	sed -n 's/.*\]: \(count \)\?\([0-9]*\)\(, average.*\)\?$/\2/p
		s/^\[.*[])] *\([0-9]*\) |.*/\1/p' timed > counts
}

with_bpftrace_0_17() { run_bpftrace host BPFTRACE_MAP_KEYS_MAX "$1"; }
with_bpftrace_0_23() { run_bpftrace trixie BPFTRACE_MAX_MAP_KEYS "$1"; }

# with_bpftrace_hold 'ACQUIRE KEY RELEASE KEY [FUNCTION-THAT-CAN-FAIL...]'
with_bpftrace_hold() {
	local acquire taken release given checked program name

	read -r acquire taken release given checked <<-END
	$1
	END
	program="kprobe:$acquire { @live[$taken] = ($CALLER, nsecs, pid, comm) }
		kprobe:$release { \$hold = @live[$given]; @held[\$hold.0] = stats(nsecs - \$hold.1);
			delete(@live[$given]) } END { clear(@live) }"
	for name in $checked; do
		program="$program kretprobe:$name /(int32)retval < 0/ { @failed = count() }"
	done
	with_bpftrace_0_23 "$program"
}

# with_bpftrace_locks WAITER. The flags are LCB_F_READ, LCB_F_WRITE and LCB_F_MUTEX.
with_bpftrace_locks() {
	with_bpftrace_0_23 "rawtracepoint:contention_begin /arg1 == 2 || arg1 == 4 || arg1 == 32/ {
		\$owner = *(uint64 *)(arg1 == 32 ? arg0 : arg0 + 8) & ~7;
		@wait[tid] = (arg0, nsecs, $1, ((struct task_struct *)\$owner)->pid) }
		rawtracepoint:contention_end { \$wait = @wait[tid]; if (\$wait.0 == arg0) {
		@held[\$wait.2, \$wait.3] = stats(nsecs - \$wait.1); delete(@wait[tid]) } }
		END { clear(@wait) }"
}

# The recorders' counts are of the events that reached the file.
# shellcheck disable=SC2086 # they are options
with_perf() {
	host perf ${2:-record -m 512} -a $1 -o perf.data ./workload > timed 2> said
	lacks "$(cat said)" 'lost'
	sed -n 's/.*(\([0-9]*\) samples).*/\1/p' said > counts
	rm perf.data
}

# Debian builds perf without its BPF programs, so "perf lock contention" can only read a
# recording. This measures the recording alone.
with_perf_lock() { with_perf '' "lock $1"; }

# shellcheck disable=SC2086
with_trace_cmd() {
	host trace-cmd record -b 2048 $1 -o trace.dat ./workload > timed 2> said
	count_recorded
}

# shellcheck disable=SC2086
with_whocalled_record() {
	load
	host whocalled record $1 -a -o trace.dat -- ./workload > timed 2> said
	hook=tracepoint
	count_recorded
	rmmod whocalled
}

count_recorded() {
	host whocalled report -f json trace.dat | field_of count > counts
	rm trace.dat
}

field_of() { grep -oE "\"$1\": *[0-9]+" | tr -cd '0-9\n'; }

expand() {
	# shellcheck disable=SC2016 # these are for the kernel to read
	case $ARCH in
	x86)	set -- "$1" '$stack0' %di %si %dx ;;
	arm64)	set -- "$1" %x30 %x0 %x1 %x2 ;;
	esac
	echo "$1" | sed "s/%F/$function/g; s/%C/$CALLER/g; s/%R/$2/; s/%1/$3/g
		s/%2/$4/g; s/%3/$5/g
		s/%SKIPS/$(seq 63 | sed 's/.*/*_no_&_*,/' | tr -d '\n')/
		s/%MANY/$(seq -w 0 999 | sed 's/.*/wc_many_&;/' | tr -d '\n')/"
}

# check_counts BUSIEST: other programs add a little to the workload's key, and now and
# then a sleeper's twin answers before it has got to sleep.
check_counts() {
	local most least="${1%+}"

	[ -e counts ] || fail 'the tracer left no counts'
	between "$least" 0 999999999
	# A tracer that counted nothing has no key, and so no line.
	most=$(sort -n counts | tail -n 1)
	case $1 in
	*+)	between "${most:-0}" "$least" 999999999 ;;
	*)	between "${most:-0}" $((least - least / 1000)) $((least + least / 20)) ;;
	esac
}

# measure < ROWS: prints "result QUESTION WHO TARGET COST UNTRACED HOOK" for each.
measure() {
	local question who target probe busiest work untraced cost=''

	CALLER='*(uint64 *)reg("sp")'
	function=kmem_cache_alloc
	! grep -qw ${function}_noprof /proc/kallsyms || function=${function}_noprof
	cp /usr/local/bin/workload .
	need_policies
	fixture wc_holds
	# The set "watches" adds to these caps, gets these devices and enables this clock.
	run relatives 0
	run crowd
	! kconfig COMMON_CLK || run clk_prepare 0
	fixture wc_bench

	# The untraced runs come first, when no probe has left work for later.
	tee rows | sed -n 's/^=//p' | while read -r question busiest work; do
		WORK=$work ./workload > "untraced-$question"
	done
	while read -r who target probe; do
		if [ "$who" = = ]; then
			question=$target busiest=${probe%%[[:space:]]*}
			export WORK="${probe#*[[:space:]]}"
			read -r _ untraced < "untraced-$question"
			continue
		fi
		[ -z "$ICOUNT" ] || sleep 10
		hook=-
		rm -f timed counts
		"with_$(echo "$who" | tr .- __)" "$(expand "$probe")" < /dev/null
		cost=$(sed -n 's/^workload //p' timed)
		has "$cost $untraced" '^[0-9.]+ [0-9.]+$'
		echo "result $question $who $target $(awk "BEGIN { print $cost - $untraced }") $untraced $hook"
		check_counts "$busiest"
	done < rows
	[ "$cost" ] || fail 'no row names a tracer to measure'
}
