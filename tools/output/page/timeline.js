// SPDX-License-Identifier: GPL-2.0-or-later
// The charts of one recording, on one axis of time.

const CHARTS_AT_A_TIME = 12;
const MOST_IN_LEGEND = 12;
const MOST_IN_TIP = 12;

/** @param {Party} party */
function swatch(party) {
	return paint(element('span', 'swatch'), party.hue);
}

/**
 * @param {Chart} chart
 * @param {number} time
 * @param {number} pixel its length in time
 */
function describeMoment(chart, time, pixel) {
	const {object, unit, from} = chart.history;
	const effective = chart.effectiveAt(time), holds = chart.holdsAt(time, pixel);
	const lines = holds.slice(0, MOST_IN_TIP).map(({hold, wins}) => {
		const [since, , value, pid, task, caller, notes] = hold;

		return element('div', '', swatch(partyOf(hold)), `${wins ? '>' : ' '} ${valueLabel(value, unit)}  ` +
			`${names[caller]}  ${names[task]}${pid < 0 ? '' : ` (${pid})`}  for ${amount(time - since, 'ns')}` +
			(notes === undefined ? '' : `  ${names[notes]}`));
	});

	if (holds.length > lines.length)
		lines.push(element('div', '', `and ${holds.length - lines.length} more`));
	return [element('div', '', `${names[object]} at ${timeLabel(from + time, pixel)}: ` +
		`${effective === undefined ? 'no event yet' : valueLabel(effective, unit)}`), ...lines];
}

class Timeline {
	/**
	 * @param {(Chart | CallChart)[]} charts
	 * @param {Span} extent in the trace's own time
	 * @param {string} title
	 * @param {string} hint
	 */
	constructor(charts, extent, title, hint) {
		this.origin = extent.from;
		this.whole = {from: 0, until: Math.max(extent.until - extent.from, 1)};
		this.span = this.whole;
		this.charts = charts;
		this.room = CHARTS_AT_A_TIME;
		/** @type {Search} */
		this.search = null;
		/** @type {number | null} where a drag began */
		this.anchor = null;

		this.axis = element('canvas', '');
		this.cursor = element('div', 'cursor');
		this.tracks = element('div', 'tracks');
		this.legend = element('div', 'legend');
		this.unzoom = button('', 'Reset zoom', () => this.zoom(this.whole));
		this.more = button('more', '', () => {
			this.room += 4 * CHARTS_AT_A_TIME;
			this.draw();
		});
		byId('timelines').append(element('section', '',
			element('div', 'bar', element('h2', '', title), element('p', '', hint), this.unzoom),
			this.legend, this.tracks, this.more));
		this.listen();
	}

	listen() {
		this.tracks.addEventListener('mousedown', event => {
			this.anchor = this.pixelOf(event);
		});
		this.tracks.addEventListener('mousemove', event => this.point(event));
		this.tracks.addEventListener('mouseleave', () => {
			this.cursor.hidden = true;
			hideTip();
		});
		this.tracks.addEventListener('dblclick', () => this.zoom(this.whole));
		window.addEventListener('mouseup', event => {
			const start = this.anchor, end = this.pixelOf(event);

			this.anchor = null;
			if (start !== null && Math.abs(end - start) > 4)
				this.zoom({from: this.timeOf(Math.min(start, end)), until: this.timeOf(Math.max(start, end))});
		});
	}

	/** @param {MouseEvent} event */
	pixelOf(event) {
		const {left, width} = this.axis.getBoundingClientRect();

		return Math.max(0, Math.min(width, event.clientX - left));
	}

	/** @param {number} pixel */
	timeOf(pixel) {
		return this.span.from + (this.span.until - this.span.from) * pixel / this.axis.clientWidth;
	}

	/** @param {MouseEvent} event */
	point(event) {
		const chart = this.charts.find(({canvas}) => canvas === event.target);
		const pixel = this.pixelOf(event), start = this.anchor === null ? pixel : this.anchor;

		this.cursor.hidden = false;
		this.cursor.style.left = `${this.axis.offsetLeft + Math.min(start, pixel)}px`;
		this.cursor.style.width = `${Math.abs(pixel - start)}px`;
		if (chart)
			showTip(event, chart.describe(this.timeOf(pixel), this.timeOf(1) - this.timeOf(0)));
		else
			hideTip();
	}

	/** @param {Span} span */
	zoom(span) {
		if (span.until - span.from >= 1)
			this.span = span;
		this.draw();
	}

	/** @param {Search} search */
	show(search) {
		this.search = search;
		this.draw();
	}

	draw() {
		const {search} = this;
		/** @type {(chart: Chart | CallChart) => boolean} */
		const named = ({keywords}) => !search || keywords.some(search);
		const found = this.charts.filter(chart =>
			named(chart) || chart.parties.some(party => search && search(party.label)));
		const shown = found.slice(0, this.room);
		const present = [...new Set(shown.flatMap(chart => chart.parties))];

		this.legend.replaceChildren(...present.slice(0, MOST_IN_LEGEND).map(party =>
			element('span', '', swatch(party), party.label)),
		present.length > MOST_IN_LEGEND ? `and ${present.length - MOST_IN_LEGEND} more` : '');
		this.tracks.replaceChildren(element('div', 'track', element('div', ''), this.axis),
			...shown.map(({title, subtitle, canvas}) => element('div', 'track',
				element('div', '', element('b', '', title), element('small', '', subtitle)), canvas)),
			this.cursor);
		this.cursor.hidden = true;
		this.unzoom.disabled = this.span === this.whole;
		this.more.hidden = found.length === shown.length;
		this.more.textContent = `Show more: ${amount(found.length - shown.length)} left`;

		drawAxis(this.axis, this.origin, this.span);
		for (const chart of shown)
			chart.draw(this.span, named(chart) ? null : search);
	}
}

/** @returns {Part[]} one for each recording, since their clocks differ */
function timelineParts() {
	/** @type {(history: ObjectHistory) => string} */
	const recordingOf = ({file, from, length}) => `${file} ${from} ${length}`;
	const recordings = [...new Set(data.histories.map(recordingOf))];

	return recordings.map(recording => {
		const histories = data.histories.filter(history => recordingOf(history) === recording);
		const {file, from, length} = histories[0];
		const timeline = new Timeline(histories.map(history => new Chart(history)), {from, until: from + length},
			recordings.length > 1 ? `Timeline of ${names[file]}` : 'Timeline',
			'Each value has the colour of its winner. Point for every holder; drag to zoom.');

		return search => timeline.show(search);
	});
}

/** @returns {Part[]} one for each recording that has calls with durations */
function callParts() {
	const files = [...new Set(data.threads.map(thread => thread.file))];
	const hint = 'A call has the colour of its caller, and inner calls lie below it. Point for details; drag to zoom.' +
		(data.callsLeftOut ? ` The shortest ${counted(data.callsLeftOut, 'call')} are not drawn.` : '');

	return files.map(file => {
		const threads = data.threads.filter(thread => thread.file === file);
		const from = threads.reduce((first, thread) => Math.min(first, thread.from), Infinity);
		const charts = threads.map(thread => new CallChart(thread, from)).sort((a, b) => b.busy - a.busy);
		const length = charts.reduce((last, chart) => Math.max(last, chart.until), 0);
		const timeline = new Timeline(charts, {from, until: from + length},
			files.length > 1 ? `Calls in ${names[file]}` : 'Calls', hint);

		return search => timeline.show(search);
	});
}
