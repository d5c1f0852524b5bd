# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# What the cases share.

WC=/proc/whocalled
EVENTS=$TRACEFS/events/whocalled

# load [PARAMETER...]
# shellcheck disable=SC2120 # the cases give them
load() { insmod /modules/whocalled.ko "$@"; }

# fixture NAME: load it, and send it the commands from now on.
fixture() {
	insmod "/modules/$1.ko"
	FIXTURE=$1
}

# run COMMAND...: have the fixture do it.
run() { echo "$*" > "/sys/module/$FIXTURE/parameters/run" || fail "$FIXTURE could not $*"; }

# probe WORD...: write one line.
probe() { echo "$*" >> $WC/probes || fail "refused: $(tail -n 1 $WC/errors)"; }

# refused ERRNO REASON WORD...: the line fails, says why, and changes nothing.
refused() {
	local errno="$1" reason="$2" before

	shift 2
	before=$(cat $WC/probes)
	if echo "$*" 2> /dev/null >> $WC/probes; then fail "accepted: $*"; fi
	has "$(tail -n 1 $WC/errors)" "^errno=$errno pid=[0-9]+ reason=.*$reason"
	same "$(cat $WC/probes)" "$before"
}

same() { [ "$1" = "$2" ] || fail "$(printf 'expected: %s\n     got: %s' "$2" "$1")"; }

# has TEXT REGEX, lacks TEXT REGEX
has() { printf '%s\n' "$1" | grep -qE -- "$2" || fail "no /$2/ in: $1"; }
lacks() { if printf '%s\n' "$1" | grep -qE -- "$2"; then fail "/$2/ in: $1"; fi; }

# between NUMBER LEAST MOST
between() {
	if [ "$1" -lt "$2" ] || [ "$1" -gt "$3" ]; then fail "$1 is not from $2 to $3"; fi
}

# eventually COMMAND...: it succeeds within half a minute.
eventually() {
	for _ in $(seq 300); do
		if "$@"; then return; fi
		usleep 100000
	done
	fail "never came true: $*"
}

# Filters for rows. field KEY prints that field of each; total KEY adds them up.
field() { sed -nE "s/^(.* )?$1=([^ ]*).*/\\2/p"; }
total() { field "$1" | awk '{ sum += $1 } END { printf "%.0f\n", sum }'; }
bare() { sed -E 's/\+0x[0-9a-f]+\/0x[0-9a-f]+//g; s/ \[[a-z0-9_]+\]//g'; }

# pick KEY...: those fields of each row and then its bare caller, sorted, on one line.
pick() {
	bare | awk -v keys="$*" '{
		caller = " " $0; sub(/.* caller=/, "", caller); sub(/ stack=.*/, "", caller)
		count = split(keys, key, " ")
		for (i = 1; i <= count; i++) {
			value = "-"
			for (j = 1; j <= NF; j++)
				if (index($j, key[i] "=") == 1) value = substr($j, length(key[i]) + 2)
			printf "%s ", value
		}
		print caller
	}' | LC_ALL=C sort | awk '{ printf "%s%s", (NR > 1 ? ", " : ""), $0 } END { print "" }'
}

# stacks: each row's stack, with bare names.
stacks() { sed -n 's/.* stack=//p' | bare; }

# lines_of FILE KEY NAME
lines_of() { awk -v first="$2=$3" '$1 == first' "$WC/$1"; }
rows() { lines_of callers probe "$1"; }
holders() { lines_of holders watch "$1"; }
totals() { lines_of totals watch "$1"; }

# stat_of NAME KEY: for a probe, a watch or a table.
stat_of() { awk -v name="$1" 'substr($1, index($1, "=") + 1) == name' $WC/stats | field "$2"; }

enable_event() { echo 1 > "$EVENTS/$1/enable"; }

# events NAME: what each has printed since the last call.
events() {
	sed -n "s/.* $1: //p" "$TRACEFS/trace"
	: > "$TRACEFS/trace"
}

have_hook() { grep -qE "hooks=([a-z]+,)*$1[, ]" $WC/stats; }
need_hook() { have_hook "$1" || skip "this build has no $1 hook"; }

has_jump_tables() { kconfig CFI_CLANG && linux_before 6.1; }

# linux_before MAJOR.MINOR
linux_before() {
	uname -r | awk -F . -v major="${1%.*}" -v minor="${1#*.}" \
		'{ exit !($1 < major || ($1 == major && $2 + 0 < minor)) }'
}

need_watch() {
	grep -qE "watches=([a-z-]+,)*$1[, ]" $WC/stats || skip "this kernel cannot have the $1 watch"
}

# through HOOK FUNCTION: call FUNCTION with wc_calls loaded, and $TARGET a line
# that reaches wc_target by that hook.
# shellcheck disable=SC2034 # FUNCTION uses it
through() {
	have_hook "$1" || return 0
	echo "through $1"
	HOOK=$1 TARGET='wc_target name=p'
	case $HOOK in
	tracepoint)	TARGET='wc_calls:wc_hit name=p' ;;
	perf)		TARGET='wc_calls:wc_hit name=p if=low>=0' ;;
	esac
	if [ "$HOOK" = kprobe ]; then fixture wc_calls_notrace; else fixture wc_calls; fi
	$2
	if [ "$(stat_of p hook)" ]; then
		same "$(stat_of p hook)" "$HOOK"
		probe -p
	fi
	rmmod "$FIXTURE"
}

# each_hook FUNCTION, each_function_hook FUNCTION
each_function_hook() {
	[ -e $WC ] || load
	through ftrace "$1"
	through kprobe "$1"
}

each_hook() {
	each_function_hook "$1"
	through tracepoint "$1"
	through perf "$1"
}

# stack_after COMMAND...: the stack of the one row that it gives p.
stack_after() {
	echo clear > $WC/callers
	run "$@"
	rows p | stacks
}

# on_cpu CPU COMMAND...: as run does it, in a process of its own.
on_cpu() {
	local mask=$((1 << $1))

	shift
	taskset "$(printf %x $mask)" sh -c "echo $* > /sys/module/$FIXTURE/parameters/run"
}

# move_to CPU: the test itself, before it sets another CPU spinning.
move_to() {
	local self

	read -r self _ < /proc/self/stat
	taskset -p "$(printf %x $((1 << $1)))" "$self" > /dev/null
}

# as_task NAME COMMAND...
as_task() {
	local name="$1"

	shift
	(printf %b "$name" > /proc/self/comm; run "$@")
}

cpus() { seq 0 $(($(nproc) - 1)); }

# The frequency tests' policies have two CPUs each, and go from 400 to 2000 MHz.
POLICY=/sys/devices/system/cpu/cpufreq/policy
need_policies() { [ -e ${POLICY}0 ] || fixture wc_cpufreq; }

# reset_policies: for arm64, whose driver outlives a test.
reset_policies() {
	local policy

	for policy in "$POLICY"*; do
		echo 0 > "$policy/scaling_min_freq"
		echo 2147483647 > "$policy/scaling_max_freq"
	done
}

# slab_bytes SIZE COUNT: what the kernel's events say that so many objects of kmalloc-SIZE take.
slab_bytes() { echo $(($(cat "/sys/kernel/slab/kmalloc-$1/slab_size") * $2)); }

used_kb() {
	awk '/^(VmallocUsed|SUnreclaim|Percpu)/ { sum += $2 } END { print sum }' /proc/meminfo
}

reads() { [ "$(cat "$1")" = "$2" ]; }
