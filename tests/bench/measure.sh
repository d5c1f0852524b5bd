# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Runs in the guest. Each with_WHO function sets a probe, runs the workload into
# the file "timed", writes a count for each key into "counts", and cleans up.

T=/sys/kernel/tracing

with_whocalled() {
	insmod /modules/whocalled.ko
	echo "$1" | sed '/^watch /!s/$/ name=bench/' > /proc/whocalled/probes
	case " $1 " in
	' watch '*)
		./workload > timed
		sed -n 's/^watch=.* holds=\([0-9]*\) .* caller=[^?].*/\1/p' /proc/whocalled/totals > counts
		;;
	*' emit '*)
		run_with_event whocalled/call
		;;
	*)
		./workload > timed
		sed -n 's/^probe=bench .* count=\([0-9]*\) .* caller=[^?].*/\1/p' \
			/proc/whocalled/callers > counts
		;;
	esac
	hook=$(sed -n '2s/^[^ ]* hook=\([a-z]*\).*/\1/p' /proc/whocalled/stats)
	rmmod whocalled
}

# run_with_event SYSTEM/NAME: counts the lines that name the workload's allocation.
run_with_event() {
	echo 8192 > $T/buffer_size_kb
	: > $T/trace
	echo 1 > "$T/events/$1/enable"
	./workload > timed
	echo 0 > "$T/events/$1/enable"
	grep -c 'workload-.*="\?getname' $T/trace > counts
}

with_hist() {
	local event="$T/events/${1%% *}" trigger="hist:${1#*| }"

	echo "$trigger" > "$event/trigger"
	./workload > timed
	sed -n 's/.*hitcount: *\([0-9]*\).*/\1/p' "$event/hist" > counts
	echo "!$trigger" >> "$event/trigger"
}

with_kprobe_hist() {
	echo "p:bench $function ${1%|*}" > $T/kprobe_events
	with_hist "kprobes/bench |${1#*|}"
	: > $T/kprobe_events
}

with_kprobe_event() {
	echo "p:bench $function $1" > $T/kprobe_events
	run_with_event kprobes/bench
	: > $T/kprobe_events
}

# run_bpftrace ROOT VERSION PROGRAM
run_bpftrace() {
	"$1" bpftrace --version | grep -qF "v$2." || fail "bpftrace of $1 is not $2"
	"$1" bpftrace -e "$3" -c "$PWD/workload" > timed
	sed -n 's/.*\]: \(count \)\?\([0-9]*\)\(, average.*\)\?$/\2/p' timed > counts
}

with_bpftrace_0_17() { run_bpftrace host 0.17 "$1"; }
with_bpftrace_0_23() { run_bpftrace trixie 0.23 "$1"; }

# measure < ROWS: prints "result QUESTION WHO TARGET COST HOOK" for each.
measure() {
	local question who target probe untraced calls cost most

	function=kmem_cache_alloc
	! grep -qw ${function}_noprof /proc/kallsyms || function=${function}_noprof
	# shellcheck disable=SC2016 # these are for the kernel to read
	case $ARCH in
	x86)	set -- '$stack0' %si ;;
	arm64)	set -- %x30 %x1 ;;
	esac
	cp /usr/local/bin/workload .

	while read -r question who target probe; do
		if [ "$question" = blocked ]; then export WORK=sleep; else export WORK=allocate; fi
		[ -e "untraced-$WORK" ] || ./workload > "untraced-$WORK"
		read -r _ _ untraced < "untraced-$WORK"
		hook=-
		probe=$(echo "$probe" | sed "s/%F/$function/; s/%R/$1/; s/%A/$2/")
		rm -f timed counts
		"with_$(echo "$who" | tr .- __)" "$probe" < /dev/null
		read -r _ calls cost <<-END
		$(grep '^workload ' timed)
		END
		# The workload's hits share one key, which other programs add a little to.
		most=$(sort -n counts | tail -n 1)
		# Now and then the twin answers before the sleeper has got to sleep.
		[ "$WORK" != sleep ] || calls=$((calls - calls / 1000))
		if [ "${most:-0}" -lt "$calls" ] || [ "$most" -gt $((calls + calls / 20)) ]; then
			fail "$question/$who counted ${most:-0} hits of $calls"
		fi
		echo "result $question $who $target $(awk "BEGIN { print $cost - $untraced }") $hook"
	done
}
