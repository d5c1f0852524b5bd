// SPDX-License-Identifier: GPL-2.0-or-later
// How numbers are spelled.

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

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
	return `${amount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {number} change
 * @param {string} unit
 */
function signed(change, unit = '') {
	return `${change > 0 ? '+' : ''}${amount(change, unit)}`;
}

/** @param {Sides} sides whose before is not 0 */
function percentChange({before, after}) {
	return `${after > before ? '+' : ''}${percent(after - before, before)}`;
}

/**
 * A timestamp with every digit that it has.
 * @param {number} ns
 */
function exactTime(ns) {
	return timeLabel(ns, 1).replace(/\.?0+ s$/, ' s');
}

/**
 * A timestamp as the trace prints it, with the digits that tell a step apart.
 * @param {number} ns
 * @param {number} step
 */
function timeLabel(ns, step) {
	return `${(ns / 1e9).toFixed(Math.max(0, Math.min(9, 9 - Math.floor(Math.log10(step)))))} s`;
}
