// SPDX-License-Identifier: GPL-2.0-or-later
// The tree of a flame graph. A node's children are found only when it is drawn,
// so the work follows what is on the screen and not the number of stacks.

/** The metrics, in the order of a sample's numbers. */
const METRICS = [
	{label: 'calls a second', unit: '/s'},
	{label: 'calls', unit: ''},
	{label: 'sum of values', unit: ''},
	{label: 'holds', unit: ''},
	{label: 'time held', unit: 'ns'},
	{label: 'time winning', unit: 'ns'},
	{label: 'live bytes', unit: 'B'},
	{label: 'time in calls', unit: 'ns'},
];
const [RATE, CALLS, SUM, HOLDS, HELD, WINNING, BYTES, TIME] = METRICS.keys();

const isDiff = Boolean(data.report.changes);
const FIRST_FRAME = METRICS.length * (isDiff ? 2 : 1);

/**
 * @typedef {object} Shape how samples become a tree
 * @property {number} metric
 * @property {boolean} inverted
 * @property {boolean} bySite
 */

/**
 * @typedef {object} StackNode
 * @property {Name} name -1 for the root, and for a group of nodes too narrow to draw
 * @property {number} depth the frames that lead to its children
 * @property {StackNode | null} parent
 * @property {number[][]} samples
 * @property {number} after
 * @property {number} before
 * @property {StackNode[]} [children]
 */

/** @param {StackNode} node */
function weightOf(node) {
	return node.after + node.before;
}

/**
 * @param {Name} name
 * @param {StackNode | null} parent
 * @returns {StackNode}
 */
function newNode(name, parent) {
	const depth = parent ? parent.depth + Number(name >= 0) : 0;

	return {name, depth, parent, samples: [], after: 0, before: 0};
}

/**
 * A negative sum has no width.
 * @param {StackNode} node
 * @param {number[]} sample
 * @param {number} metric
 */
function addSample(node, sample, metric) {
	const after = Math.max(sample[metric], 0);
	const before = isDiff ? Math.max(sample[METRICS.length + metric], 0) : 0;

	if (after + before) {
		node.samples.push(sample);
		node.after += after;
		node.before += before;
	}
}

/** @param {number} metric */
function rootOf(metric) {
	const root = newNode(-1, null);

	for (const sample of data.samples)
		addSample(root, sample, metric);
	return root;
}

/**
 * The widest first.
 * @param {StackNode} node
 * @param {Shape} shape
 */
function childrenOf(node, shape) {
	if (node.children)
		return node.children;

	/** @type {Map<Name, StackNode>} */
	const children = new Map();

	for (const sample of node.samples) {
		if (FIRST_FRAME + node.depth >= sample.length)
			continue;

		const site = sample[shape.inverted ? sample.length - 1 - node.depth : FIRST_FRAME + node.depth];
		const name = shape.bySite ? site : functionOf[site];
		let child = children.get(name);

		if (!child) {
			child = newNode(name, node);
			children.set(name, child);
		}
		addSample(child, sample, shape.metric);
	}
	node.children = [...children.values()].sort((a, b) => weightOf(b) - weightOf(a) || a.name - b.name);
	return node.children;
}

/**
 * A node's children. Those that weigh less than `least` are merged into groups that weigh about `most`.
 * @param {StackNode} node
 * @param {Shape} shape
 * @param {number} least
 * @param {number} most
 */
function drawnChildren(node, shape, least, most) {
	/** @type {StackNode[]} */
	const drawn = [];
	/** @type {StackNode[]} */
	let members = [];

	for (const child of childrenOf(node, shape)) {
		if (weightOf(child) >= least) {
			drawn.push(child);
			continue;
		}
		if (!members.length || weightOf(drawn[drawn.length - 1]) >= most) {
			members = [];
			drawn.push({...newNode(-1, node), children: members});
		}
		members.push(child);
		drawn[drawn.length - 1].after += child.after;
		drawn[drawn.length - 1].before += child.before;
	}
	return drawn;
}

/**
 * The weight of the stacks that have a frame that was found. Each counts once.
 * @param {StackNode} root
 * @param {number} metric
 * @param {boolean[]} found by name
 */
function foundWeight(root, metric, found) {
	const all = newNode(-1, null);

	for (const sample of root.samples) {
		let at = FIRST_FRAME;

		while (at < sample.length && !found[sample[at]])
			at++;
		if (at < sample.length)
			addSample(all, sample, metric);
	}
	return weightOf(all);
}
