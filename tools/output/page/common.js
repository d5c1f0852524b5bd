// SPDX-License-Identifier: GPL-2.0-or-later
// What the parts of the page share. Names reach the document only as text nodes.

/** @param {string} id */
function byId(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Data} */
const data = JSON.parse(byId('data').textContent || '');

const isDiff = Boolean(data.report.changes);

/**
 * Spells out controls, and characters that reorder text.
 * @param {string} text
 */
function visible(text) {
	return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
		c => encodeURIComponent(c).toLowerCase().replace(/%/g, '\\x'));
}

const names = data.names.map(name => visible(name[0]));
const functionOf = data.names.map(name => name[1]);
const ofCause = data.names.map(name => Boolean(name[2]));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
	const made = document.createElement(tag);

	if (className)
		made.className = className;
	made.append(...children);
	return made;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} action
 */
function button(className, text, action) {
	const made = element('button', className, text);

	made.addEventListener('click', action);
	return made;
}

/**
 * @param {HTMLElement} target
 * @param {number | null} hue null for grey
 */
function paint(target, hue) {
	if (hue !== null) {
		target.classList.add('paint');
		target.style.setProperty('--hue', String(hue));
	}
	return target;
}

/**
 * Returns @work, changed to run only if an argument is not the one that it had last time.
 * @template {unknown[]} Inputs
 * @template Result
 * @param {(...inputs: Inputs) => Result} work
 * @returns {(...inputs: Inputs) => Result}
 */
function memo(work) {
	/** @type {{inputs: Inputs, result: Result} | undefined} */
	let last;

	return (...inputs) => {
		const known = last;

		last = known && inputs.every((input, i) => input === known.inputs[i]) ? known :
			{inputs, result: work(...inputs)};
		return last.result;
	};
}

/**
 * Gives @target these keys, unless a key is pressed as one of the browser's shortcuts.
 * @param {HTMLElement} target
 * @param {Record<string, () => void>} actions by KeyboardEvent.key
 * @param {() => void} after follows each action
 */
function bindKeys(target, actions, after) {
	target.addEventListener('keydown', event => {
		if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in actions))
			return;
		event.preventDefault();
		actions[event.key]();
		after();
	});
}

/**
 * @typedef {object} View what all parts need, as worked out from the state and the window
 * @property {Search | null} search null while nothing is sought
 * @property {Weight} weight
 * @property {boolean} dark
 * @property {number} width
 */

/** @typedef {{draw: (view: View) => void}} Part */
