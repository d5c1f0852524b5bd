# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# For the cases on probes that follow calls to their return.

load_for_returns() {
	load probes=-freq-qos "$@"
	need_hook kretprobe
}

need_arguments_of_any_function() {
	! kconfig LTO_CLANG || skip 'link-time optimisation may change the arguments of a function that is not exported'
}

# with_and_without_ftrace FIXTURE FUNCTION [PARAMETER...]: call FUNCTION with that fixture, and
# then with its twin that has no ftrace sites, each time in a new load of the module.
with_and_without_ftrace() {
	local name="$1" function="$2" twin

	[ "$function" ] || fail "with_and_without_ftrace takes a fixture and a function, and got: $*"
	shift 2
	for twin in "$name" "${name}_notrace"; do
		echo "with $twin"
		load_for_returns "$@"
		fixture "$twin"
		$function
		echo 0 > "$EVENTS/enable"
		rmmod whocalled "$twin"
	done
}

# with_returns FUNCTION [PARAMETER...]
with_returns() { with_and_without_ftrace wc_returns "$@"; }

# lasted NANOSECONDS: is that how long the calls to wc_echo() took, since the last time of asking?
lasted() {
	local inside outside

	read -r inside outside < "/sys/module/$FIXTURE/parameters/times"
	between "$inside" 1 "$outside"
	between "$1" "$inside" "$outside"
}
