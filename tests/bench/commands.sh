# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Runs in an x86 guest: what whole commands and operations cost, from start to answer.
# Prints "result QUESTION WHO TARGET COST - - KIB" for each.

export WHOCALLED_MODULE="$PWD/whocalled.ko"
cp /modules/whocalled.ko /usr/local/bin/cost /usr/local/bin/workload /bin/busybox .
cp /usr/local/bin/whocalled static
need_policies
fixture wc_bench
RUN=/sys/module/wc_bench/parameters/run

guest() { "$@"; }

# once WHO TARGET ROOT COMMAND...: its output must have $answer in it.
once() {
	local who="$1" target="$2" root="$3"

	shift 3
	"$root" ./cost "$@" > out 2> err || fail "$question/$who: $(cat err)"
	grep -qE "$answer" out || fail "$question/$who gave no answer: $(cat out)"
	echo "result $question $who $target $(sed -n 's/^cost \([0-9]*\)/\1 - -/p' err)"
}

# The same, after a run that fills the page cache.
warm() { once "$@" > /dev/null; once "$@"; }

# bpftraces TARGET ARGUMENT...
bpftraces() {
	local target="$1"

	shift
	once bpftrace-0.17 "$target" host bpftrace "$@"
	once bpftrace-0.23 "$target" trixie bpftrace "$@"
}

# The scheduler's clock must count instructions as the workload's own does.
WORK='10000 allocate' ./cost ./workload > out 2> err
between $(($(cut -d ' ' -f 2 err) / 200 / $(sed 's/.* //; s/\..*//' out))) 99 105

work="$PWD/busybox head -c 1 /proc/version"
by_caller='{ @[ksym(*(uint64 *)reg("sp"))] = count() }'
# shellcheck disable=SC2086 # $work is a command line
{
	question=stat answer=ksys_read
	bpftraces . -e "kprobe:vfs_read /pid == cpid/ $by_caller" -c "$work" > /dev/null
	warm whocalled . host whocalled stat vfs_read -- $work
	warm static . host ./static stat vfs_read -- $work
	bpftraces 10 -e "kprobe:vfs_read /pid == cpid/ $by_caller" -c "$work"

	# The tool must load the module, which starts freq-qos and builds its index of vmlinux.
	question=stat-first
	rmmod whocalled
	once whocalled . host whocalled stat vfs_read -- $work
	bpftraces 10 -e "kprobe:vfs_read /pid == cpid/ $by_caller" -c "$work"

	question=stat-btf
	warm whocalled . host whocalled stat vfs_read --value count -- $work
	bpftraces 10 -e 'kfunc:vfs_read /pid == cpid/ { @[kstack(4)] = sum(args->count) }' -c "$work"
}

question=top answer=ksys_read
echo 'read -r _ < /proc/version; sleep 3' > reads
warm whocalled . host sh -c "(sleep 1; . ./reads; echo q) | script -qc 'stty rows 30 cols 100; whocalled top vfs_read' /dev/null"
once bpftrace-0.23 10 trixie bpftrace -c "$PWD/busybox sh reads" \
	-e "kprobe:vfs_read $by_caller interval:s:1 { print(@) }"

question=list answer=vfs_readv
warm whocalled . host whocalled list 'vfs_read*'
once bpftrace-0.23 2 trixie bpftrace -l 'kprobe:vfs_read*'

question=doctor answer=.
warm whocalled . host whocalled doctor
once bpftrace-0.23 2 trixie sh -c 'bpftrace --info 2>&1'

question=stack answer=kthreadd
warm whocalled . guest ./static stack --all
once cat . guest sh -c 'cat /proc/[0-9]*/task/*/stack'

question=holders answer=store_scaling_max_freq
probe watch freq-qos
echo 1200000 > "${POLICY}0/scaling_max_freq"
warm whocalled . guest ./static holders
probe -freq-qos

# with_glob COUNT GLOB: attach to so many new functions, count a call to each, print, and detach.
with_glob() {
	question=glob-$1 answer=many
	rmmod whocalled
	load
	# As after any earlier command, the module has its index of vmlinux.
	probe vfs_read
	probe -vfs_read
	once whocalled . guest sh -c "echo '$2' > $WC/probes; . ./many; cat $WC/callers; echo '-$2' > $WC/probes"
	once stat . host whocalled stat "$2" -- sh many
	once tracer 2 guest sh -c "cd $TRACEFS; echo '$2' > set_ftrace_filter; echo function > current_tracer
		echo many > $RUN; cat trace; echo nop > current_tracer; echo > set_ftrace_filter"
	bpftraces 2 -e "kprobe:$2 $by_caller" -c '/bin/sh many'
}
echo "echo many > $RUN" > many
with_glob 100 'wc_many_5*'
with_glob 1000 'wc_many_*'

# with_hist TRIGGER COMMAND...
with_hist() {
	echo "p:bench wc_leaf c=\$stack0" > "$TRACEFS/kprobe_events"
	echo "hist:$1" > "$TRACEFS/events/kprobes/bench/trigger"
	shift
	"$@"
	: > "$TRACEFS/events/kprobes/bench/trigger"
	: > "$TRACEFS/kprobe_events"
}
HIST=$TRACEFS/events/kprobes/bench/hist

# 1,000 stacks that have never been seen: one hit on each, and the names.
question=cold-1000 answer=wc_many_999
rmmod whocalled
load probes=-freq-qos
probe wc_leaf stack
once whocalled . guest sh -c ". ./many; cat $WC/callers"
probe -wc_leaf
with_hist keys=stacktrace once hist 2 guest sh -c ". ./many; cat $HIST"

read_full() { run paths 24000 24000; once "$@"; }
question=read-24000 answer=wc_branch_9
probe wc_leaf stack
read_full whocalled . guest cat "$WC/callers"
probe -wc_leaf
with_hist keys=stacktrace:size=32768 read_full hist 2 guest cat "$HIST"

# Sum up a recording of 100,000 events with stacks.
question=report answer=getname
export WORK='50000 allocate'
host whocalled record kmem:kmem_cache_alloc --stack -o trace.dat -- ./workload > /dev/null 2>&1
warm whocalled . host whocalled report -f tree trace.dat
rm trace.dat
host perf record -g -e kmem:kmem_cache_alloc -o perf.data ./workload > /dev/null 2>&1
warm perf 3 host perf report -s sym -g caller --stdio -i perf.data
