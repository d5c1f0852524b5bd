// SPDX-License-Identifier: GPL-2.0-or-later
// The ways to weigh a sample, which are the choices of the graph's menu.

/** @typedef {{after: number, before: number}} Sides before is 0 unless this is a diff */

/**
 * @typedef {object} Weight
 * @property {string} label which is also its name in the state
 * @property {string} unit
 * @property {number} metric
 * @property {(sample: number[]) => boolean} counts
 */

/**
 * @param {string} label
 * @param {string} unit
 * @param {number} kind
 * @param {number} metric
 * @returns {Weight}
 */
function newWeight(label, unit, kind, metric) {
	return {label, unit, metric, counts: sample => sample[KIND] === kind};
}

/** Different values, or values in different units, are never added up: each has a weight of its own. */
function sumWeights() {
	/** @type {Map<string, Weight>} */
	const weights = new Map();

	for (const {[SUMMED]: summed, [SUM_UNIT]: unitName} of data.samples.filter(sample => names[sample[SUMMED]])) {
		const unit = names[unitName];
		const label = `sum of ${names[summed]}${unit && `, in ${unit === 'B' ? 'bytes' : unit}`}`;

		weights.set(label,
			{label, unit, metric: SUM, counts: sample => sample[SUMMED] === summed && sample[SUM_UNIT] === unitName});
	}
	return [...weights.values()];
}

/** For each kind of sample, one that has the greatest value of each metric. */
function greatestSamples() {
	/** @type {number[][]} */
	const greatest = [];

	for (const sample of data.samples) {
		const most = greatest[sample[KIND]] || (greatest[sample[KIND]] = [...sample]);

		for (let field = RATE; field < sample.length; field++)
			most[field] = Math.max(most[field], sample[field]);
	}
	return greatest;
}

/** The weights that this report has. The first is the default, and is what the text of a diff compares. */
function usefulWeights() {
	const greatest = greatestSamples();
	/** @type {(weight: Weight, side: number) => boolean} */
	const has = ({counts, metric}, side) => greatest.some(sample => counts(sample) && sample[side + metric] > 0);
	/** @type {(...weights: Weight[]) => Weight[]} */
	const useful = (...weights) => weights.filter(weight => has(weight, 0) || (isDiff && has(weight, BEFORE)));

	const count = newWeight(data.countsHolds ? 'holds' : 'calls', '', OF_CALLS, CALLS);
	const rate = newWeight('calls a second', '/s', OF_CALLS, RATE);
	const time = useful(newWeight('time in calls', 'ns', OF_CALLS, TIME)), sums = sumWeights();
	const memory = useful(newWeight('live bytes', 'B', OF_MEMORY, BYTES),
		newWeight('live objects', '', OF_MEMORY, HOLDS));
	const live = useful(newWeight('live holds', '', OF_HOLDERS, HOLDS),
		newWeight('time held by live holds', 'ns', OF_HOLDERS, HELD),
		newWeight('time winning of live holds', 'ns', OF_HOLDERS, WINNING));
	const totals = useful(newWeight('time winning', 'ns', OF_TOTALS, WINNING),
		newWeight('time held', 'ns', OF_TOTALS, HELD), newWeight('holds', '', OF_TOTALS, HOLDS));
	const all = new Set([
		...data.bySum ? sums : [], ...data.byTime ? time : [],
		...useful(count), ...isDiff && has(rate, 0) && has(rate, BEFORE) ? [rate] : [], ...time, ...sums,
		...memory, ...data.histories.length && !data.byLive ? totals : [], ...live, ...totals,
	]);

	return all.size ? [...all] : [count];
}

const weights = usefulWeights();

/** Each sample's weight on each side, by its place in Data.samples. A negative sum weighs nothing. */
const weigh = memo(/** @param {Weight} weight */ ({counts, metric}) => {
	const after = new Float64Array(data.samples.length), before = new Float64Array(data.samples.length);

	data.samples.forEach((sample, i) => {
		if (!counts(sample))
			return;
		after[i] = Math.max(sample[metric], 0);
		before[i] = isDiff ? Math.max(sample[BEFORE + metric], 0) : 0;
	});
	return {after, before};
});

/**
 * The weight of some samples.
 * @param {number[]} samples places in Data.samples
 * @param {Weight} weight
 * @returns {Sides}
 */
function totalOf(samples, weight) {
	const {after, before} = weigh(weight), total = {after: 0, before: 0};

	for (const i of samples) {
		total.after += after[i];
		total.before += before[i];
	}
	return total;
}

/** @param {Sides} sides */
function widthOf({after, before}) {
	return after + before;
}

/**
 * @param {Sides} sides
 * @param {string} unit
 */
function bothSides({before, after}, unit) {
	return `${amount(before, unit)} before, ${amount(after, unit)} after`;
}

/**
 * @param {Sides} sides
 * @param {Weight} weight
 */
function comparison(sides, {label, unit}) {
	const {before, after} = sides;
	const change = before && after ? percentChange(sides) : before ? 'gone' : after ? 'new' : 'no change';

	return `${label}: ${bothSides(sides, unit)} (${change})`;
}

/**
 * Red for what grew and blue for what shrank, the stronger the more it did.
 * @param {HTMLElement} target
 * @param {Sides} sides
 */
function paintChange(target, sides) {
	const change = (sides.after - sides.before) / widthOf(sides) || 0;

	paint(target, change > 0 ? 25 : 255).classList.add('tinted');
	target.style.setProperty('--tint', `${100 * Math.sqrt(Math.abs(change))}%`);
	return target;
}
