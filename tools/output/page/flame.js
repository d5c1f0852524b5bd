// SPDX-License-Identifier: GPL-2.0-or-later
// The flame graph, with its root at the top.

const FRAME_HEIGHT = 19;
const LEAST_FRAME_PIXELS = 3;
const LEAST_LABEL_PIXELS = 28;

/**
 * Warm for vmlinux, green for a module and violet for a cause. A function keeps its colour in every report.
 * @param {Name} name
 */
function frameHue(name) {
	const text = names[functionOf[name]];
	let hash = 0;

	for (let i = 0; i < text.length; i++)
		hash = (hash * 31 + text.charCodeAt(i)) % 65521;
	if (ofCause[name])
		return 300;
	if (text === '?')
		return null;
	return (text.endsWith(']') ? 135 : 30) + hash % 50;
}

/** @param {StackNode} node */
function frameLabel(node) {
	if (node.name >= 0)
		return names[node.name];
	return node.parent && node.children ? `${amount(node.children.length)} narrower` : 'all';
}

/**
 * @param {HTMLElement} box
 * @param {StackNode} node
 */
function paintFrame(box, node) {
	if (!isDiff) {
		paint(box, node.name < 0 ? null : frameHue(node.name));
		return;
	}
	const change = (node.after - node.before) / weightOf(node);

	paint(box, change > 0 ? 25 : 255).classList.add('tinted');
	box.style.setProperty('--tint', `${100 * Math.sqrt(Math.abs(change))}%`);
}

/**
 * @param {StackNode} node
 * @param {StackNode} root
 * @param {number} metric
 */
function frameDetail(node, root, metric) {
	const {label, unit} = METRICS[metric];
	const {before, after} = node;

	if (!isDiff)
		return `${label}: ${amount(after, unit)} (${percent(after, root.after)})`;

	const change = `${after > before ? '+' : ''}${percent(after - before, before)}`;

	return `${label}: ${amount(before, unit)} before, ${amount(after, unit)} after ` +
		`(${!before ? 'new' : !after ? 'gone' : change})`;
}

/** The metrics that this report has, the most useful first. */
function usefulMetrics() {
	/** @type {(at: number) => boolean} */
	const has = at => data.samples.some(sample => sample[at] > 0);
	const timed = isDiff && has(RATE) && has(METRICS.length + RATE);
	const order = [...data.bySum ? [SUM] : [], ...data.byTime ? [TIME] : [],
		...timed ? [RATE] : [], CALLS, TIME, SUM, BYTES, WINNING, HELD, HOLDS];

	return [...new Set(order)].filter(metric => has(metric) || (isDiff && has(METRICS.length + metric)));
}

class Flame {
	/** @param {number[]} metrics */
	constructor(metrics) {
		const select = /** @type {HTMLSelectElement} */ (byId('metric'));

		/** @type {Shape} */
		this.shape = {metric: metrics[0], inverted: false, bySite: false};
		this.root = rootOf(metrics[0]);
		this.focus = this.root;
		/** @type {boolean[]} by name; empty while nothing is sought */
		this.found = [];
		/** @type {Set<Name>} those, and their functions */
		this.lit = new Set();
		/** @type {Map<EventTarget | null, StackNode>} */
		this.nodes = new Map();

		select.append(...metrics.map(metric => new Option(METRICS[metric].label, String(metric))));
		select.addEventListener('change', () => this.reshape({metric: Number(select.value)}));
		byId('invert').addEventListener('click', () => this.reshape({inverted: !this.shape.inverted}));
		byId('by-site').addEventListener('click', () => this.reshape({bySite: !this.shape.bySite}));
		byId('by-site').hidden = !data.bySite;
		byId('unzoom').addEventListener('click', () => this.zoom(this.root));
		byId('stacks').hidden = false;
		this.listen(byId('flame'));
	}

