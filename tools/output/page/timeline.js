// SPDX-License-Identifier: GPL-2.0-or-later
// The charts of one recording, on one axis of time. Its keys in the state are ID-range, ID-at and ID-rows.
// Times are nanoseconds from its start.

const CHARTS_AT_A_TIME = 12;
const MOST_IN_LEGEND = 12;

/** @typedef {Chart | CallChart} Track */

/** @typedef {{id: string, title: string, hint: string, noun: string}} Heading @noun is "hold" or "call" */

class Timeline {
	/**
	 * @param {Track[]} charts
	 * @param {Span} extent in the trace's own time
	 * @param {Heading} heading
	 */
	constructor(charts, extent, {id, title, hint, noun}) {
		this.id = id;
		this.noun = noun;
		this.origin = extent.from;
		this.whole = {from: 0, until: Math.max(extent.until - extent.from, 1)};
		this.charts = charts;
		/** @type {Track[]} */
		this.shown = [];
		this.drawTracks = memo(this.drawTracks.bind(this));

		this.axis = element('canvas', '');
		this.cursor = element('div', 'cursor');
		this.marker = element('div', 'marker');
		this.tracks = element('div', 'tracks');
		this.legend = element('div', 'legend');
		this.matched = element('output', '');
		this.unzoom = button('unzoom', 'Reset zoom', () => this.zoom(this.whole));
		this.more = button('more', '', () => state.change({[`${id}-rows`]: this.shown.length + 4 * CHARTS_AT_A_TIME}));

		const section = element('section', '',
			element('div', 'bar', element('h2', '', title), element('p', '', hint), this.matched, this.unzoom),
			this.legend, this.tracks, this.more);

		section.id = id;
		this.cursor.hidden = true;
		this.axis.setAttribute('aria-hidden', 'true');
		this.tracks.tabIndex = 0;
		this.tracks.setAttribute('role', 'application');
		this.tracks.setAttribute('aria-label', title);
		this.tracks.setAttribute('aria-describedby', 'timeline-keys');
		byId('timelines').append(section);
		new TimelineMouse(this);
		new TimelineKeys(this);
	}

	/** What is zoomed to. */
	span() {
		const [from, until] = state.list(`${this.id}-range`).map(Number);

		return from >= 0 && from + 1 <= until && until <= this.whole.until ? {from, until} : this.whole;
	}

	/** The track and the time that the keyboard is at. There is no track if a search hides them all. */
	selection() {
		const [key, text] = state.list(`${this.id}-at`), {from, until} = this.span(), time = Number(text);
		const named = this.shown.find(chart => chart.key === key);

		return {
			chart: /** @type {Track | undefined} */ (named || this.shown[0]),
			time: time >= from && time <= until ? time : from,
			isNamed: Boolean(named),
		};
	}

	/**
	 * The state's name for @span, once it is moved to lie within the whole.
	 * @param {Span} span
	 */
	rangeOf({from, until}) {
		const length = Math.max(1, Math.round(until - from));
		const start = Math.max(0, Math.min(Math.round(from), this.whole.until - length));

		return {[`${this.id}-range`]: length < this.whole.until ? [start, start + length] : []};
	}

	/**
	 * @param {Span} span
	 * @param {string} [gesture]
	 */
	zoom(span, gesture) {
		if (span.until > span.from)
			state.change(this.rangeOf(span), gesture);
	}

	/**
	 * The range follows a time that lies outside it.
	 * @param {Track | undefined} chart
	 * @param {number} time
	 */
	select(chart, time) {
		const {from, until} = this.span(), half = (until - from) / 2;
		const range = time < from || time > until ? this.rangeOf({from: time - half, until: time + half}) : {};

		if (chart)
			state.change({[`${this.id}-at`]: [chart.key, Math.round(time)], ...range}, IN_PLACE);
	}

	/** The time that a pixel stands for. */
	pixelLength() {
		const {from, until} = this.span();

		return (until - from) / this.axis.clientWidth;
	}

	/** @param {number} time */
	pixelAt(time) {
		return (time - this.span().from) / this.pixelLength();
	}

	/** @param {View} view */
	draw({search, dark, width}) {
		const span = this.span();

		this.drawTracks(search, span.from, span.until, state.room(this.id, CHARTS_AT_A_TIME), dark, width);
		this.unzoom.disabled = span === this.whole;

		const {chart, time, isNamed} = this.selection();

		this.tracks.classList.toggle('marked', isNamed);
		this.marker.hidden = !chart;
		if (chart)
			this.marker.style.cssText = `left:${this.axis.offsetLeft + this.pixelAt(time)}px;` +
				`top:${chart.canvas.offsetTop}px;height:${chart.canvas.offsetHeight}px`;
	}

	/**
	 * @param {Search | null} search
	 * @param {number} from
	 * @param {number} until
	 * @param {number} room
	 * @param {unknown[]} _looks the theme and the width, which are read from the document
	 */
	drawTracks(search, from, until, room, ..._looks) {
		const found = this.charts.filter(chart => !search || chart.isFound(search));
		const size = this.charts.reduce((total, chart) => total + chart.size, 0);

		this.shown = found.slice(0, room);
		this.matched.textContent = !search || !size ? '' :
			`${amount(found.reduce((total, chart) => total + chart.countMatches(search), 0))} of ` +
			`${counted(size, this.noun)} matched`;
		this.drawLegend();
		this.tracks.replaceChildren(element('div', 'track', line(), this.axis),
			...this.shown.map(({title, subtitle, canvas}) =>
				element('div', 'track', line(element('b', '', title), element('small', '', subtitle)), canvas)),
			this.cursor, this.marker);
		this.more.hidden = found.length === this.shown.length;
		this.more.textContent = `Show more: ${amount(found.length - this.shown.length)} left`;

		drawAxis(this.axis, this.origin, {from, until});
		for (const chart of this.shown)
			chart.draw({from, until}, search);
	}

	drawLegend() {
		const present = [...new Set(this.shown.flatMap(chart => chart.parties))];
		const others = present.length - MOST_IN_LEGEND;

		this.legend.replaceChildren(
			...present.slice(0, MOST_IN_LEGEND).map(party => element('span', '', swatch(party), party.label)),
			others > 0 ? `and ${others} more` : '');
	}
}
