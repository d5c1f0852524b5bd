# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Offers the kernel's own symbols as probes, and puts the machine through its paces under them.

set_other_cpus_online() {
	local cpu

	for cpu in /sys/devices/system/cpu/cpu[1-9]*/online; do
		[ ! -e "$cpu" ] || echo "$1" > "$cpu"
	done
}

# Suspends to RAM where the machine can, and otherwise goes as far as a test of suspend-to-idle.
suspend_and_resume() {
	local alarm=/sys/class/rtc/rtc0/wakealarm before count seconds

	before=$(cat /sys/power/suspend_stats/success)
	echo 0 > /sys/module/suspend/parameters/pm_test_delay
	if ! grep -q deep /sys/power/mem_sleep; then
		echo platform > /sys/power/pm_test
		echo mem > /sys/power/state
	elif [ ! -e $alarm ]; then
		echo deep > /sys/power/mem_sleep
		echo core > /sys/power/pm_test
		echo mem > /sys/power/state
	else
		echo deep > /sys/power/mem_sleep
		# An alarm that rings before the machine is asleep must end the attempt, as nothing else would.
		for seconds in 2 8 32 128; do
			echo 0 > $alarm
			count=$(cat /sys/power/wakeup_count)
			echo "$count" > /sys/power/wakeup_count || continue
			echo +$seconds > $alarm
			if echo mem 2> /dev/null > /sys/power/state; then break; fi
		done
	fi
	echo none > /sys/power/pm_test
	same "$(cat /sys/power/suspend_stats/success)" $((before + 1))
}

# offer_all FILE COMMAND...: run COMMAND under probes on the targets in FILE, then remove them.
# Adds a line for each target to the file "verdicts".
offer_all() {
	local targets="$1"

	shift
	# arm64 stops every CPU to set or clear a kprobe, which is slow under emulation.
	set_other_cpus_online 0
	exec 4>> "$WC/probes"
	offer 4 < "$targets" >> verdicts
	set_other_cpus_online 1
	"$@"
	set_other_cpus_online 0
	exec 4>&-
	set_other_cpus_online 1
	same "$(grep -c '^probe=' "$WC/stats")" 0
}

paces() {
	mixed_work 2
	suspend_and_resume
	mixed_work 1
}

text_symbols() { awk 'NF == 3 && $2 ~ /^[tTW]$/ { print $3 }' /proc/kallsyms | sort -u; }

# count_verdicts: how many were accepted, and how many refused for each reason.
count_verdicts() {
	sed -E 's/^[^ ]+ //; s/errno=.* reason=//; s/ \((line|another).*//
		s/[^ ]+ cannot be traced: //; s/(no function matches).*/\1/' verdicts | sort | uniq -c
}
