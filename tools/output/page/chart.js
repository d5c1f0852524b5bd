// SPDX-License-Identifier: GPL-2.0-or-later
// One object's history on a canvas: its effective value, coloured by who decided
// it, and below that a lane for each party, which is faint while it is losing.

const PLOT_HEIGHT = 48;
const LANE_HEIGHT = 6;
const MOST_LANES = 8;
const AXIS_HEIGHT = 20;
const PARTY_HUES = [250, 45, 150, 310, 95, 195, 5, 280, 125, 70];

/** @typedef {{label: string, hue: number | null}} Party a function, as called by one task */

/** @typedef {{from: number, until: number}} Span */

/** @type {Map<number, Party>} */
const parties = new Map();

/** @param {Period} period */
function partyOf([, , , , task, caller]) {
	return partyNamed(caller, task, name => names[task] ? `${name} (${names[task]})` : name);
}

/**
 * @param {Name} caller
 * @param {Name} task or, for a call, the function that was called
 * @param {(name: string) => string} labelOf
 */
function partyNamed(caller, task, labelOf) {
	const key = task * names.length + functionOf[caller];
	let party = parties.get(key);

	if (!party) {
		const name = names[functionOf[caller]];

		party = {
			label: labelOf(name),
			hue: name === '?' ? null : PARTY_HUES[parties.size % PARTY_HUES.length],
		};
		parties.set(key, party);
	}
	return party;
}

/**
 * The periods that colour the value: a limit's winners, or a count's holders. Where they
 * overlap, the later one is clipped, so that the oldest shows.
 * @param {ObjectHistory} history
 */
function decidersOf(history) {
	/** @type {Period[]} */
	const deciders = [];
	let covered = -Infinity;

	for (const [since, until, ...rest] of history.limit ? history.reigns : history.holds) {
		if (until > covered && rest[0] >= 0) {
			deciders.push([Math.max(since, covered), until, ...rest]);
			covered = until;
		}
	}
	return deciders;
}

