// SPDX-License-Identifier: GPL-2.0-or-later
// The keyboard in a timeline, and what a screen reader is told of the selected moment.

class TimelineKeys {
	/** @param {Timeline} timeline */
	constructor(timeline) {
		this.timeline = timeline;

		offerTip(timeline.tracks, () => this.showSelected());
		bindKeys(timeline.tracks, {
			ArrowUp: () => this.moveTrack(-1),
			ArrowDown: () => this.moveTrack(1),
			ArrowLeft: () => this.moveTime(time => this.around(time).earlier),
			ArrowRight: () => this.moveTime(time => this.around(time).later),
			Home: () => this.moveTime(() => 0),
			End: () => this.moveTime(() => timeline.whole.until),
			'+': () => this.magnify(2),
			'=': () => this.magnify(2),
			'-': () => this.magnify(0.5),
			Enter: () => this.zoomToStretch(),
			Escape: () => timeline.zoom(timeline.whole),
		}, () => this.showSelected());
	}

	/** @param {number} factor */
	magnify(factor) {
		const {timeline} = this, {from, until} = timeline.span(), {time} = timeline.selection();

		timeline.zoom({from: time - (time - from) / factor, until: time + (until - time) / factor}, timeline.id);
	}

	zoomToStretch() {
		const {time} = this.timeline.selection();

		this.timeline.zoom({from: time, until: this.around(time).later});
	}

	/** @param {number} step */
	moveTrack(step) {
		const {chart, time} = this.timeline.selection();

		this.timeline.select(chart && this.timeline.shown[this.timeline.shown.indexOf(chart) + step], time);
	}

	/** @param {(time: number) => number} choose */
	moveTime(choose) {
		const {chart, time} = this.timeline.selection();

		this.timeline.select(chart, choose(time));
	}

	/**
	 * The nearest moments of the selected track on each side of @time, or else the ends.
	 * @param {number} time
	 */
	around(time) {
		const {timeline} = this, {chart} = timeline.selection(), moments = chart ? chart.moments() : [];

		return {
			earlier: moments.reduce((best, at) => at < time ? Math.max(best, at) : best, 0),
			later: moments.reduce((best, at) => at > time ? Math.min(best, at) : best, timeline.whole.until),
		};
	}

	showSelected() {
		const {timeline} = this, {chart, time} = timeline.selection(), span = timeline.span();

		if (!chart)
			return;

		const lines = chart.describe(time, 1, exactTime(timeline.origin + time));
		const range = [span.from, span.until].map(end => exactTime(timeline.origin + end)).join(' to ');

		byId('spoken').textContent = sentenceOf(lines) + (span === timeline.whole ? '' : `. The range is ${range}`);
		showTipAt(chart.canvas, timeline.pixelAt(time), lines);
	}
}
