// SPDX-License-Identifier: GPL-2.0-or-later
// The boxes of a flame graph, with its root at the top.

const FRAME_HEIGHT = 19;
const LEAST_FRAME_PIXELS = 3;
const LEAST_LABEL_PIXELS = 28;

/** @typedef {{node: StackNode, row: number, box: HTMLElement}} Frame */

/** @param {Name} name */
function isUnknown(name) {
	return /^\?( \(unexplained\))?$/.test(names[functionOf[name]]);
}

/**
 * Warm for vmlinux, green for a module, blue for an owner and violet for a cause.
 * A function keeps its colour in every report.
 * @param {Name} name
 */
function frameHue(name) {
	const text = names[functionOf[name]];
	let hash = 0;

	for (let i = 0; i < text.length; i++)
		hash = (hash * 31 + text.charCodeAt(i)) % 65521;
	if (ofCause[name])
		return 285;
	if (text.startsWith('owned by '))
		return 225;
	return isUnknown(name) ? null : (text.endsWith(']') ? 135 : 30) + hash % 50;
}

/** @param {StackNode} node */
function frameLabel(node) {
	if (node.name >= 0)
		return names[node.name];
	return node.parent ? `${amount(membersOf(node).length)} narrower` : ROOT_LABEL;
}

class Frames {
	/**
	 * @param {StackTree} tree
	 * @param {StackNode} focus what is zoomed to
	 * @param {number} width in pixels
	 */
	constructor(tree, focus, width) {
		const whole = widthOf(focus), scale = width / whole;
		/** @type {StackNode[]} */
		const above = [];

		this.tree = tree;
		/** @type {Search | null} */
		this.search = null;
		/** @type {Frame[]} each before its children */
		this.all = [];

		/** @type {(node: StackNode, row: number, left: number) => void} */
		const place = (node, row, left) => {
			this.add(node, row, left, widthOf(node) * scale);
			if (node.name < 0 && node !== focus)
				return;
			for (const child of tree.drawnChildren(node, LEAST_FRAME_PIXELS / scale, whole / 8)) {
				place(child, row + 1, left);
				left += widthOf(child) * scale;
			}
		};

		for (let node = focus.parent; node; node = node.parent)
			above.unshift(node);
		above.forEach((node, row) => this.add(node, row, 0, width).classList.add('above'));
		place(focus, above.length, 0);
		this.focused = this.all[above.length];
		this.height = this.all.reduce((rows, {row}) => Math.max(rows, row + 1), 0) * FRAME_HEIGHT;
	}

	/**
	 * @param {StackNode} node
	 * @param {number} row
	 * @param {number} left in pixels
	 * @param {number} width
	 */
	add(node, row, left, width) {
		const box = element('div', 'frame');

		box.style.cssText = `left:${left}px;width:${width}px;top:${row * FRAME_HEIGHT}px`;
		box.setAttribute('role', 'treeitem');
		box.setAttribute('aria-level', String(row + 1));
		if (width < LEAST_LABEL_PIXELS)
			box.setAttribute('aria-label', frameLabel(node));
		else
			box.textContent = frameLabel(node);
		if (ofCause[node.name])
			box.classList.add('cause');
		if (isDiff)
			paintChange(box, node);
		else
			paint(box, node.name < 0 ? null : frameHue(node.name));
		this.all.push({node, row, box});
		return box;
	}

	/**
	 * Lights the frames that match, and underlines the part of each that is in a stack that does.
	 * @param {Search | null} search
	 */
	mark(search) {
		if (search === this.search)
			return;
		this.search = search;
		for (const {node, box} of this.all) {
			const share = this.matchedShare(node);

			box.classList.toggle('found', Boolean(share && search && this.tree.isFound(node, search)));
			box.classList.toggle('matched', share > 0);
			box.style.backgroundSize = share ? `max(1px, ${100 * share}%) 2px` : '';
		}
	}

	/**
	 * The part of @node that is in stacks that match, from 0 to 1.
	 * @param {StackNode} node
	 */
	matchedShare(node) {
		const {search} = this, {after, before} = this.tree.weighed;
		let width = 0;

		// This runs for every sample under every frame, so it makes no list.
		for (let at = 0; search && at < node.samples.length; at++) {
			const i = node.samples[at];

			width += search.ofSample[i] ? after[i] + before[i] : 0;
		}
		return width / widthOf(node);
	}

	/** @param {Frame} frame */
	describe({node}) {
		const {weight, root} = this.tree;
		const size = `${weight.label}: ${amount(node.after, weight.unit)} (${percent(node.after, root.after)})`;

		return [
			frameLabel(node),
			isDiff ? comparison(node, weight) : size,
			...ofCause[node.name] ? ['It handed the work over, and is not a caller'] : [],
			...this.search ? [`${percent(this.matchedShare(node), 1)} of it matches`] : [],
		].map(text => line(text));
	}

	/**
	 * A group is made anew each time, so it is known by its first and last members.
	 * @param {StackNode | null} node
	 */
	frameOf(node) {
		const ends = node ? endsOf(node) : [];

		return this.all.find(frame =>
			ends.length ? ends.every((end, i) => end === endsOf(frame.node)[i]) : frame.node === node);
	}

	/**
	 * The frame that an arrow key leads to.
	 * @param {Frame} frame
	 * @param {'up' | 'down' | 'left' | 'right'} way
	 * @returns {Frame | undefined}
	 */
	neighbour(frame, way) {
		const at = this.all.indexOf(frame), isBack = way === 'up' || way === 'left';
		const row = frame.row + (way === 'up' ? -1 : way === 'down' ? 1 : 0);
		const candidates = isBack ? this.all.slice(0, at).reverse() :
			this.all.slice(at + 1, way === 'down' ? at + 2 : undefined);

		return candidates.find(other => other.row === row);
	}

	/**
	 * The next frame that matches the search, or else the first.
	 * @param {Frame} frame
	 */
	nextFound(frame) {
		return [...this.all.slice(this.all.indexOf(frame) + 1), ...this.all]
			.find(({box}) => box.classList.contains('found'));
	}
}
