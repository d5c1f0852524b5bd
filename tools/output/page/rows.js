// SPDX-License-Identifier: GPL-2.0-or-later
// The report's rows, and the samples that each is the sum of.

const callRows = data.report.callers || data.report.changes || [];
const holderRows = data.report.holders || [];
const totalRows = data.report.totals || [];

/** @type {Map<Row, number[]>} places in Data.samples */
const samplesByRow = new Map([...callRows, ...holderRows, ...totalRows].map(row => [row, []]));

/** @param {Row} row */
function samplesOf(row) {
	return samplesByRow.get(row) || [];
}

/** @type {Set<Row>} the rows that add up a value, even if their sum is 0 */
const summedRows = new Set(callRows.filter(row => row.label));

data.samples.forEach((sample, i) => {
	const kind = sample[KIND];
	const row = (kind === OF_CALLS ? callRows : kind === OF_TOTALS ? totalRows : holderRows)[sample[ROW]];

	samplesOf(row).push(i);
	if (names[sample[SUMMED]])
		summedRows.add(row);
});

/** @param {Row} row */
function isWait(row) {
	return 'holder' in row || 'holder_task' in row;
}

/** @param {Row} row one of holderRows */
function isMemory(row) {
	return samplesOf(row).some(i => data.samples[i][KIND] === OF_MEMORY);
}

/**
 * Adds up the totals of waits that have the same key, the longest first.
 * @param {(row: Row) => unknown} keyOf
 */
function waitingBy(keyOf) {
	/** @type {Map<string, Row[]>} */
	const groups = new Map();

	for (const row of totalRows.filter(isWait)) {
		const key = JSON.stringify(keyOf(row)), group = groups.get(key) || [];

		groups.set(key, group);
		group.push(row);
	}
	return [...groups.values()].map(group => {
		const longest = group.reduce((most, row) => Math.max(most, Number(row.longest_ns)), 0);
		const sum = {...group[0], holds: sumOf(group, 'holds'), held_ns: sumOf(group, 'held_ns'), longest_ns: longest};

		samplesByRow.set(sum, group.flatMap(samplesOf));
		return sum;
	}).sort((a, b) => b.held_ns - a.held_ns);
}

/**
 * @param {Row[]} rows
 * @param {string} key
 */
function sumOf(rows, key) {
	return rows.reduce((total, row) => total + Number(row[key]), 0);
}
