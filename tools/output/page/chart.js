// SPDX-License-Identifier: GPL-2.0-or-later
// One object's history on a canvas: its effective value, coloured by who decided
// it, and below that a lane for each party, which is thin while it is losing.

const PLOT_HEIGHT = 48;
const LANE_HEIGHT = 8;
const WINNING_HEIGHT = 6;
const LOSING_HEIGHT = 2;
const MOST_LANES = 8;

/** @param {number} lane from 0 */
function laneMiddle(lane) {
	return PLOT_HEIGHT + 2 + (lane + 0.5) * LANE_HEIGHT;
}

/** @param {Period} period */
function partyOf([, , , , task, caller]) {
	return partyNamed(caller, task, name => names[task] ? `${name} (${names[task]})` : name);
}

/**
 * @param {Period} period
 * @param {Search | null} search
 */
function holdMatches([, , , , , caller, , trail], search) {
	return !search || search.finds(caller, trail);
}

/** @param {Period} hold */
function lengthLabel([since, until, , , , , , , beganEarlier, goesOn]) {
	return `for ${amount(until - since, 'ns')}${beganEarlier ? ', began earlier' : ''}${goesOn ? ', still held' : ''}`;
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
		this.key = `${names[history.watch]} ${this.title}`;
		this.counted = history.holds.filter(([, , , , , , , , , , isCountedEarlier]) => !isCountedEarlier);
		this.size = this.counted.length;
	}

	/** The times at which something changes, in no order. */
	moments() {
		const {steps, holds} = this.history;

		return [...steps.map(([time]) => time), ...holds.flatMap(([since, until]) => [since, until])];
	}

	/** @param {Search} search */
	countMatches(search) {
		return this.counted.filter(hold => holdMatches(hold, search)).length;
	}

	/**
	 * A chart of memory has no list of holds, so it matches if a sample of its kind does.
	 * @param {Search} search
	 */
	isFound(search) {
		const {holds, watch, object} = this.history;

		return holds.some(hold => holdMatches(hold, search)) ||
			Boolean(search.ofNames([watch, object], 0)) || (!holds.length && matchedTrailNames(search).has(object));
	}

	/**
	 * @param {number} time
	 * @param {number} slack how near counts, so that the briefest hold can be pointed at
	 * @param {string} when @time in words
	 */
	describe(time, slack, when) {
		const {unit, limit} = this.history, effective = this.effectiveAt(time);

		return [
			line(`${this.title} at ${when}: ${effective === undefined ? 'no event yet' : valueLabel(effective, unit)}`),
			...firstLines(this.holdsAt(time, slack), ({hold, wins}) => {
				const [, , value, pid, task, caller, notes] = hold;

				return line(swatch(partyOf(hold)), [limit ? wins ? 'wins' : 'loses' : '', valueLabel(value, unit),
					names[caller], `${names[task]}${pid < 0 ? '' : ` (${pid})`}`, lengthLabel(hold), names[notes]]
					.filter(Boolean).join('  '));
			}),
		];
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
	 * @param {Search | null} search
	 */
	draw(span, search) {
		const {history, lanes} = this;
		const {pen, x} = penFor(this.canvas, PLOT_HEIGHT + lanes.length * LANE_HEIGHT + 3, span);
		const ofArea = palette('--tone', '--nobody'), ofLane = palette('--lane', '--faint');
		const curve = this.curve(x), area = new Path2D(curve);

		/** @type {(periods: Period[], laneHeight?: number) => void} without a height, it fills the plot */
		const fill = (periods, laneHeight) => {
			for (const period of periods) {
				const party = partyOf(period), lane = lanes.indexOf(party);
				const left = Math.round(x(period[0])), width = Math.max(1, Math.round(x(period[1])) - left);

				if (period[1] < span.from || period[0] > span.until || (laneHeight && lane < 0))
					continue;
				pen.globalAlpha = holdMatches(period, search) ? 1 : DIMMED;
				pen.fillStyle = (laneHeight ? ofLane : ofArea)(party);
				if (laneHeight)
					pen.fillRect(left, laneMiddle(lane) - laneHeight / 2, width, laneHeight);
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
		fill(this.deciders);
		pen.restore();
		fill(history.holds, history.limit ? LOSING_HEIGHT : WINNING_HEIGHT);
		fill(history.reigns, WINNING_HEIGHT);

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
	 * @param {number} slack
	 */
	holdsAt(time, slack) {
		const {holds, reigns, length} = this.history;
		/** @type {(period: Period) => boolean} */
		const covers = ([since, until]) => since <= time && time < Math.max(until, since + slack);
		/** @type {(reign: Period, hold: Period) => boolean} they agree from the value to the trail */
		const isOf = (reign, hold) => reign.slice(2, 8).every((part, i) => part === hold[i + 2]);
		const isEnd = time >= length;
		const reigning = reigns.filter(reign => covers(reign) || (isEnd && reign[1] >= length));

		return holds.filter(hold => covers(hold) || (isEnd && hold[9]))
			.map(hold => ({hold, wins: reigning.some(reign => isOf(reign, hold))}))
			.sort((a, b) => Number(b.wins) - Number(a.wins));
	}
}
