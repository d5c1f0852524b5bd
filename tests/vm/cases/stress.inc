# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Tries to break the module. Each takes a size: stress.sh has the short forms, and
# stress-long.sh the long ones. The harness watches for the kernel's complaints.

# Keeps the guest busy until stop_load.
start_load() {
	: > loading
	(while [ -e loading ]; do mixed_work 8; usleep 20000; done) &
	LOAD=$!
	(while [ -e loading ]; do run chain 20; run paths 8 3; usleep 20000; done) &
	LOAD="$LOAD $!"
}

stop_load() {
	local job

	rm loading
	for job in $LOAD; do wait "$job"; done
}

target_calls() { cat "/sys/module/$FIXTURE/parameters/calls"; }

# books_balance PROBE HITS
books_balance() {
	same "$(rows "$1" | total count)" "$(stat_of "$1" counted)"
	same "$1 $(($(stat_of "$1" counted) + $(stat_of "$1" filtered) + $(stat_of "$1" lost)))" "$1 $2"
}

# loads_and_unloads COUNT
loads_and_unloads() {
	fixture wc_calls
	start_load
	for _ in $(count_to "$1"); do
		load sites=1024 symbols=1024 keys=1024 \
			'probes="wc_calls:wc_hit stack emit;watch memory size=512;watch blocked size=512"'
		enable_event call
		cat "$WC/holders" "$WC/callers" > /dev/null
		echo 0 > "$EVENTS/enable"
		eventually rmmod whocalled
	done
	stop_load
}

# churn NAME ROUNDS TARGET OPTION...
churn() {
	local name="$1" rounds="$2"

	shift 2
	for _ in $(count_to "$rounds"); do
		probe "$@" "name=$name"
		echo "clear $name" > "$WC/callers"
		cat "$WC"/* > /dev/null
		probe "-$name"
	done
}

# changes_from_several_processes ROUNDS
changes_from_several_processes() {
	local jobs='' job

	load
	fixture wc_calls
	probe 'wc_target name=p stack'
	start_load
	churn a "$1" wc_target stack by=task & jobs="$jobs $!"
	churn b "$1" 'wc_[lr]*' stack emit & jobs="$jobs $!"
	churn c "$1" kmem:kmalloc stack value=bytes_req pid=1 children & jobs="$jobs $!"
	(for _ in $(count_to "$1"); do probe watch memory; cat "$WC/totals" > /dev/null; probe -memory; done) &
	jobs="$jobs $!"
	cycle "$1"
	for job in $jobs; do wait "$job"; done
	stop_load
	books_balance p "$(target_calls)"
}

# sweeps_under_load ROUNDS: names are freed and their ids reused, while hits go on.
sweeps_under_load() {
	load symbols=400 probes=-freq-qos
	fixture wc_calls
	probe 'wc_target name=p stack skip=wc_inner,wc_right'
	run chain 1
	run paths 8 3
	start_load
	for _ in $(count_to "$1"); do
		probe 'kmem:kmem_cache_alloc name=filler stack'
		eventually symbols_are_over 200
		probe -filler
	done
	stop_load
	books_balance p "$(target_calls)"
	same "$(rows p | grep -v overflow=1 | stacks | sed -E 's/(;wc_left|;wc_right)+/;P/; s/;set_run.*//' |
		sort -u | xargs)" 'wc_target;P;paths wc_target;wc_inner;wc_middle;wc_outer;chain'
	same "$(rows p | grep -v overflow=1 | bare | field caller | sort -u | xargs)" 'wc_left wc_middle'
}

symbols_are_over() { [ "$(stat_of symbols used)" -gt "$1" ]; }

# soak_until TIME: rounds of a little of everything, with rests between them.
soak_until() {
	while :; do
		mixed_work 20
		run chain 100
		churn a 1 kmem:kmalloc stack by=task
		cycle 1
		[ "$(date +%s)" -lt "$1" ] || break
		sleep 10
	done
}

settled_kb() {
	echo 3 > /proc/sys/vm/drop_caches
	sleep 1
	used_kb
}

# soaks SECONDS: after the first tenth, memory stays as it is.
soaks() {
	local began before after

	load 'probes="watch memory stack;watch blocked stack;watch wakeup;watch runtime-pm"'
	fixture wc_calls
	enable_event call
	probe 'wc_target name=p stack emit'
	probe 'sched:sched_switch stack'
	began=$(date +%s)
	soak_until $((began + $1 / 10))
	before=$(settled_kb)
	soak_until $((began + $1))
	after=$(settled_kb)
	echo "from $before KB to $after KB"
	cat "$WC/stats"
	books_balance p "$(target_calls)"
	same "$(stat_of p overflow) $(stat_of memory lost_full)" '0 0'
	# KASAN holds freed memory back, and kmemleak stands in there.
	kconfig KASAN_GENERIC || between $((after - before)) -99999 1024
}

# One probe of each kind on the fixture: $KINDS names them.
probe_each_kind() {
	load
	fixture wc_calls
	KINDS='function tracepoint'
	probe 'wc_target name=function by=cpu'
	probe 'wc_calls:wc_hit name=tracepoint by=cpu'
	have_hook perf || return 0
	KINDS="$KINDS field"
	probe 'wc_calls:wc_hit name=field by=cpu value=value'
}

# counts_on_every_cpu: perf's counters are made again by a worker, so give it a moment.
counts_on_every_cpu() {
	local cpu kind

	sleep 1
	echo clear > "$WC/callers"
	for cpu in $(cpus); do on_cpu "$cpu" chain 3; done
	for kind in $KINDS; do
		same "$kind $(rows "$kind" | grep -c ' count=3 ')" "$kind $(nproc)"
	done
}

# survives_hotplug ROUNDS
survives_hotplug() {
	local cpu last

	kconfig HOTPLUG_CPU || skip 'this kernel has no CPU hotplug'
	last=$(($(nproc) - 1))
	probe_each_kind
	for _ in $(count_to "$1"); do
		for cpu in $(seq $last); do echo 0 > "/sys/devices/system/cpu/cpu$cpu/online"; done
		cat "$WC/running" > /dev/null
		for cpu in $(seq $last); do echo 1 > "/sys/devices/system/cpu/cpu$cpu/online"; done
		counts_on_every_cpu
	done
}

allow_faults() {
	local debug=/sys/kernel/debug

	kconfig FAILSLAB || skip 'this kernel cannot make allocations fail'
	echo 0 > $debug/failslab/verbose
	echo N > $debug/failslab/ignore-gfp-wait
	echo 0 > $debug/fail_page_alloc/verbose
	echo N > $debug/fail_page_alloc/ignore-gfp-wait
}

# fails_each_allocation COMMAND...: after the first $SPARED, until it makes no more. It must
# fail, or work.
fails_each_allocation() {
	local n="${SPARED:-0}" left=0

	allow_faults
	while [ "$left" = 0 ]; do
		n=$((n + 1))
		left=$(fail_nth $n "$@")
		$AFTER_EACH
	done
	echo "$*: $n allocations"
	between $((n - ${SPARED:-0})) 3 99999
}

# Removes all but the default watch.
tidy_up() {
	sed '1d; s/^watch //; s/.* name=//; s/ .*//; s/^/-/' "$WC/probes" > undo
	cat undo > "$WC/probes"
}

# adds_with_failing_allocations LINE...
adds_with_failing_allocations() {
	local line

	load
	fixture wc_calls
	probe wc_inner name=q
	probe -q
	for line; do
		AFTER_EACH=tidy_up fails_each_allocation write "$WC/probes" "$line"
	done
	probe 'wc_target name=p'
	run chain 2
	books_balance p 2
}
