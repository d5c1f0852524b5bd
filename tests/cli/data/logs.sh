# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Prints a folder as a gzipped tar file in base64: what the kernel's other tracing tools print
# while a task named worker opens one file.

out=/tmp/$(uname -m)
mkdir "$out"
cd "$TRACEFS" || exit
only='comm == "worker"'
work() { sh -c 'printf worker > /proc/self/comm; read -r _ < /proc/uptime'; }

# with_trigger EVENT TRIGGER COMMAND...
with_trigger() {
	local file="events/$1/trigger" trigger="$2"

	shift 2
	echo "$trigger" >> "$file"
	"$@"
	echo "!$trigger" >> "$file"
}

# save_trace EVENT FILE
save_trace() {
	: > trace
	echo 1 > "events/$1/enable"
	work
	echo 0 > "events/$1/enable"
	cat trace > "$out/$2"
}

save_hist() { work; cat "events/$1/hist" > "$out/$2"; }

# The second histogram has the same hits as the first, by the caller that the event names.
alloc=kmem/kmem_cache_alloc
with_trigger $alloc "hist:keys=call_site.sym-offset:vals=bytes_req if $only" \
	with_trigger $alloc "hist:keys=stacktrace,common_pid.execname:vals=bytes_req if $only" \
	save_hist $alloc hist.txt

echo 'p:open do_sys_openat2' > kprobe_events
echo "$only" > events/kprobes/open/filter
with_trigger kprobes/open "hist:keys=stacktrace if $only" save_hist kprobes/open kprobe-hist.txt
with_trigger kprobes/open "stacktrace if $only" save_trace kprobes/open kprobe-trigger.txt
echo 1 > options/stacktrace
save_trace kprobes/open kprobe.txt
if [ "$(uname -m)" = aarch64 ]; then
	echo 'p:named do_sys_openat2 caller=%x30:symbol' >> kprobe_events
	echo "$only" > events/kprobes/named/filter
	save_trace kprobes/named kprobe-x30.txt
fi

echo 'allocated u64 bytes' > synthetic_events
with_trigger $alloc "hist:keys=common_pid:n=bytes_req:onchange(\$n).trace(allocated,\$n) if $only" \
	save_trace synthetic/allocated synthetic.txt
echo 0 > options/stacktrace

echo do_sys_openat2 > set_graph_function
echo 2 > max_graph_depth
echo "$only" > events/$alloc/filter
echo function_graph > current_tracer
with_trigger $alloc "stacktrace if $only" save_trace $alloc graph.txt
echo 0 > tracing_on
echo 1 | tee options/funcgraph-proc options/funcgraph-abstime options/latency-format > /dev/null
cat trace > "$out/graph-wide.txt"
echo 0 > options/latency-format
echo nop > current_tracer
echo 1 > tracing_on

with_trigger $alloc "stacktrace if $only" save_trace $alloc trace.txt
echo z > /proc/sysrq-trigger
dmesg | sed -n '/Dumping ftrace buffer/,$p' > "$out/dmesg.txt"

cd /tmp || exit
if [ "$(uname -m)" = x86_64 ]; then
	host perf record -g -e kmem:kmem_cache_alloc --filter "$only" -e kprobes:open --filter "$only" \
		-o perf.data -- sh -c 'printf worker > /proc/self/comm; read -r _ < /proc/uptime'
	host perf script -i perf.data > "$out/perf-script.txt"
fi
echo BEGIN
tar c "${out##*/}" | gzip -9 | base64
