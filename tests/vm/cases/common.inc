# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Drives the module, the fixtures and the machine.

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
probe() {
	if is_blank "$*"; then fail 'probe has no line to write'; fi
	echo "$*" >> $WC/probes || fail "refused: $(tail -n 1 $WC/errors)"
}

# refused ERRNO REASON WORD...: the line fails, says why, and changes nothing.
refused() {
	local errno="$1" reason="$2" probes errors

	if [ -z "$errno" ] || [ -z "$reason" ] || is_blank "${3-}"; then
		fail "refused takes an errno, a reason and a line, and got: $*"
	fi
	shift 2
	probes=$(cat $WC/probes) errors=$(cat $WC/errors)
	if echo "$*" 2> /dev/null >> $WC/probes; then fail "accepted: $*"; fi
	[ "$(cat $WC/errors)" != "$errors" ] || fail "no new error for: $*"
	has "$(tail -n 1 $WC/errors)" "^errno=$errno pid=[0-9]+ reason=.*$reason"
	[ "$(cat $WC/probes)" = "$probes" ] || fail "the probes changed, though refused: $*"
}

enable_event() {
	[ "$1" ] || fail 'enable_event has no event'
	echo 1 > "$EVENTS/$1/enable"
}

has_jump_tables() { kconfig CFI_CLANG && linux_before 6.1; }

# linux_before MAJOR.MINOR
linux_before() {
	case $* in [0-9]*.[0-9]*) ;; *) fail "'$*' is not a version of Linux" ;; esac
	uname -r | awk -F . -v major="${1%.*}" -v minor="${1#*.}" \
		'{ exit !($1 < major || ($1 == major && $2 + 0 < minor)) }'
}

# stack_after COMMAND...: the stack of the one row that it gives p.
stack_after() {
	echo clear > $WC/callers
	run "$@"
	rows p | stacks
}

# on_cpu CPU COMMAND...: as run does it, in a process of its own.
on_cpu() {
	local cpu="$1"

	between "$cpu" 0 62
	shift
	# A bare "wait" ignores the status of a job, so this fails the test itself.
	taskset "$(printf %x $((1 << cpu)))" sh -c "echo $* > /sys/module/$FIXTURE/parameters/run" ||
		fail "$FIXTURE could not $* on CPU $cpu"
}

# move_to CPU: the test itself, before it sets another CPU spinning.
move_to() {
	local self

	between "$1" 0 62
	read -r self _ < /proc/self/stat
	taskset -p "$(printf %x $((1 << $1)))" "$self" > /dev/null
}

# as_task NAME COMMAND...
as_task() {
	local name="$1"

	[ "$name" ] || fail 'as_task has no name'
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
slab_bytes() {
	local each

	each=$(cat "/sys/kernel/slab/kmalloc-$1/slab_size") || fail "there is no kmalloc-$1"
	between "$2" 1 999999999
	echo $((each * $2))
}

used_kb() {
	awk '/^(VmallocUsed|SUnreclaim|Percpu):/ { sum += $2; found++ } END { print sum; exit found != 3 }' \
		/proc/meminfo || fail '/proc/meminfo lacks a figure'
}
