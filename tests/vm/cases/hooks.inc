# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Asks which hooks and watches the loaded module has, and runs a test through each hook.

# module_lists hooks|watches NAME
module_lists() {
	local features

	features=$(grep '^unwinder=' "$WC/stats") || fail "cannot tell which $1 there are: is the module loaded?"
	text_matches "$features" " $1=([a-z-]+,)*$2[, ]"
}

have_hook() {
	case $* in
	ftrace | kprobe | kretprobe | tracepoint | perf)	module_lists hooks "$1" ;;
	*)							fail "no hook is called '$*'" ;;
	esac
}

need_hook() { have_hook "$@" || skip "this build has no $1 hook"; }

need_watch() {
	if module_lists watches "$1"; then return; fi
	# The module refuses a name that it does not know with another error.
	refused EOPNOTSUPP needs watch "$1"
	skip "this kernel cannot have the $1 watch"
}

# start_watch NAME [OPTION...]: with wc_holds as the fixture.
start_watch() {
	fixture wc_holds
	load
	need_watch "$1"
	probe watch "$@"
}

# through HOOK FUNCTION: call FUNCTION with wc_calls loaded, and $TARGET a line that
# reaches wc_target by that hook. FUNCTION must leave a probe called p, which has that hook.
# shellcheck disable=SC2034 # FUNCTION uses $TARGET
through() {
	if [ $# != 2 ] || [ -z "$2" ]; then fail "through takes a hook and a function, and got: $*"; fi
	need_hook "$1"
	echo "through $1"
	HOOK=$1 TARGET='wc_target name=p'
	case $HOOK in
	tracepoint)	TARGET='wc_calls:wc_hit name=p' ;;
	perf)		TARGET='wc_calls:wc_hit name=p if=low>=0' ;;
	esac
	if [ "$HOOK" = kprobe ]; then fixture wc_calls_notrace; else fixture wc_calls; fi
	$2
	same "$(stat_of p hook)" "$HOOK"
	probe -p
	rmmod "$FIXTURE"
}

# through_each 'HOOK...' FUNCTION: through those that this build has. With none, the test is skipped.
through_each() {
	local hooks="$1" hook tried=''

	shift
	[ -e "$WC" ] || load
	for hook in $hooks; do
		have_hook "$hook" || continue
		through "$hook" "$@"
		tried=1
	done
	[ "$tried" ] || skip "this build has none of these hooks: $hooks"
}

# each_hook FUNCTION, each_function_hook FUNCTION
each_hook() { through_each 'ftrace kprobe tracepoint perf' "$@"; }
each_function_hook() { through_each 'ftrace kprobe' "$@"; }
