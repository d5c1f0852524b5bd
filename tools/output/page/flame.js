// SPDX-License-Identifier: GPL-2.0-or-later
// The flame graph and its controls. Its keys in the state are weight, invert, sites, zoom and frame.

/** The change of state that clears the zoom and the selection. */
const NO_PLACES = {...placeOf('zoom', null), ...placeOf('frame', null)};

class Flame {
	constructor() {
		this.graph = byId('flame');
		this.menu = /** @type {HTMLSelectElement} */ (byId('weight'));
		this.treeFor = memo(/** @type {(weight: Weight, inverted: boolean, bySite: boolean) => StackTree} */
			(weight, inverted, bySite) => new StackTree(weight, inverted, bySite));
		this.layOut = memo(this.layOut.bind(this));
		/** @type {Frames | undefined} */
		this.frames = undefined;
		/** @type {Frame | undefined} the one that the keyboard is at */
		this.selected = undefined;

		this.menu.append(...weights.map(({label}) => new Option(label, label)));
		byId('by-site').hidden = !data.bySite;
		byId('stacks').hidden = false;
		this.listenToControls();
		this.listenToGraph();
	}

	listenToControls() {
		this.menu.addEventListener('change',
			() => state.change({weight: this.menu.selectedIndex ? this.menu.value : ''}));
		byId('invert').addEventListener('click', () => state.change({invert: !state.flag('invert'), ...NO_PLACES}));
		byId('by-site').addEventListener('click', () => state.change({sites: !state.flag('sites'), ...NO_PLACES}));
		byId('unzoom').addEventListener('click', () => state.change(NO_PLACES));
	}

	listenToGraph() {
		/** @type {(event: MouseEvent) => Frame | undefined} */
		const frameAt = ({target}) => this.frames && this.frames.all.find(({box}) => box === target);
		/** @type {(way: 'up' | 'down' | 'left' | 'right') => () => void} */
		const move = way => () => this.select((frames, from) => frames.neighbour(from, way));

		this.graph.addEventListener('click', event => this.zoom(frameAt(event)));
		this.graph.addEventListener('mousemove', event => {
			const frame = frameAt(event);

			if (this.frames && frame)
				showTip(event, this.frames.describe(frame));
			else
				hideTip();
		});
		offerTip(this.graph, () => this.showSelected());
		bindKeys(this.graph, {
			ArrowUp: move('up'),
			ArrowDown: move('down'),
			ArrowLeft: move('left'),
			ArrowRight: move('right'),
			n: () => this.select((frames, from) => frames.nextFound(from)),
			Enter: () => this.zoom(this.selected),
			Escape: () => state.change(NO_PLACES),
		}, () => this.showSelected());
	}

	/** @param {Frame | undefined} frame */
	zoom(frame) {
		if (frame)
			state.change({...NO_PLACES, ...placeOf('zoom', frame.node.parent && frame.node)});
	}

	/** @param {(frames: Frames, from: Frame) => Frame | undefined} choose */
	select(choose) {
		const frame = this.frames && this.selected && choose(this.frames, this.selected);

		if (frame)
			state.change(placeOf('frame', frame.node), IN_PLACE);
	}

	showSelected() {
		if (this.frames && this.selected)
			showTipAt(this.selected.box, this.selected.box.offsetWidth / 2, this.frames.describe(this.selected));
	}

	/** @param {View} view */
	draw({weight, search, width}) {
		const tree = this.treeFor(weight, state.flag('invert'), data.bySite && state.flag('sites'));

		this.menu.selectedIndex = weights.indexOf(weight);
		byId('invert').setAttribute('aria-pressed', String(tree.inverted));
		byId('by-site').setAttribute('aria-pressed', String(tree.bySite));
		this.frames = this.layOut(tree, state.list('zoom'), state.list('zoom-group'), width);
		if (this.frames)
			this.frames.mark(search);
		byId('matched').textContent = this.frames && search ? matchedNote(tree, search) : '';
		this.drawSelection();
	}

	/**
	 * @param {StackTree} tree
	 * @param {string[]} path
	 * @param {string[]} ends
	 * @param {number} _width of the window
	 */
	layOut(tree, path, ends, _width) {
		const focus = tree.find(path, ends) || tree.root;
		const frames = widthOf(focus) ? new Frames(tree, focus, this.graph.clientWidth) : undefined;
		const boxes = document.createDocumentFragment();

		for (const {box} of frames ? frames.all : [])
			boxes.append(box);
		this.graph.replaceChildren(boxes);
		this.graph.style.height = `${frames ? frames.height : 0}px`;
		this.graph.tabIndex = frames ? 0 : -1;
		byId('unzoom').toggleAttribute('disabled', focus === tree.root);
		byId('flame-note').textContent = frames ? flameNote(tree) :
			`No stack has a ${tree.weight.label} above 0, so there is nothing to draw.`;
		return frames;
	}

	drawSelection() {
		const {frames} = this;

		if (this.selected) {
			this.selected.box.removeAttribute('id');
			this.selected.box.removeAttribute('aria-selected');
		}
		this.selected = undefined;
		if (!frames)
			return;

		const named = frames.frameOf(frames.tree.find(state.list('frame'), state.list('frame-group')));

		this.selected = named || frames.focused;

		const {box} = this.selected;

		// A screen reader speaks when the id changes.
		box.id = `frame-${frames.all.indexOf(this.selected)}`;
		box.setAttribute('aria-selected', 'true');
		box.setAttribute('aria-label', sentenceOf(frames.describe(this.selected)));
		this.graph.setAttribute('aria-activedescendant', box.id);
		this.graph.classList.toggle('marked', Boolean(named));
	}
}

/** @param {StackTree} tree */
function flameNote({inverted}) {
	return `Each frame is above ${inverted ? 'its callers' : 'what it calls'}. ` +
		(ofCause.includes(true) ? 'Frames in italics handed the work over, and are not callers. ' : '') +
		(isDiff ? 'Red grew, blue shrank, and a width is before plus after.' : 'Click to zoom.');
}

const matchedNote = memo(/** @type {(tree: StackTree, search: Search) => string} */ ({root, weight}, search) => {
	const [direct, caused] = [DIRECTLY, BY_CAUSE].map(how => totalOf(search.among(root.samples, how), weight));
	/** @type {(part: Sides) => string} */
	const size = part => isDiff ? bothSides(part, weight.unit) : amount(part.after, weight.unit);

	return `${percent(widthOf(direct), widthOf(root))} matched (${size(direct)})` +
		(widthOf(caused) ? `, and ${percent(widthOf(caused), widthOf(root))} by a cause (${size(caused)})` : '');
});
