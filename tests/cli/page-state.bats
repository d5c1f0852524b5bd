#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The page's state: its address, and the browser's history.
load common
load samples
load page

# Each control, and what the timeline, the graph and the table show.
LOOK='[search.value, weight.value, invert.ariaPressed, theme.ariaPressed, document.documentElement.className,
	document.getElementById("unzoom").disabled, document.querySelector(".unzoom").disabled,
	[...document.querySelectorAll(".frame")].map(e => e.textContent + (e.ariaSelected ? "*" : "")).join(";"),
	[...document.querySelectorAll("#callers [aria-sort]")].map(e => e.textContent + " " + e.ariaSort),
	[...document.querySelectorAll("#callers tbody tr")].map(row => row.cells[0].textContent).join(";")].join()'

FRESH=',calls,false,false,,true,true,all*;syscall;open;alloc;read [fs];alloc;worker;open;alloc,,70;30'

@test "a reload, a link, and coming back from another page restore every control and every view" {
	page <(profile) <(caps)
	run -0 browse eval "$LOOK" search 'fs|slow' choose 'sum of the values of alloc' click '#invert' click '#theme' \
		click 'th button=Caller' click .frame=open press Down drag "$CHART" 0.2 0.6 \
		eval "$LOOK" reload eval "$LOOK" leave back eval "$LOOK" reopen eval "$LOOK" \
		point "$CHART" 0.25 eval 'Number(/ at (.*) s:/.exec(tip.textContent)[1]).toFixed(1)'
	is "${lines[0]}" "$FRESH"
	for i in 1 2 3 4; do
		is "${lines[i]}" 'fs|slow,sum of the values of alloc,true,true,dark,false,false,all;alloc;open;syscall*;worker,Caller ascending,30'
	done
	is "${lines[5]}" 13.0
}

@test "Back and Forward undo one change each, however many keys or moves of the mouse it took" {
	page <(profile) <(caps)
	run -0 browse drag "$CHART" 0.2 0.6 search worker click '#invert' press 'Tab Down Down' \
		back eval "$LOOK" back back eval "$LOOK" forward eval "$LOOK"
	lines_are <<-END
	worker,calls,false,false,,true,false,all*;syscall;open;alloc;read [fs];alloc;worker;open;alloc,,10
	$FRESH
	${FRESH/true,true/true,false}
	END
}

@test "a fragment that makes no sense gives the default view" {
	page <(profile) <(caps)
	run -0 browse '#%zz=%&&=;' eval "$LOOK" \
		fragment 'weight=x&invert=2&sites=1&theme=x&zoom=all;syscall;nobody&frame=x&zoom-group=;&callers-sort=__proto__' \
		eval "$LOOK" \
		fragment 'timeline-range=9;1&timeline-at=;NaN&timeline-rows=-1&callers-rows=x&__proto__=1&constructor' eval "$LOOK" \
		fragment 'timeline-range=0;Infinity&zoom=0;1&zoom-group=worker' eval "$LOOK"
	lines_are <<< "$(printf '%s\n' "$FRESH"{,,,})"
}

@test "the rows that were asked for are kept too" {
	page <(for i in {1..30}; do call "$i" 0 sh "alloc;f$i"; done)
	is "$(browse text '#callers p' click '#callers .more' reload text '#callers p')" $'25 of 30 rows.\n30 of 30 rows.'
}

@test "a zoom is kept by name, so it fits a page of other counts" {
	page <(profile)
	link=$(browse click '.frame=read [fs]' eval location.hash)
	page <(call 500 0 sh 'alloc;new;thread'; call 90 0 sh 'alloc;write;syscall'; profile)
	is "$(browse "$link" eval "$WIDTHS")" 'all 100, syscall 100, read [fs] 100, alloc 100'
}