/** @param {string} name */
function themed(name) {
	return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/**
 * Sizes the canvas for this screen, and clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} height
 * @param {Span} span
 */
function penFor(canvas, height, span) {
	const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

	canvas.style.height = `${height}px`;

	const width = canvas.clientWidth;
	/** @type {(time: number) => number} */
	const x = time => Math.max(-1, Math.min(width + 1, (time - span.from) / (span.until - span.from) * width));

	canvas.width = width * devicePixelRatio;
	canvas.height = height * devicePixelRatio;
	pen.scale(devicePixelRatio, devicePixelRatio);
	pen.font = `11px ${themed('--mono')}`;
	return {pen, width, x};
}

/**
 * A timestamp as the trace prints it, with the digits that tell a step apart.
 * @param {number} ns
 * @param {number} step
 */
function timeLabel(ns, step) {
	return `${(ns / 1e9).toFixed(Math.max(0, Math.min(9, 9 - Math.floor(Math.log10(step)))))} s`;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} origin
 * @param {Span} span
 */
function drawAxis(canvas, origin, span) {
	const {pen, width, x} = penFor(canvas, AXIS_HEIGHT, span);
	const rough = Math.max(1, (span.until - span.from) * 110 / width);
	const power = 10 ** Math.floor(Math.log10(rough));
	const step = power * ([1, 2, 5].find(factor => factor * power >= rough) || 10);
	const first = Math.ceil((origin + span.from) / step) * step;

	pen.fillStyle = themed('--faint');
	for (let i = 0; i * step <= span.until - span.from; i++) {
		const left = Math.round(x(first + i * step - origin));

		pen.fillRect(left, 4, 1, AXIS_HEIGHT);
		pen.fillText(timeLabel(first + i * step, step), left + 4, 14);
	}
}

class Chart {
	/** @param {ObjectHistory} history */
	constructor(history) {
		this.history = history;
		this.canvas = element('canvas', '');
		this.deciders = decidersOf(history);
		this.parties = [...new Set(history.holds.filter(hold => !asksNothing(hold[2], history.unit)).map(partyOf))];
		this.lanes = this.parties.length > 1 || !history.limit ? this.parties.slice(0, MOST_LANES) : [];
		this.most = history.steps.reduce((most, [, value]) =>
			asksNothing(value, history.unit) ? most : Math.max(most, value), 0) || 1;
		this.title = names[history.object];
		this.subtitle = `${names[history.watch]}, 0 to ${amount(this.most, history.unit)}`;
		this.keywords = [names[history.watch], this.title];
	}

	/**
	 * @param {number} time
	 * @param {number} pixel its length in time
	 */
	describe(time, pixel) {
		return describeMoment(this, time, pixel);
	}

	/**
	 * No limit is the top of a maximum, and the bottom of a minimum.
	 * @param {number} value
	 */
	y(value) {
		if (asksNothing(value, this.history.unit))
			return names[this.history.object].endsWith('/min') ? PLOT_HEIGHT - 1 : 1;
		return PLOT_HEIGHT - 1 - Math.max(value, 0) / this.most * (PLOT_HEIGHT - 8);
	}

	/**
	 * Steps within one pixel become one stroke, from their least to their greatest.
	 * @param {(time: number) => number} x
	 */
	curve(x) {
		const {steps, length} = this.history;
		const path = new Path2D();

		for (let i = 0; i < steps.length;) {
			const left = Math.round(x(steps[i][0]));
			let top = PLOT_HEIGHT, bottom = 0, y = 0;

			for (; i < steps.length && Math.round(x(steps[i][0])) === left; i++) {
				y = this.y(steps[i][1]);
				top = Math.min(top, y);
				bottom = Math.max(bottom, y);
			}
			for (const height of [top, bottom, y])
				path.lineTo(left, height);
			path.lineTo(Math.round(x(i < steps.length ? steps[i][0] : length)), y);
		}
		return path;
	}

	/**
	 * @param {Span} span
	 * @param {Search} search
	 */
	draw(span, search) {
		const {history, lanes} = this;
		const {pen, x} = penFor(this.canvas, PLOT_HEIGHT + lanes.length * LANE_HEIGHT + 1, span);
		const tone = themed('--tone'), nobody = themed('--nobody');
		const curve = this.curve(x), area = new Path2D(curve);
		const found = new Set(search ? this.parties.filter(party => search(party.label)) : this.parties);

		/** @type {(periods: Period[], inLane: boolean, alpha: number) => void} */
		const fill = (periods, inLane, alpha) => {
			for (const period of periods) {
				const party = partyOf(period), lane = lanes.indexOf(party);
				const left = Math.round(x(period[0])), width = Math.max(1, Math.round(x(period[1])) - left);

				if (period[1] < span.from || period[0] > span.until || (inLane && lane < 0))
					continue;
				pen.globalAlpha = found.has(party) ? alpha : alpha / 4;
				pen.fillStyle = party.hue === null ? nobody : `oklch(${tone} ${party.hue})`;
				if (inLane)
					pen.fillRect(left, PLOT_HEIGHT + 3 + lane * LANE_HEIGHT, width, LANE_HEIGHT - 2);
				else
					pen.fillRect(left, 0, width, PLOT_HEIGHT);
			}
			pen.globalAlpha = 1;
		};

		area.lineTo(x(history.length), PLOT_HEIGHT);
		area.lineTo(x(history.steps[0][0]), PLOT_HEIGHT);
		pen.save();
		pen.fillStyle = themed('--page');
		pen.fill(area);
		pen.clip(area);
		fill(this.deciders, false, 1);
		pen.restore();
		fill(history.holds, true, history.limit ? 0.3 : 1);
		fill(history.reigns, true, 1);

		pen.strokeStyle = pen.fillStyle = themed('--ink');
		pen.stroke(curve);
		this.label(pen, x);
	}

	/**
	 * Each stretch gets the longest of its labels that fits: inside it, or above it if it is low.
	 * @param {CanvasRenderingContext2D} pen
	 * @param {(time: number) => number} x
	 */
	label(pen, x) {
		for (const period of this.deciders) {
			const left = x(period[0]) + 4, room = x(period[1]) - left - 2;

			if (room < 30)
				continue;

			const who = names[period[4]] || names[functionOf[period[5]]], party = partyOf(period).label;
			const value = valueLabel(period[2], this.history.unit), top = this.y(period[2]);
			const choices = this.history.limit ? [`${value} ${party}`, `${value} ${who}`, value] : [party, who];
			const text = choices.find(choice => pen.measureText(choice).width <= room);

			if (text)
				pen.fillText(text, left, this.history.limit && top > PLOT_HEIGHT - 15 ? top - 4 : PLOT_HEIGHT - 4);
		}
	}

	/**
	 * Undefined before the object's first event.
	 * @param {number} time
	 */
	effectiveAt(time) {
		const {steps} = this.history;
		const next = steps.findIndex(step => step[0] > time);
		const step = steps[(next < 0 ? steps.length : next) - 1];

		return step ? step[1] : undefined;
	}

	/**
	 * The live holds, the winners first.
	 * @param {number} time
	 * @param {number} slack how near counts, so that the briefest hold can be pointed at
	 */
	holdsAt(time, slack) {
		/** @type {(period: Period) => boolean} */
		const live = ([since, until]) => since <= time && time < Math.max(until, since + slack);
		const reigns = this.history.reigns.filter(live);

		return this.history.holds.filter(live)
			.map(hold => ({hold, wins: reigns.some(reign => reign.every((part, i) => i < 2 || part === hold[i]))}))
			.sort((a, b) => Number(b.wins) - Number(a.wins));
	}
}
