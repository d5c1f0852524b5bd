# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The model tests: random operations, and the watch against a ledger. docs/accuracy.md has the method.

# seen_floor WATCH: the least percentage of holds that must be seen.
seen_floor() {
	case $1 in
	freq-qos | cpu-latency)	echo 70 ;;
	wakeup)			echo 90 ;;
	*)			echo 40 ;;
	esac
}

# agrees_with_model WATCH OPERATIONS ROUNDS: $SEED and $WORKERS may be set.
agrees_with_model() {
	local status=0 seen

	[ -e /modules/wc_model.ko ] || skip 'this kernel lacks one of the subsystems'
	[ "$1" != freq-qos ] || { need_policies; reset_policies; }
	insmod /modules/wc_model.ko "watch=$1"
	insmod /modules/wc_model_a.ko
	insmod /modules/wc_model_b.ko
	load
	probe -freq-qos
	model run "$1" "${SEED:-1}" "$2" "$3" "${WORKERS:-5}" > result || status=$?
	cat result
	stats_row "$1"
	[ $status = 0 ] || fail "$(tail -n 1 result)"
	tail -n 1 result > counts
	between "$(field operations < counts)" "$2" $((2 * $2))
	seen=$(field seen < counts)
	between "${seen%.*}" "$(seen_floor "$1")" 100
	same "$(stat_of "$1" listed)" 1
}
