// SPDX-License-Identifier: GPL-2.0-or-later
// What the parts of the page share. Names reach the document only as text nodes.

/** @param {string} id */
function byId(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Data} */
const data = JSON.parse(byId('data').textContent || '');

/**
 * Spells out controls, and characters that reorder text.
 * @param {string} text
 */
function visible(text) {
	return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
		c => encodeURIComponent(c).toLowerCase().replace(/%/g, '\\x'));
}

const names = data.names.map(name => visible(name[0]));
const functionOf = data.names.map(name => name[1]);
const ofCause = data.names.map(name => Boolean(name[2]));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
	const made = document.createElement(tag);

	if (className)
		made.className = className;
	made.append(...children);
	return made;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} action
 */
function button(className, text, action) {
	const made = element('button', className, text);

	made.addEventListener('click', action);
	return made;
}

/**
 * @param {HTMLElement} target
 * @param {number | null} hue null for grey
 */
function paint(target, hue) {
	if (hue !== null) {
		target.classList.add('paint');
		target.style.setProperty('--hue', String(hue));
	}
	return target;
}

/**
 * @param {MouseEvent} event
 * @param {HTMLElement[]} lines
 */
function showTip(event, lines) {
	const tip = byId('tip');

	tip.replaceChildren(...lines);
	tip.hidden = false;
	tip.style.left = '0';

	const {width, height} = tip.getBoundingClientRect();
	const below = event.clientY + 18;

	tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, document.body.clientWidth - width - 4))}px`;
	tip.style.top = `${below + height < innerHeight ? below : Math.max(0, event.clientY - height - 10)}px`;
}

function hideTip() {
	byId('tip').hidden = true;
}

const numberFormat = new Intl.NumberFormat('en-US', {maximumFractionDigits: 2});

/**
 * @param {number} value
 * @param {[number, string][]} scales the greatest first
 */
function scaled(value, scales) {
	const [size, name] = scales.find(scale => Math.abs(value) >= scale[0]) || scales[scales.length - 1];

	return `${numberFormat.format(Number((value / size).toPrecision(3)))} ${name}`;
}

/**
 * @param {number} value
 * @param {string} unit
 */
function amount(value, unit = '') {
	if (unit === 'ns')
		return value ? scaled(value, [[1e9, 's'], [1e6, 'ms'], [1e3, 'us'], [1, 'ns']]) : '0';
	if (unit === 'B')
		return scaled(value, [[2 ** 30, 'GiB'], [2 ** 20, 'MiB'], [2 ** 10, 'KiB'], [1, 'B']]);
	if (unit === 'kHz')
		return `${value / 1000} MHz`;
	return `${numberFormat.format(value)}${unit && ' '}${unit}`;
}

/**
 * @param {number} value
 * @param {string} unit
 */
function asksNothing(value, unit) {
	return (unit === 'kHz' || unit === 'us') && (value === -1 || value === 2 ** 31 - 1);
}

/**
 * A hold's value, or an object's.
 * @param {number} value
 * @param {string} unit
 */
function valueLabel(value, unit) {
	return asksNothing(value, unit) ? 'no limit' : amount(value, unit);
}

/**
 * @param {number} part
 * @param {number} whole
 */
function percent(part, whole) {
	return `${(whole ? 100 * part / whole : 0).toFixed(1)}%`;
}

/** @typedef {((text: string) => boolean) | null} Search null while nothing is sought */

/** @typedef {(search: Search) => void} Part draws one part of the page afresh */