	/** @param {HTMLElement} flame */
	listen(flame) {
		flame.addEventListener('click', event => this.zoom(this.nodes.get(event.target)));
		flame.addEventListener('keydown', event => {
			if (event.key === 'Enter')
				this.zoom(this.nodes.get(event.target));
		});
		flame.addEventListener('mouseleave', hideTip);
		flame.addEventListener('mousemove', event => {
			const node = this.nodes.get(event.target);

			if (node)
				showTip(event, [element('div', '', frameLabel(node)),
					element('div', '', frameDetail(node, this.root, this.shape.metric))]);
			else
				hideTip();
		});
	}

	/** @param {Partial<Shape>} change */
	reshape(change) {
		Object.assign(this.shape, change);
		byId('invert').setAttribute('aria-pressed', String(this.shape.inverted));
		byId('by-site').setAttribute('aria-pressed', String(this.shape.bySite));
		this.root = rootOf(this.shape.metric);
		this.zoom(this.root);
	}

	/** @param {StackNode | undefined} node */
	zoom(node) {
		if (!node)
			return;
		this.focus = node;
		hideTip();
		this.draw();
	}

	/** @param {Search} search */
	show(search) {
		this.found = search ? names.map((text, name) => search(text) || search(names[functionOf[name]])) : [];
		this.lit = new Set(this.found.flatMap((found, name) => found ? [name, functionOf[name]] : []));
		this.draw();
	}

	/**
	 * @param {StackNode} node
	 * @param {number} row
	 * @param {number} left in pixels
	 * @param {number} width
	 */
	box(node, row, left, width) {
		const labelled = width >= LEAST_LABEL_PIXELS;
		const box = element('div', 'frame', labelled ? frameLabel(node) : '');

		box.style.cssText = `left:${left}px;width:${width}px;top:${row * FRAME_HEIGHT}px`;
		if (labelled)
			box.tabIndex = 0;
		if (this.lit.has(node.name))
			box.classList.add('found');
		if (ofCause[node.name])
			box.classList.add('cause');
		paintFrame(box, node);
		this.nodes.set(box, node);
		return box;
	}

	draw() {
		const flame = byId('flame');
		const boxes = document.createDocumentFragment();
		const width = flame.clientWidth, whole = weightOf(this.focus), scale = width / whole;
		/** @type {StackNode[]} */
		const above = [];
		let rows = 0;

		this.nodes.clear();
		for (let node = this.focus.parent; node; node = node.parent)
			above.unshift(node);
		above.forEach((node, row) => boxes.appendChild(this.box(node, row, 0, width)).classList.add('above'));

		/** @type {(node: StackNode, row: number, left: number) => void} */
		const place = (node, row, left) => {
			boxes.append(this.box(node, row, left, weightOf(node) * scale));
			rows = Math.max(rows, row + 1);
			if (node.name < 0 && node !== this.focus)
				return;
			for (const child of drawnChildren(node, this.shape, LEAST_FRAME_PIXELS / scale, whole / 8)) {
				place(child, row + 1, left);
				left += weightOf(child) * scale;
			}
		};

		place(this.focus, above.length, 0);
		flame.style.height = `${rows * FRAME_HEIGHT}px`;
		flame.replaceChildren(boxes);
		this.describe();
	}

	describe() {
		const order = `Each frame is above ${this.shape.inverted ? 'its callers' : 'what it calls'}.` +
			(ofCause.includes(true) ? ' Frames in italics handed the work over, and are not callers.' : '');
		/** @type {(causes: boolean) => number} */
		const weight = causes => this.found.length ? foundWeight(this.root, this.shape.metric,
			this.found.map((found, name) => found && ofCause[name] === causes)) : 0;
		const whole = weightOf(this.root), caused = weight(true);

		byId('flame-note').textContent = isDiff ?
			`${order} Red grew, blue shrank, and a width is before plus after.` : `${order} Click to zoom.`;
		byId('matched').textContent = (this.found.length ? `${percent(weight(false), whole)} matched` : '') +
			(caused ? `, and ${percent(caused, whole)} by a cause` : '');
		byId('unzoom').toggleAttribute('disabled', this.focus === this.root);
	}
}

/** @returns {Part[]} */
function flameParts() {
	const metrics = usefulMetrics();

	if (!metrics.length)
		return [];

	const flame = new Flame(metrics);

	return [search => flame.show(search)];
}
