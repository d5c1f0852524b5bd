// SPDX-License-Identifier: GPL-2.0-or-later
// The tree of a flame graph. A node's children are found only when it is drawn,
// so the work follows what is on the screen and not the number of stacks.

const ROOT_LABEL = 'all';

/**
 * @typedef {object} StackNode
 * @property {Name} name -1 for the root, and for a group of nodes too narrow to draw
 * @property {number} depth the frames that lead to its children
 * @property {StackNode | null} parent
 * @property {number[]} samples places in Data.samples
 * @property {number} after
 * @property {number} before
 * @property {StackNode[] | null} children null until they are first needed
 */

/**
 * @param {Name} name
 * @param {StackNode | null} parent
 * @returns {StackNode}
 */
function newNode(name, parent) {
	const depth = parent ? parent.depth + Number(name >= 0) : 0;

	return {name, depth, parent, samples: [], after: 0, before: 0, children: null};
}

/**
 * The nodes that @node stands for, if it is a group.
 * @param {StackNode} node
 */
function membersOf(node) {
	return node.name < 0 && node.parent && node.children || [];
}

/**
 * The first and the last member of a group.
 * @param {StackNode} node
 */
function endsOf(node) {
	const members = membersOf(node);

	return [...members.slice(0, 1), ...members.slice(-1)];
}

/**
 * How the state names a node: the frames that lead to it, and the ends of a group.
 * @param {string} key
 * @param {StackNode | null} node
 */
function placeOf(key, node) {
	const path = [];

	for (let at = node; at; at = at.parent) {
		if (!membersOf(at).length)
			path.unshift(at.parent ? names[at.name] : ROOT_LABEL);
	}
	return {[key]: path, [`${key}-group`]: node ? endsOf(node).map(({name}) => names[name]) : []};
}

class StackTree {
	/**
	 * @param {Weight} weight
	 * @param {boolean} inverted
	 * @param {boolean} bySite
	 */
	constructor(weight, inverted, bySite) {
		this.weight = weight;
		this.inverted = inverted;
		this.bySite = bySite;
		this.weighed = weigh(weight);
		this.root = newNode(-1, null);
		/** @type {(StackNode | null)[]} by name. It finds a child in childrenOf() faster than a Map would */
		this.newestNode = names.map(() => null);
		for (let i = 0; i < data.samples.length; i++)
			this.add(this.root, i);
	}

	/**
	 * @param {StackNode} node
	 * @param {number} i a place in Data.samples
	 */
	add(node, i) {
		const after = this.weighed.after[i], before = this.weighed.before[i];

		if (after + before) {
			node.samples.push(i);
			node.after += after;
			node.before += before;
		}
	}

	/**
	 * Where in allFrames a sample's frame at @depth is.
	 * @param {number} i a place in Data.samples
	 * @param {number} depth from 0
	 */
	slot(i, depth) {
		return this.inverted ? stackStart[i + 1] - 1 - depth : stackStart[i] + depth;
	}

	/**
	 * The widest first.
	 * @param {StackNode} node
	 */
	childrenOf(node) {
		if (node.children)
			return node.children;

		/** @type {StackNode[]} */
		const children = [];

		node.samples.forEach(i => {
			if (stackStart[i] + node.depth >= stackStart[i + 1])
				return;

			const site = allFrames[this.slot(i, node.depth)], name = this.bySite ? site : functionOf[site];
			let child = this.newestNode[name];

			if (!child || child.parent !== node)
				children.push(child = this.newestNode[name] = newNode(name, node));
			this.add(child, i);
		});
		node.children = children.sort((a, b) => widthOf(b) - widthOf(a) || a.name - b.name);
		return node.children;
	}

	/**
	 * @param {StackNode[]} members siblings
	 * @returns {StackNode}
	 */
	group(members) {
		const group = newNode(-1, members[0].parent);

		for (const member of members)
			member.samples.forEach(i => this.add(group, i));
		group.children = members;
		return group;
	}

	/**
	 * A node's children. Those that weigh less than `least` are merged into groups that weigh about `most`.
	 * @param {StackNode} node
	 * @param {number} least
	 * @param {number} most
	 */
	drawnChildren(node, least, most) {
		const children = this.childrenOf(node), drawn = children.filter(child => widthOf(child) >= least);

		for (let next = drawn.length; next < children.length;) {
			const first = next;

			for (let width = 0; next < children.length && width < most; next++)
				width += widthOf(children[next]);
			drawn.push(this.group(children.slice(first, next)));
		}
		return drawn;
	}

	/**
	 * The node that placeOf() named, or null if this tree has none.
	 * @param {string[]} path
	 * @param {string[]} ends of a group
	 */
	find([root, ...path], ends) {
		/** @type {(parent: StackNode, text: string) => number} */
		const indexIn = (parent, text) => this.childrenOf(parent).findIndex(child => names[child.name] === text);
		let node = this.root;

		if (root !== ROOT_LABEL)
			return null;
		for (const text of path) {
			node = this.childrenOf(node)[indexIn(node, text)];
			if (!node)
				return null;
		}

		const [first, last] = ends.map(text => indexIn(node, text));

		return first >= 0 && first <= last ? this.group(this.childrenOf(node).slice(first, last + 1)) : node;
	}

	/**
	 * Whether the frame of @node matches; or for a group, any frame that it hides.
	 * @param {StackNode} node
	 * @param {Search} search
	 */
	isFound(node, search) {
		return Boolean(node.parent) && node.samples.some(i => {
			if (!search.ofSample[i])
				return false;
			if (node.name >= 0)
				return search.ofName[allFrames[this.slot(i, node.depth - 1)]];

			const nearest = this.slot(i, node.depth);

			return this.inverted ? search.ofNames(allFrames, stackStart[i], nearest + 1) :
				search.ofNames(allFrames, nearest, stackStart[i + 1]);
		});
	}
}
