// SPDX-License-Identifier: GPL-2.0-or-later
// One thread's calls on a canvas: a bar for each, with the calls that it made below it.

const CALL_HEIGHT = 16;
const MOST_CALL_ROWS = 24;

/** @param {Call} call */
function callerOf([, , , , target, caller]) {
	return partyNamed(caller, target, name => `${names[target]} from ${name}`);
}

/**
 * @param {Call} call
 * @param {Search | null} search
 */
function callMatches([, , , , , caller, , trail], search) {
	return !search || search.finds(caller, trail);
}

/**
 * A call that returned after --from may have begun before it, and so before the timeline.
 * @param {Call} call
 */
function timeInRange([since, until, , duration]) {
	return since < 0 ? Math.min(until, duration) : duration;
}

class CallChart {
	/**
	 * @param {Thread} thread
	 * @param {number} origin the timeline's, in the trace's own time
	 */
	constructor(thread, origin) {
		const shift = thread.from - origin;

		/** @type {Call[]} */
		this.calls = thread.calls.map(([since, until, ...rest]) => [since + shift, until + shift, ...rest]);
		this.canvas = element('canvas', '');
		this.parties = [...new Set(this.calls.map(callerOf))];
		this.until = this.calls.reduce((last, call) => Math.max(last, call[1]), 0);
		this.rows = Math.min(MOST_CALL_ROWS, this.calls.reduce((most, call) => Math.max(most, call[2] + 1), 1));
		this.busy = this.calls.reduce((total, call) => total + (call[2] ? 0 : timeInRange(call)), 0);
		this.key = this.title = names[thread.thread];
		this.size = this.calls.length;
		this.subtitle = `${counted(this.size, 'call')}, ${amount(this.busy, 'ns')}`;
	}

	/** The times at which a call begins, and the last return. */
	moments() {
		return [...this.calls.map(([since]) => Math.max(since, 0)), this.until];
	}

	/** @param {Search} search */
	countMatches(search) {
		return this.calls.filter(call => callMatches(call, search)).length;
	}

	/** @param {Search} search */
	isFound(search) {
		return this.calls.some(call => callMatches(call, search));
	}

	/**
	 * @param {Span} span
	 * @param {Search | null} search
	 */
	draw(span, search) {
		const {pen, x} = penFor(this.canvas, this.rows * CALL_HEIGHT, span);
		const colourOf = palette('--tone', '--nobody'), ink = themed('--ink');
		const drawnTo = new Array(this.rows);
		// What matches comes last, so that it shows in a pixel that it shares.
		const passes = search ? [false, true] : [true];

		for (const matching of passes) {
			pen.globalAlpha = matching ? 1 : DIMMED;
			drawnTo.fill(-Infinity);
			for (const call of this.calls.filter(one => callMatches(one, search) === matching)) {
				const [since, until, depth, duration, target] = call;
				const left = Math.round(x(since)), width = Math.max(1, Math.round(x(until)) - left);

				// Many calls may share a pixel, and one of them is enough.
				if (until < span.from || since > span.until || depth >= this.rows || left + width <= drawnTo[depth])
					continue;
				drawnTo[depth] = left + width;
				pen.fillStyle = colourOf(callerOf(call));
				pen.fillRect(left, depth * CALL_HEIGHT, Math.max(1, width - 1), CALL_HEIGHT - 1);

				const time = width > 30 && amount(duration, 'ns');
				const choices = time ? [`${names[target]} ${time}`, time] : [];
				const text = choices.find(choice => pen.measureText(choice).width <= width - 6);

				pen.fillStyle = ink;
				if (text)
					pen.fillText(text, left + 4, depth * CALL_HEIGHT + 11);
			}
		}
	}

	/**
	 * The calls that are under way.
	 * @param {number} time
	 * @param {number} slack how near counts, so that the briefest call can be pointed at
	 * @param {string} when @time in words
	 */
	describe(time, slack, when) {
		const calls = this.calls.filter(([since, until]) => since < time + slack && time - slack < until);

		return [line(`${this.title} at ${when}`), ...firstLines(calls, call => {
			const [since, , depth, duration, target, caller, notes] = call;
			const cut = since < 0 ? ` (${amount(timeInRange(call), 'ns')} in the range)` : '';

			return line(swatch(callerOf(call)), `${'  '.repeat(Math.min(depth, MOST_IN_TIP))}` +
				`${names[target]}  ${amount(duration, 'ns')}${cut}  from ${names[caller]}  ${names[notes]}`.trimEnd());
		})];
	}
}
