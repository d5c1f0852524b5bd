#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load common
load samples

browse() { "$ROOT/tests/cli/browse" page.html "$@"; }

# rgb EXPRESSION: a script that says which part of a CSS colour is the strongest.
rgb() {
	echo "(pen => (pen.fillStyle = $1, pen.fillRect(0, 0, 1, 1), ${STRONGEST}(pen.getImageData(0, 0, 1, 1).data)))
		(document.createElement('canvas').getContext('2d'))"
}
STRONGEST='(([r, g, b]) => r > g && r > b ? "red" : g > b ? "green" : "blue")'

# The width of each frame, as a percentage.
WIDTHS='[...document.querySelectorAll(".frame")].map(e =>
	e.textContent + " " + Math.round(100 * e.offsetWidth / e.parentNode.offsetWidth)).join(", ")'

@test "the flame graph is weighed, searched, zoomed and inverted, and the table follows" {
	whocalled report -f html --by +site -o page.html <(profile)
	is "$(browse text '#summary' eval "$WIDTHS" \
		point '.frame=read [fs]' 0.5 text '#tip' \
		click '.frame=syscall' eval "$WIDTHS" click '#unzoom' \
		click '#invert' eval "$WIDTHS" \
		click '#by-site' text '.frame=open+0x2/0x9' click '#by-site' \
		click 'th button=Sum' text '#callers td:first-child' \
		eval 'metric.value = SUM, metric.dispatchEvent(new Event("change")), ""' eval "$WIDTHS" \
		search '^op|work' text '#matched, .found, #callers tbody tr' \
		search 'read [' text '#matched')" "$(cat <<-'END'
	100 calls
	all 100, syscall 90, open 60, alloc 60, read [fs] 30, alloc 30, worker 10, open 10, alloc 10
	read [fs] calls: 30 (30.0%)
	all 100, syscall 100, open 67, alloc 67, read [fs] 33, alloc 33
	all 100, alloc 100, open 70, syscall 60, worker 10, read [fs] 30, syscall 30
	open+0x2/0x9
	30 | 60 | 10

	all 100, alloc 100, read [fs] 90, syscall 90, open 10, syscall 6, worker 4
	10.0% matched | open | worker | 60 60.0% alloc open open+0x1/0x9 600 cat | 10 10.0% alloc open open+0x2/0x9 400 sh
	90.0% matched
	END
	)"
}

@test "frames too narrow to draw are reached by zooming" {
	{ call 100000 0 sh 'alloc;big'; call 2 0 sh 'alloc;small'; call 900 0 sh 'alloc;wide'
	  for i in {1..40}; do call 100 0 sh "alloc;f$i"; done; } > in
	whocalled report -f html -o page.html in
	is "$(browse text .frame=f7 click '.frame=41 narrower' text .frame=f7)" $'\nf7'
}

@test "a diff is red where it grew and blue where it shrank, and shows what has gone" {
	whocalled diff -f html -o page.html <(profile) <(profile | sed '/worker/d; s/count=30/count=90/')
	colour() { rgb "getComputedStyle([...document.querySelectorAll('.frame')].find(e => e.textContent == '$1')).backgroundColor"; }
	is "$(browse eval "$(colour 'read [fs]')" eval "$(colour worker)" \
		point '.frame=read [fs]' 0.5 text '#tip' point .frame=worker 0.5 text '#tip' \
		text '#changes tbody tr:first-child')" "$(cat <<-'END'
	red
	blue
	read [fs] calls: 30 before, 90 after (+200.0%)
	worker calls: 10 before, 0 after (gone)
	30 90 +60 alloc read fs
	END
	)"
}

@test "the timeline has the winner's colour and every holder at each moment, in light and dark" {
	whocalled report -f html -o page.html "$CAPS"
	# share TEXT: how far into the recording the first event with it comes, and a little more.
	share() {
		awk -v text="$1" '/ hold: / { last = $4 + 0; if (!first) first = last; if (!at && index($0, text)) at = last }
			END { print (at + 0.5 - first) / (last - first) }' "$CAPS"
	}
	chart='.track:nth-child(2) canvas'
	cold=$(share 'new=1600000') hot=$(share 'new=400000 effective=400000 caller=cpufreq')
	colour() {
		echo "(c => $STRONGEST(c.getContext('2d').getImageData(c.width * $1, PLOT_HEIGHT - 1, 1, 1).data))
			(document.querySelector('$chart'))"
	}
	swatch() { rgb "getComputedStyle(document.querySelectorAll('.legend .swatch')[$1]).backgroundColor"; }
	paper='getComputedStyle(document.body).backgroundColor'

	run -0 browse text '.legend > span' eval "$(swatch 0)" eval "$(colour "$cold")" \
		eval "$(swatch 1)" eval "$(colour "$hot")" point "$chart" "$hot" text '#tip' \
		drag "$chart" "$hot" "$(awk "BEGIN { print $hot + 0.02 }")" eval "$(colour 0.05) + $(colour 0.95)" \
		eval "$paper" scheme dark eval "$paper" click '#theme' eval "$paper" \
		search audioserver text '.track b'
	says $'store_scaling_max_freq (powerhal) | cpufreq_set_cur_state (thermal-engine) |'
	says $'\nblue\nblue\nred\nred\npolicy0/max at '
	[[ $output =~ ': 400 MHz > 400 MHz cpufreq_set_cur_state+'[^\>]*' 1200 MHz store_scaling_max_freq+' ]]
	says $'\nredred\nrgb(244, 245, 247)\nrgb(16, 19, 25)\nrgb(244, 245, 247)\ncpu_dma_latency'
}

@test "a task named </script><b> stays text, and losses are shown" {
	whocalled report -f html --by +task -o page.html <(awkward; echo 'CPU:0 [LOST 5 EVENTS]'
		echo 'probe=p exact=0 gaps=2 age_ns=0 lost=0')
	run -0 --separate-stderr browse eval 'document.querySelectorAll("img, i, u, script, b:not(.track b)").length' \
		text .frame text '#losses' text '.legend > span, .track b' text '#callers tbody tr' \
		point '.track:nth-child(2) canvas' 0.6 text '#tip'
	is "${lines[0]}" 2
	says 'all | </script><b> | <!-- | <img/src=x> | e | p'
	says '5 lost events'
	says 'p is not exact: it has 2 gaps'
	says '<u> (</script><b>) | g (sh) | <i>"\x0a'
	says 'p e </script><b>'
	says 'p f a"b\c\xff\x1b'
	says '1 <u> </script><b> (7)'
}
