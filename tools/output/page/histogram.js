// SPDX-License-Identifier: GPL-2.0-or-later
// The columns of small histograms: of the durations of calls, and of the ages of memory.

/** @typedef {{from_ns: number, count: number}} Bucket the times from a power of two to below the next */

/**
 * Every row has the same buckets, so that rows can be compared.
 * @param {string} key
 * @param {string} title
 * @param {Map<Row, Bucket[]>} histograms
 * @param {(row: Row) => number} sizeOf how many calls or objects a row has
 * @returns {Column}
 */
function histogramColumn(key, title, histograms, sizeOf) {
	const used = [...new Set([...histograms.values()].flat().map(bucket => bucket.from_ns))];
	/** @type {number[]} */
	const all = [];

	for (let from = Math.min(...used); from <= Math.max(...used); from = 2 * from || 1)
		all.push(from);

	/** @type {(row: Row) => Bucket[]} */
	const bucketsOf = row => (histograms.get(row) || []).sort((a, b) => a.from_ns - b.from_ns);

	return {
		key,
		title,
		has: row => histograms.has(row),
		show: row => histograms.has(row) ? histogramOf(title, all, bucketsOf(row), sizeOf(row)) : '',
		order: row => bucketsOf(row).reduce((_, last) => last.from_ns, -1),
		className: '',
	};
}

/**
 * @param {string} title
 * @param {number[]} all the least time of each bar
 * @param {Bucket[]} buckets
 * @param {number} size
 */
function histogramOf(title, all, buckets, size) {
	const most = Math.max(...buckets.map(({count}) => count));
	const known = buckets.reduce((total, {count}) => total + count, 0);
	const lines = [
		line(known < size ? `${title}, known for ${amount(known)} of ${amount(size)}` : title),
		...buckets.map(({from_ns: from, count}) =>
			line(`${amount(from, 'ns')} to ${amount(2 * from || 1, 'ns')}: ${amount(count)}`)),
	];
	const histogram = element('span', 'histogram', ...all.map(from => {
		const bucket = buckets.find(({from_ns: least}) => least === from), bar = element('i', '');

		bar.style.height = bucket ? `max(2px, ${100 * bucket.count / most}%)` : '0';
		return bar;
	}));

	histogram.tabIndex = 0;
	histogram.setAttribute('role', 'img');
	histogram.setAttribute('aria-label', sentenceOf(lines));
	histogram.addEventListener('mousemove', event => showTip(event, lines));
	offerTip(histogram, () => showTipAt(histogram, 0, lines));
	return histogram;
}

function durationsColumn() {
	const histograms = new Map(callRows.filter(row => row.durations)
		.map(row => [row, /** @type {Bucket[]} */ (row.durations)]));

	return histogramColumn('durations', 'Durations', histograms, row => Number(row.count));
}

function agesColumn() {
	/** @type {Map<Row, Bucket[]>} */
	const histograms = new Map();

	for (const [number, from, count] of data.ages)
		histograms.set(holderRows[number], [...histograms.get(holderRows[number]) || [], {from_ns: from, count}]);
	return histogramColumn('ages', 'Ages', histograms, row => Number(row.holds));
}
