# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The model tests: random operations, and the watch against a ledger. docs/accuracy.md has the method.

# has_share KEY LEAST: so many percent of the holds in the file "counts".
has_share() {
	local share

	share=$(field "$1" < counts)
	between "${share%.*}" "$2" 100
}

# Calling every hold unexplained would never be wrong.
explains_enough() {
	local seen=35

	# Link-time optimisation inlines the hooked calls into devm_clk_get_enabled() and its like.
	if [ "$1" = clk ] && kconfig LTO_CLANG; then seen=25; fi
	case $1 in
	freq-qos)		has_share named 70 ;;
	cpu-latency | wakeup)	has_share named 85 ;;
	modules)		has_share seen 35; has_share named 10; has_share owned 5 ;;
	counted)		has_share seen 35; has_share named 20 ;;
	*)			has_share seen $seen; has_share named 20; has_share owned 20 ;;
	esac
}

# The kernel runs a kretprobe's handler with interrupts on, and misses any kprobe that one of them
# hits. A watch of your own has no count in the kernel to correct itself by.
skip_if_a_hit_was_missed() {
	[ "$(stat_of counted lost_missed)" != 0 ] || return 0
	between "$(stat_of counted lost)" 1 3
	stats_say counted exact=0
	skip 'the kernel missed a kprobe in an interrupt, and the watch said that it was not exact'
}

# agrees_with_model WATCH OPERATIONS ROUNDS: $SEED and $WORKERS may be set.
agrees_with_model() {
	local status=0 listed=1

	[ -e /modules/wc_model.ko ] || skip 'this kernel lacks one of the subsystems'
	[ "$1" != freq-qos ] || { need_policies; reset_policies; }
	[ "$1" != modules ] || { insmod /modules/wc_refs.ko; insmod /modules/wc_refs_user.ko; }
	insmod /modules/wc_model.ko "watch=$1"
	insmod /modules/wc_model_a.ko
	insmod /modules/wc_model_b.ko
	load
	probe -freq-qos
	if [ "$1" = counted ]; then
		need_hook kretprobe
		probe watch counted acquire=model_get release=model_put key=arg1:s32 if=retval:s32==0 counted
		export WATCH_IS_ON=1
		listed=0
	fi
	model run "$1" "${SEED:-1}" "$2" "$3" "${WORKERS:-5}" > result || status=$?
	cat result
	stats_row "$1"
	[ $status = 0 ] || [ "$1" != counted ] || skip_if_a_hit_was_missed
	[ $status = 0 ] || fail "$(tail -n 1 result)"
	tail -n 1 result > counts
	between "$(field operations < counts)" "$2" $((2 * $2))
	explains_enough "$1"
	same "$(stat_of "$1" listed)" $listed
}
