# SPDX-License-Identifier: GPL-2.0-or-later
# What the tests of the page share. Each runs in every browser: see browse.
# shellcheck disable=SC2034 # the tests use them

setup() {
	need_browsers
	cd "$BATS_TEST_TMPDIR" || return
}

page() { whocalled report -f html -o page.html "$@"; }

# lines_are: the last "run" printed just the lines of standard input.
lines_are() { is "${output-}" "$(cat)"; }

CHART='#timeline .track:nth-child(2) canvas'

# The width of each frame, as a percentage.
WIDTHS='[...document.querySelectorAll(".frame")].map(e =>
	e.textContent + " " + Math.round(100 * e.offsetWidth / e.parentNode.offsetWidth)).join(", ")'

# Scripts: from a CSS colour to its red, green and blue; and from those to the strongest.
RGB='(colour => (pen => (pen.fillStyle = colour, pen.fillRect(0, 0, 1, 1), pen.getImageData(0, 0, 1, 1).data))
	(document.createElement("canvas").getContext("2d")))'
STRONGEST='(([r, g, b]) => r > g && r > b ? "red" : g > b ? "green" : "blue")'

# colours SELECTOR: a script that names the background of each match.
colours() {
	echo "[...document.querySelectorAll('$1')].map(e => $STRONGEST($RGB(getComputedStyle(e).backgroundColor))).join(' ')"
}

# cap TASK-PID SECONDS ID ACTION MHZ EFFECTIVE_MHZ CALLER
cap() {
	event "$1" "$2" "hold: watch=freq-qos object=policy0/max id=$3 action=$4 old=-1 new=${5}000 effective=${6}000 caller=$7"
}

# From 10 s to 20 s. slow loses to hot from 12 s to 15 s, and late is held only at the end.
caps() {
	cap power-1 10 1 acquire 900 900 slow
	cap thermal-2 12 2 acquire 400 400 hot
	cap thermal-2 15 2 release 400 900 hot
	event game-3 18 'hold: watch=clk object=gpu id=3 action=acquire old=0 new=1 effective=1 caller=late'
	event game-3 20 'hold: watch=clk object=gpu id=3 action=same old=1 new=1 effective=1 caller=late'
}
