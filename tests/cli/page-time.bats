#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The page's timelines: winners, durations, ranges and themes.
load common
load samples
load page

# pixel SHARE Y: a script that gives the red, green, blue and alpha of a point of the first chart.
pixel() { echo "(c => c.getContext('2d').getImageData(c.width * $1, $2, 1, 1).data)(document.querySelector('$CHART'))"; }

@test "the timeline has the winner's colour, and every holder at each moment" {
	page "$CAPS"
	# share TEXT: how far into the recording the first event with it comes, and a little more.
	share() {
		awk -v text="$1" '/ hold: / { last = $4 + 0; if (!first) first = last; if (!at && index($0, text)) at = last }
			END { print (at + 0.5 - first) / (last - first) }' "$CAPS"
	}
	cold=$(share 'new=1600000') hot=$(share 'new=400000 effective=400000 caller=cpufreq')
	colour() { echo "$STRONGEST($(pixel "$1" 'PLOT_HEIGHT - 1'))"; }

	run -0 browse text '.legend > span' eval "$(colours '.legend > :nth-child(-n + 2) .swatch')" \
		eval "$(colour "$cold") + ' ' + $(colour "$hot")" point "$CHART" "$hot" eval 'tip.innerText.replace(/ at .* s:/, "")' \
		drag "$CHART" "$hot" "$(awk "BEGIN { print $hot + 0.02 }")" eval "$(colour 0.05) + ' ' + $(colour 0.95)" \
		search audioserver text '.track b'
	says 'store_scaling_max_freq (powerhal) | cpufreq_set_cur_state (thermal-engine) |'
	says $'\nblue red\nblue red\npolicy0/max 400 MHz\nwins 400 MHz cpufreq_set_cur_state+'
	says $'\nloses 1200 MHz store_scaling_max_freq+'
	says $'\nred red\ncpu_dma_latency'
}

@test "a hold says how long it lasted, wherever it is pointed at" {
	page <(caps)
	run -0 browse point "$CHART" 0.25 eval "$TIP" point "$CHART" 0.45 eval "$TIP"
	lines_are <<-'END'
	wins 400 MHz hot thermal (2) for 3 s | loses 900 MHz slow power (1) for 10 s, still held
	wins 400 MHz hot thermal (2) for 3 s | loses 900 MHz slow power (1) for 10 s, still held
	END
}

@test "the part of a count that no hold explains is in the timeline, and a search finds it" {
	page <(event sh-1 1 'hold: watch=clk object=c id=1 action=acquire old=0 new=1 effective=3 caller=f'
		event sh-1 2 'hold: watch=clk object=c id=1 action=release old=1 new=0 effective=2 caller=f')
	run -0 browse '#search=unexplained' point "$CHART" 0.5 eval "$TIP" text '#timeline output, #holders td:first-child'
	says '2 ? (unexplained) for 1 s, began earlier, still held'
	is "${lines[1]}" '1 of 2 holds matched | 1'
}

@test "with --from and --to, the timelines, the graph and the totals have only the time between them" {
	{ caps | sed 3q; event a-7 16 'call: probe=p value=0 duration_ns=5000000000 caller=c'; caps | sed 1,3d; } > trace
	page --from 14 --to 19 trace
	run -0 browse point "$CHART" 0.1 eval "$TIP" text '#totals tbody tr' choose 'time held' point .frame=slow 0.5 text '#tip' \
		text '#calls small' point '#calls .track + .track canvas' 0.5 eval "$TIP"
	lines_are <<-'END'
	wins 400 MHz hot thermal (2) for 1 s, began earlier | loses 900 MHz slow power (1) for 5 s, began earlier, still held
	clk late 1 1 s 1 s 1 s 0 0 | freq-qos slow 1 5 s 4 s 5 s 0 0 | freq-qos hot 1 1 s 1 s 1 s 0 0
	slow time held: 5 s (71.4%)
	1 call, 2 s
	p 5 s (2 s in the range) from c
	END
}

# The best contrast with the card, by WCAG's formula, in the first lane at 13.5 s, when its hold is losing.
CONTRAST="(card => {
	const luminance = rgb => [0.2126, 0.7152, 0.0722].reduce((sum, share, i) =>
		sum + share * (rgb[i] <= 10 ? rgb[i] / 3294 : ((rgb[i] / 255 + 0.055) / 1.055) ** 2.4), 0) + 0.05;

	return Math.max(...[1, 2, 3, 4, 5, 6, 7, 8].map(y => $(pixel 0.35 'PLOT_HEIGHT + y'))
		.map(dot => luminance([0, 1, 2].map(i => card[i] + (dot[i] - card[i]) * dot[3] / 255)) / luminance(card))
		.map(ratio => Math.max(ratio, 1 / ratio)));
})($RGB(getComputedStyle(document.querySelector('section')).backgroundColor))"

IS_DARK="$RGB(getComputedStyle(document.body).backgroundColor)[0] < 128"

@test "a losing hold has a contrast of at least 3 to 1, in light and in dark" {
	page <(caps)
	run -0 browse eval "[$IS_DARK, $CONTRAST >= 3].join()" click '#theme' eval "[$IS_DARK, $CONTRAST >= 3].join()"
	is "$output" $'false,true\ntrue,true'
}

@test "the page follows the system's theme until one is chosen, in Chromium, which can pretend a theme" {
	[[ ${BROWSERS:-chromium} == *chromium* ]] || skip 'BROWSERS leaves Chromium out'
	page <(caps)
	is "$(BROWSERS=chromium browse eval "$IS_DARK" scheme dark until "$IS_DARK" click '#theme' reload eval "$IS_DARK")" $'false\nfalse'
}
