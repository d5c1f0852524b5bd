// SPDX-License-Identifier: GPL-2.0-or-later
// One thread's calls on a canvas: a bar for each, with the calls that it made below it.

const CALL_HEIGHT = 16;
const MOST_CALL_ROWS = 24;

/** @param {Call} call */
function callerOf([, , , , target, caller]) {
	return partyNamed(caller, target, name => `${names[target]} from ${name}`);
}

class CallChart {
	/**
	 * @param {Thread} thread
	 * @param {number} origin the timeline's, in the trace's own time
	 */
	constructor(thread, origin) {
		const shift = thread.from - origin;

		this.origin = origin;
		/** @type {Call[]} */
		this.calls = thread.calls.map(([since, until, ...rest]) => [since + shift, until + shift, ...rest]);
		this.canvas = element('canvas', '');
		this.parties = [...new Set(this.calls.map(callerOf))];
		this.until = this.calls.reduce((last, call) => Math.max(last, call[1]), 0);
		this.rows = Math.min(MOST_CALL_ROWS, this.calls.reduce((most, call) => Math.max(most, call[2] + 1), 1));
		this.busy = this.calls.reduce((total, [, , depth, duration]) => total + (depth ? 0 : duration), 0);
		this.title = names[thread.thread];
		this.subtitle = `${counted(this.calls.length, 'call')}, ${amount(this.busy, 'ns')}`;
		this.keywords = [this.title];
	}

	/**
	 * @param {Span} span
	 * @param {Search} search
	 */
	draw(span, search) {
		const {pen, x} = penFor(this.canvas, this.rows * CALL_HEIGHT, span);
		const tone = themed('--tone'), nobody = themed('--nobody'), ink = themed('--ink');
		const found = new Set(search ? this.parties.filter(party => search(party.label)) : this.parties);
		const drawnTo = new Array(this.rows).fill(-Infinity);

		for (const call of this.calls) {
			const [since, until, depth, duration, target] = call, party = callerOf(call);
			const left = Math.round(x(since)), width = Math.max(1, Math.round(x(until)) - left);

			// Many calls may share a pixel, and one of them is enough.
			if (until < span.from || since > span.until || depth >= this.rows || left + width <= drawnTo[depth])
				continue;
			if (found.has(party))
				drawnTo[depth] = left + width;
			pen.globalAlpha = found.has(party) ? 1 : 0.25;
			pen.fillStyle = party.hue === null ? nobody : `oklch(${tone} ${party.hue})`;
			pen.fillRect(left, depth * CALL_HEIGHT, Math.max(1, width - 1), CALL_HEIGHT - 1);

			const time = width > 30 && amount(duration, 'ns');
			const choices = time ? [`${names[target]} ${time}`, time] : [];
			const text = choices.find(choice => pen.measureText(choice).width <= width - 6);

			pen.fillStyle = ink;
			if (text)
				pen.fillText(text, left + 4, depth * CALL_HEIGHT + 11);
		}
	}

	/**
	 * The calls that are under way, or so near that they share the pixel.
	 * @param {number} time
	 * @param {number} pixel its length in time
	 */
	describe(time, pixel) {
		const calls = this.calls.filter(([since, until]) => since <= time + pixel && time - pixel <= until);
		const lines = calls.slice(0, MOST_IN_TIP).map(call => {
			const [, , depth, duration, target, caller, notes] = call;

			return element('div', '', swatch(callerOf(call)), `${'  '.repeat(Math.min(depth, MOST_IN_TIP))}` +
				`${names[target]}  ${amount(duration, 'ns')}  from ${names[caller]}  ${names[notes]}`.trimEnd());
		});

		if (calls.length > lines.length)
			lines.push(element('div', '', `and ${calls.length - lines.length} more`));
		return [element('div', '', `${this.title} at ${timeLabel(this.origin + time, pixel)}`), ...lines];
	}
}
