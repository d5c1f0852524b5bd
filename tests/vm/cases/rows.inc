# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Reads rows of KEY=VALUE fields from the module. A name or a key that is not there
# fails the test, even from inside a pipeline or $(...).

# field KEY < ROWS: its value in each row that has one.
field() {
	[ $# = 1 ] || fail "field takes 1 key, and got $#: $*"
	awk -v key="$1=" '{
		for (i = NF; i > 0; i--)
			if (index($i, key) == 1 && $i != key) { print substr($i, length(key) + 1); found = 1; break }
	} END { exit !found }' || fail "no row has $1="
}

# total KEY < ROWS: the sum of an integer that every row has.
total() {
	[ $# = 1 ] || fail "total takes 1 key, and got $#: $*"
	awk -v key="$1=" '{
		for (i = NF; i > 0 && index($i, key) != 1; i--) continue
		value = i ? substr($i, length(key) + 1) : ""
		if (value ~ /^-?[0-9]+$/) sum += value; else bad = 1
	} END { if (bad || !NR) exit 1; printf "%.0f\n", sum }' ||
		fail "there is no row, or one has no integer $1="
}

# bare < ROWS: without the offsets and modules of their symbols.
bare() { sed -E 's/\+0x[0-9a-f]+\/0x[0-9a-f]+//g; s/ \[[a-z0-9_]+\]//g'; }

# pick KEY... < ROWS: those fields of each row and then its bare caller, sorted, on one line.
# A field that a row does not have is "-".
pick() {
	local picked

	picked=$(pick_or_none "$@") || exit
	[ "$picked" != none ] || fail "there is no row to pick from${1:+: $*}"
	printf '%s\n' "$picked"
}

# pick_or_none KEY... < ROWS: the same, or "none" if there is no row.
pick_or_none() {
	bare | { awk -v keys="$*" '{
		caller = " " $0
		if (!sub(/.* caller=/, "", caller)) exit 1
		sub(/ stack=.*/, "", caller)
		count = split(keys, key, " ")
		for (i = 1; i <= count; i++) {
			value = "-"
			for (j = 1; j <= NF; j++)
				if (index($j, key[i] "=") == 1) value = substr($j, length(key[i]) + 2)
			printf "%s ", value
		}
		print caller
	}' || fail 'a row has no caller='; } | LC_ALL=C sort |
		awk '{ printf "%s%s", (NR > 1 ? ", " : ""), $0 } END { print NR ? "" : "none" }'
}

# stacks < ROWS: the stack of each row that has one, with bare names.
stacks() { sed -n 's/.* stack=//p' | bare | grep . || fail 'no row has stack='; }

# stats_row NAME: the row in stats of a probe, a watch or a table.
stats_row() {
	[ $# = 1 ] || fail "stats_row takes 1 name, and got $#: $*"
	awk -v name="$1" '$1 == "probe=" name || $1 == "watch=" name || $1 == "table=" name { print; found = 1 }
		END { exit !found }' "$WC/stats" || fail "stats has no row for '$1'"
}

# stat_of NAME KEY
stat_of() {
	[ $# = 2 ] || fail "stat_of takes a name and a key, and got: $*"
	stats_row "$1" | field "$2"
}

# stats_have NAME 'KEY=VALUE...': does one reading of its row have them all? A condition for eventually.
stats_have() {
	local row pair

	if [ $# != 2 ] || is_blank "$2"; then fail "stats_have takes a name and fields, and got: $*"; fi
	row=$(stats_row "$1") || exit
	for pair in $2; do
		case "$row " in *" $pair "*) ;; *) return 1 ;; esac
	done
}

# stats_say NAME 'KEY=VALUE...': it must have them.
stats_say() { stats_have "$@" || fail "expected $2 in: $(stats_row "$1")"; }

# lines_of FILE probe|watch NAME: there may be none, but the probe or watch must exist.
lines_of() {
	[ $# = 3 ] || fail "the rows of $1 take 1 name, and got $(($# - 2))"
	[ -e "$WC/$1" ] || fail "there is no $WC/$1"
	awk -v first="$2=$3" '$1 == first { print; found = 1 } END { exit !found }' "$WC/$1" ||
		cut -d ' ' -f 1 "$WC/stats" | grep -qxF "$2=$3" || fail "there is no $2 '$3'"
}

rows() { lines_of callers probe "$@"; }
holders() { lines_of holders watch "$@"; }
totals() { lines_of totals watch "$@"; }

# events NAME: what this event, which must be enabled, has printed since the last call.
events() {
	grep -qs 1 "$EVENTS/${1:-?}/enable" || fail "the event '$1' is not enabled"
	sed -n "s/.* $1: //p" "$TRACEFS/trace" || fail 'cannot read the trace'
	: > "$TRACEFS/trace"
}
