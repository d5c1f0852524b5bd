# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The guest is the machine that the cases are promised.

test_takes_an_nmi() { inject_nmi; }

test_shares_files_with_host_programs() {
	host sh -c 'cat /etc/debian_version /proc/uptime > seen'
	[ -s seen ]
}

test_has_two_policies_and_pointer_authentication() {
	[ "$ARCH" = arm64 ] || skip 'only arm64 has them'
	cd /sys/devices/system/cpu/cpufreq || return
	[ "$(cat policy0/related_cpus policy2/related_cpus | xargs)" = '0 1 2 3' ]
	[ "$(xargs < policy2/scaling_available_frequencies)" = '400000 800000 1200000 1600000 2000000' ]
	[ "$(cat /sys/class/thermal/cooling_device1/max_state)" = 4 ]
	grep -qw paca /proc/cpuinfo
}
