# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A mistake in a command to a fixture is an error, and not an oops.

# is_refused REGEX COMMAND...: the write fails with that error.
is_refused() {
	local reason="$1"

	shift
	echo "$*" > line
	fails 1 "$reason" dd if=line of="/sys/module/$FIXTURE/parameters/run"
}

test_a_request_on_a_cpu_that_does_not_exist_is_refused() {
	local command cpu last

	need_policies
	fixture wc_holds
	last=$(sed 's/.*[-,]//' /sys/devices/system/cpu/possible)
	for command in cap boost; do
		for cpu in -1 $((last + 1)) 99999 4294967296; do
			is_refused 'No such device' $command 0 800000 "$cpu"
		done
	done
	prints_nothing cat /sys/module/wc_holds/parameters/caps
	run cap 63 800000 $(($(nproc) - 1))
	has "$(cat /sys/module/wc_holds/parameters/caps)" '^800000 1 wc_cap$'
}

test_a_request_on_a_cpu_with_no_policy_is_refused() {
	[ ! -e "${POLICY}0" ] || skip 'this machine has a cpufreq driver of its own'
	fixture wc_holds
	is_refused 'No such device' cap 0 800000 0
}

# takes_indexes_below COUNT COMMAND...
takes_indexes_below() {
	local count="$1" command

	shift
	for command; do
		is_refused 'out of range' "$command" -1
		is_refused 'out of range' "$command" "$count"
	done
}

test_an_index_outside_its_array_is_refused() {
	fixture wc_holds
	takes_indexes_below 64 cap boost update remove device_cap device_latency device_update \
		device_remove latency_add latency_update latency_remove
	takes_indexes_below 4 random stay_awake stay_awake_too stay_a_while relax
	if kconfig COMMON_CLK; then takes_indexes_below 2 clk_on clk_on_too clk_off; fi
	if kconfig REGULATOR; then takes_indexes_below 2 supply_on supply_on_too supply_off supply_off_now; fi
}
