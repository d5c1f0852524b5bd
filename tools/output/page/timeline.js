// SPDX-License-Identifier: GPL-2.0-or-later
// The charts of one recording, on one axis of time. Its keys in the state are ID-range, ID-at and ID-rows.
// Times are nanoseconds from its start.

const CHARTS_AT_A_TIME = 12;
const MOST_IN_LEGEND = 12;
const LEAST_DRAG_PIXELS = 5;

/** @typedef {Chart | CallChart} Track */

/** @typedef {{id: string, title: string, hint: string, noun: string}} Heading @noun is what its tracks show */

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
		/** @type {number | null} the pixel at which a drag began */
		this.anchor = null;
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
		this.listenToMouse();
		this.listenToKeys();
	}

	listenToMouse() {
		this.tracks.addEventListener('mousedown', event => {
			this.anchor = event.button ? null : this.pixelOf(event);
		});
		this.tracks.addEventListener('mousemove', event => this.point(event));
		this.tracks.addEventListener('mouseleave', () => {
			this.cursor.hidden = true;
		});
		this.tracks.addEventListener('dblclick', () => this.zoom(this.whole));
		window.addEventListener('mouseup', event => {
			const start = this.anchor;

			this.anchor = null;
			if (start !== null)
				this.release(start, event);
		});
	}

	listenToKeys() {
		offerTip(this.tracks, () => this.showSelected());
		bindKeys(this.tracks, {
			ArrowUp: () => this.moveTrack(-1),
			ArrowDown: () => this.moveTrack(1),
			ArrowLeft: () => this.moveTime(time => this.around(time).earlier),
			ArrowRight: () => this.moveTime(time => this.around(time).later),
			Home: () => this.moveTime(() => 0),
			End: () => this.moveTime(() => this.whole.until),
			'+': () => this.magnify(2),
			'=': () => this.magnify(2),
			'-': () => this.magnify(0.5),
			Enter: () => this.zoom({from: this.selection().time, until: this.around(this.selection().time).later}),
			Escape: () => this.zoom(this.whole),
		}, () => this.showSelected());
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

	/** @param {number} factor */
	magnify(factor) {
		const {from, until} = this.span(), {time} = this.selection();

		this.zoom({from: time - (time - from) / factor, until: time + (until - time) / factor}, `${this.id} keys`);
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

	/** @param {number} step */
	moveTrack(step) {
		const {chart, time} = this.selection();

		this.select(chart && this.shown[this.shown.indexOf(chart) + step], time);
	}

	/** @param {(time: number) => number} choose */
	moveTime(choose) {
		const {chart, time} = this.selection();

		this.select(chart, choose(time));
	}

	/**
	 * The nearest moments of the selected track on each side of @time, or else the ends.
	 * @param {number} time
	 */
	around(time) {
		const {chart} = this.selection(), moments = chart ? chart.moments() : [];

		return {
			earlier: moments.reduce((best, moment) => moment < time ? Math.max(best, moment) : best, 0),
			later: moments.reduce((best, moment) => moment > time ? Math.min(best, moment) : best, this.whole.until),
		};
	}

	/** @param {MouseEvent} event */
	pixelOf(event) {
		const {left, width} = this.axis.getBoundingClientRect();

		return Math.max(0, Math.min(width, event.clientX - left));
	}

	/** @param {MouseEvent} event */
	chartOf({target}) {
		return this.shown.find(({canvas}) => canvas === target);
	}

	/** The time that a pixel stands for. */
	pixelLength() {
		const {from, until} = this.span();

		return (until - from) / this.axis.clientWidth;
	}

	/** @param {number} pixel */
	timeOf(pixel) {
		return this.span().from + pixel * this.pixelLength();
	}

	/** @param {number} time */
	pixelAt(time) {
		return (time - this.span().from) / this.pixelLength();
	}

	/** @param {number} time */
	labelOf(time) {
		return timeLabel(this.origin + time, this.pixelLength());
	}

	/** @param {MouseEvent} event */
	point(event) {
		const chart = this.chartOf(event), pixel = this.pixelOf(event), time = this.timeOf(pixel);
		const start = this.anchor === null ? pixel : this.anchor;

		this.cursor.hidden = false;
		this.cursor.style.left = `${this.axis.offsetLeft + Math.min(start, pixel)}px`;
		this.cursor.style.width = `${Math.abs(pixel - start)}px`;
		if (chart)
			showTip(event, chart.describe(time, this.pixelLength(), this.labelOf(time)));
		else
			hideTip();
	}

	/**
	 * A drag zooms, and a click selects.
	 * @param {number} start
	 * @param {MouseEvent} event
	 */
	release(start, event) {
		const end = this.pixelOf(event);

		this.cursor.hidden = true;
		if (Math.abs(end - start) < LEAST_DRAG_PIXELS)
			this.select(this.chartOf(event), this.timeOf(end));
		else
			this.zoom({from: this.timeOf(Math.min(start, end)), until: this.timeOf(Math.max(start, end))});
	}

	showSelected() {
		const {chart, time} = this.selection(), span = this.span();

		if (!chart)
			return;

		const lines = chart.describe(time, 1, this.labelOf(time));

		byId('spoken').textContent = sentenceOf(lines) +
			(span === this.whole ? '' : `. Zoomed to ${this.labelOf(span.from)} to ${this.labelOf(span.until)}`);
		showTipAt(chart.canvas, this.pixelAt(time), lines);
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

/** One for each recording, since their clocks differ. */
function holdTimelines() {
	/** @type {(history: ObjectHistory) => string} */
	const recordingOf = ({file, from, length}) => `${file} ${from} ${length}`;
	const recordings = [...new Set(data.histories.map(recordingOf))];

	return recordings.map((recording, i) => {
		const histories = data.histories.filter(history => recordingOf(history) === recording);
		const {file, from, length} = histories[0];

		return new Timeline(histories.map(history => new Chart(history)), {from, until: from + length}, {
			id: `timeline${i ? i + 1 : ''}`,
			title: recordings.length > 1 ? `Timeline of ${names[file]}` : 'Timeline',
			hint: 'Each value has the colour of its winner. Point for every holder; drag to zoom.',
			noun: 'hold',
		});
	});
}

/** One for each recording that has calls with durations. */
function callTimelines() {
	const files = [...new Set(data.threads.map(thread => thread.file))];
	const hint = 'A call has the colour of its caller, and inner calls lie below it. Point for details; drag to zoom.' +
		(data.callsLeftOut ? ` The shortest ${counted(data.callsLeftOut, 'call')} are not drawn.` : '');

	return files.map((file, i) => {
		const threads = data.threads.filter(thread => thread.file === file);
		const from = Math.max(data.from, threads.reduce((first, thread) => Math.min(first, thread.from), Infinity));
		const charts = threads.map(thread => new CallChart(thread, from)).sort((a, b) => b.busy - a.busy);
		const length = charts.reduce((last, chart) => Math.max(last, chart.until), 0);

		return new Timeline(charts, {from, until: from + length}, {
			id: `calls${i ? i + 1 : ''}`,
			title: files.length > 1 ? `Calls in ${names[file]}` : 'Calls',
			hint,
			noun: 'call',
		});
	});
}
