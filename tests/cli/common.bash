# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck disable=SC2034,SC2154 # bats sets some of these, and the tests use the others
bats_require_minimum_version 1.5.0

ROOT=$(realpath "${BASH_SOURCE[0]%/*}/../..")
DATA=$ROOT/tests/cli/data
STATIC=$ROOT/build/static-x86/whocalled
PATH=$ROOT/build:$ROOT/build/tests:$PATH

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# event TASK-PID SECONDS TEXT: a line as the kernel prints it.
event() { printf '%16s-%-7d [000] ..... %12.6f: %s\n' "${1%-*}" "${1##*-}" "$2" "$3"; }

freq() { event "$1" "$2" "freq_qos_user_setting: cid=$3 type=$4 value=$5 caller=$6"; }

# query FILTER ARGUMENT...: jq over a report. It prints nothing if the report fails, and stops at
# a null, which is what jq makes of a key that is not there.
query() {
	local json

	json=$(whocalled report -f json "${@:2}") &&
		jq -c "($1) // error(\"the filter gave null or false\")" <<< "$json"
}

counts() { query '[.callers[] | "\(.caller) \(.count)"] | join(", ")' "$@" | tr -d '"'; }

# found: passes its input on, or else prints what no output has, so that the check around it fails.
found() { grep . || echo '(nothing was found)'; }

# is GOT EXPECTED: two commands that both print nothing do not agree. See is_empty.
is() {
	[[ $# == 2 && $2 == *[![:space:]]* ]] || { echo "is: nothing to expect in: $*"; return 1; }
	# In a subshell, or the substitutions would change the test's $!.
	(diff <(printf '%s\n' "$1") <(printf '%s\n' "$2"))
}

is_empty() { [[ $# == 1 && ! $1 ]] || { echo "not one empty text: $*"; return 1; }; }

# says TEXT: the last "run" printed it. Runs of spaces count as one.
says() {
	[[ $# == 1 && $1 == *[![:space:]]* ]] || { echo "says: not one text: $*"; return 1; }
	[[ $(tr -s ' ' <<< "${output-} ${stderr-}") == *"$1"* ]] || { echo "${output-} ${stderr-}"; false; }
}

# browse [#FRAGMENT] STEP...: takes the steps in page.html. A test that uses it calls need_browsers first.
browse() {
	local fragment=''

	[[ $1 != \#* ]] || { fragment=$1; shift; }
	"$ROOT/tests/cli/browse" "page.html$fragment" "$@"
}

# A script for the lines of a timeline's tip but the first, which has the time of the very pixel.
TIP='[...tip.children].slice(1).map(e => e.textContent.replace(/ +/g, " ")).join(" | ")'

need_browsers() {
	local -A programs=([chromium]=${CHROMEDRIVER:-chromedriver} [firefox]=${FIREFOX:-firefox-esr})
	local name

	node "$ROOT/tests/cli/browser/bidi.js" 2> /dev/null || skip 'node, or its module ws, is not installed'
	for name in ${BROWSERS:-chromium firefox}; do
		command -v "${programs[$name]}" > /dev/null || skip "${programs[$name]} is not installed"
	done
}

# overwrite FILE OFFSET BYTES
overwrite() { printf %b "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

freq_trace() {
	freq powerhal-954 10 0 2 2000000 store_scaling_max_freq+0x5c/0xa0
	freq thermal-611 11 0 2 400000 'set_cur_state+0xa8/0xe0 [cooling]'
	freq sh-7 12 0 2 1804800 store_scaling_max_freq+0x60/0xa0
	freq powerhal-954 13 0 2 1900000 store_scaling_max_freq+0x5c/0xa0
	freq powerhal-954 14 1 1 -1 boost+0x8/0x10
}
