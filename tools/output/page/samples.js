// SPDX-License-Identifier: GPL-2.0-or-later
// The samples, each of which is a stack with its counts, and the unpacking of their stacks.

/** The fields of a sample: see Data.samples. */
const [KIND, ROW, TRAIL, SUMMED, SUM_UNIT, DEPTH, RATE, CALLS, SUM, HOLDS, HELD, WINNING, BYTES, TIME] =
	Array(14).keys();

/** In a diff, add this to a metric's field to get its value before. */
const BEFORE = TIME - RATE + 1;

const [OF_CALLS, OF_HOLDERS, OF_MEMORY, OF_TOTALS] = Array(4).keys();

/** The frames of sample i, outermost first, are allFrames from stackStart[i] up to stackStart[i + 1]. */
const allFrames = new Int32Array(data.stacks.length), stackStart = new Int32Array(data.samples.length + 1);

/** Undoes html_stacks.c. */
function unpackStacks() {
	const {edges, stacks} = data, capitalA = 65, smallA = 97, base = 26;
	/** @type {Name[][]} each name's callees, at the name plus 1 */
	const callees = Array.from({length: names.length + 1}, () => []);
	let next = 0;

	for (let i = 0; i < edges.length; i += 2)
		callees[edges[i] + 1].push(edges[i + 1]);

	data.samples.forEach((sample, i) => {
		const end = stackStart[i + 1] = stackStart[i] + sample[DEPTH];

		for (let at = stackStart[i], name = -1; at < end; at++) {
			let place = 0, letter = stacks.charCodeAt(next++);

			for (; letter < smallA; letter = stacks.charCodeAt(next++))
				place = (place + letter - capitalA) * base;
			name = allFrames[at] = callees[name + 1][place + letter - smallA];
		}
	});
}

unpackStacks();
