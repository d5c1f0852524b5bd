#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The page with a keyboard alone, and what it gives a screen reader.
load common
load samples
load page

# The role and the label of the frame that has the focus, and whether it has an outline.
ACTIVE='(e => [document.activeElement.role, e.role, e.ariaLabel, getComputedStyle(e).outlineStyle].join(" / "))
	(document.getElementById(document.activeElement.getAttribute("aria-activedescendant")))'

@test "frames are reached, read and zoomed by keyboard" {
	page <(profile)
	run -0 browse reach '#flame' eval "$ACTIVE" press 'Down Down Right' eval "$ACTIVE" text '#tip' \
		press 'Right Up' eval "$ACTIVE" press Enter eval "$WIDTHS" press Up eval "$ACTIVE" press Escape eval "$WIDTHS" \
		reach '#search' press 'f s' reach '#flame' press n eval "$ACTIVE"
	lines_are <<-'END'
	tree / treeitem / all. calls: 100 (100.0%) / solid
	tree / treeitem / read [fs]. calls: 30 (30.0%) / solid
	read [fs] calls: 30 (30.0%)
	tree / treeitem / worker. calls: 10 (10.0%) / solid
	all 100, worker 100, open 100, alloc 100
	tree / treeitem / all. calls: 100 (100.0%) / solid
	all 100, syscall 90, open 60, alloc 60, read [fs] 30, alloc 30, worker 10, open 10, alloc 10
	tree / treeitem / read [fs]. calls: 30 (30.0%). 100.0% of it matches / solid
	END
}

@test "the keyboard goes into a group of narrow frames, and on into a group inside it" {
	page <(call 9000000 0 sh 'alloc;big'; awk 'BEGIN { for (i = 1; i <= 800; i++) print "probe=alloc count=1 sum=0 caller=f" i }')
	run -0 browse reach '#flame' press 'Down Right Enter Down' eval "$ACTIVE" press 'Enter Down' eval "$ACTIVE"
	says $'treeitem / 100 narrower. calls: 100 (0.0%) / solid\ntree / treeitem / f'
}

# Where the timeline's marker is, as a percentage of its track.
MARKER='((marker, chart) =>
	marker.checkVisibility() && Math.round(100 * (marker.offsetLeft + 1 - chart.offsetLeft) / chart.offsetWidth))
	(document.querySelector(".marker"), document.querySelector("canvas"))'

@test "a timeline is reached, read and zoomed by keyboard" {
	page <(caps)
	said=(text '[role]#spoken' eval "$MARKER")
	run -0 browse reach .tracks eval '(e => [e.role, e.ariaLabel, getComputedStyle(e).outlineStyle].join())(document.activeElement)' \
		press Right "${said[@]}" press Enter "${said[@]}" press 'Escape End Down Left +' "${said[@]}" \
		reload eval "$MARKER" reach .tracks press '- Up Home' "${said[@]}"
	lines_are <<-'END'
	application,Timeline,solid
	policy0/max at 12 s: 400 MHz. wins, 400 MHz, hot, thermal (2), for 3 s. loses, 900 MHz, slow, power (1), for 10 s, still held
	20
	policy0/max at 12 s: 400 MHz. wins, 400 MHz, hot, thermal (2), for 3 s. loses, 900 MHz, slow, power (1), for 10 s, still held. The range is 12 s to 15 s
	0
	gpu at 18 s: 1. 1, late, game (3), for 2 s, still held. The range is 14 s to 19 s
	80
	80
	policy0/max at 10 s: 900 MHz. wins, 900 MHz, slow, power (1), for 10 s, still held
	0
	END
}
