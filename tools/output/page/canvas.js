// SPDX-License-Identifier: GPL-2.0-or-later
// What the tracks of a timeline share: their colours, their canvases and their axis.

const AXIS_HEIGHT = 20;
const PARTY_HUES = [250, 45, 150, 310, 95, 195, 5, 280, 125, 70];

/** How strongly what does not match a search is drawn. */
const DIMMED = 0.2;

/** @typedef {{label: string, hue: number | null}} Party a function, as called by one task */

/** @typedef {{from: number, until: number}} Span */

/** @type {Map<number, Party>} */
const parties = new Map();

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
			hue: isUnknown(caller) ? null : PARTY_HUES[parties.size % PARTY_HUES.length],
		};
		parties.set(key, party);
	}
	return party;
}

/** @param {Party} party */
function swatch(party) {
	return paint(element('span', 'swatch'), party.hue);
}

/** @param {string} name */
function themed(name) {
	return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/**
 * Gives each party's colour in one of the theme's tones.
 * @param {string} toneName
 * @param {string} greyName for a party that is not known
 * @returns {(party: Party) => string}
 */
function palette(toneName, greyName) {
	const tone = themed(toneName), grey = themed(greyName);

	return ({hue}) => hue === null ? grey : `oklch(${tone} ${hue})`;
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
