# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The checks. A command that fails or finds nothing inside $(...) leaves an empty
# argument, so each of these fails on one. To expect nothing, use prints_nothing.

is_blank() {
	case $1 in *[![:space:]]*) return 1 ;; esac
}

is_integer() {
	case ${1#-} in '' | *[!0-9]*) return 1 ;; esac
}

# same GOT EXPECTED
same() {
	[ $# = 2 ] || fail "same takes 2 arguments, and got $#: $*"
	if is_blank "$2"; then fail "same has nothing to expect, and got: $1"; fi
	[ "$1" = "$2" ] || fail "$(printf 'expected: %s\n     got: %s' "$2" "$1")"
}

# text_matches TEXT REGEX: is there a line that matches?
text_matches() {
	local status=0

	[ $# = 2 ] || fail "a match takes 2 arguments, and got $#: $*"
	[ "$2" ] || fail 'the pattern is empty'
	if is_blank "$1"; then fail "there is no text to search for /$2/"; fi
	printf '%s\n' "$1" | grep -qE -- "$2" || status=$?
	[ $status -le 1 ] || fail "cannot search for /$2/"
	return $status
}

# has TEXT REGEX, lacks TEXT REGEX
has() { text_matches "$@" || fail "no /$2/ in: $1"; }
lacks() { if text_matches "$@"; then fail "/$2/ in: $1"; fi; }

# file_lacks FILE REGEX: for a text that is too long to show. It shows the lines that match.
file_lacks() {
	local status=0

	[ $# = 2 ] || fail "file_lacks takes 2 arguments, and got $#: $*"
	[ -s "$1" ] || fail "there is no text in $1 to search for /$2/"
	grep -E -m 10 -- "$2" "$1" >&2 || status=$?
	[ $status != 0 ] || fail "/$2/ in $1"
	[ $status = 1 ] || fail "cannot search for /$2/"
}

# between NUMBER LEAST MOST
between() {
	local number

	[ $# = 3 ] || fail "between takes 3 arguments, and got $#: $*"
	for number; do is_integer "$number" || fail "'$number' is not an integer"; done
	# A number that is too long for the shell makes both comparisons false.
	if [ "$1" -ge "$2" ] && [ "$1" -le "$3" ]; then return; fi
	fail "$1 is not from $2 to $3"
}

# prints_nothing COMMAND...: it succeeds, and has no output.
prints_nothing() {
	local output

	[ "${1-}" ] || fail 'prints_nothing has no command'
	output=$("$@") || fail "status $? from: $*"
	[ -z "$output" ] || fail "expected nothing from $*, and got: $output"
}

# fails STATUS REGEX COMMAND...: it ends so, and says why. Its output stays in the file "failed".
fails() {
	local status=0 expected="$1" reason="$2"

	[ "${3-}" ] || fail 'fails has no command'
	between "$expected" 1 255
	shift 2
	"$@" > failed 2>&1 || status=$?
	has "$(cat failed)" "$reason"
	same "$status" "$expected"
}

# eventually COMMAND...: it succeeds within half a minute.
eventually() {
	[ "${1-}" ] || fail 'eventually has no command'
	for _ in $(seq 300); do
		if "$@"; then return; fi
		usleep 100000
	done
	fail "never came true: $*"
}

# reads FILE TEXT: is that what it holds? A condition for eventually.
reads() {
	if [ $# != 2 ] || is_blank "$2"; then fail "reads takes a file and a text, and got: $*"; fi
	[ "$(cat "$1")" = "$2" ]
}

# count_to COUNT: 1 to COUNT, for a loop that must run at least once.
count_to() {
	between "$@" 1 999999999
	seq "$1"
}
