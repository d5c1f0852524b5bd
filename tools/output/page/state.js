// SPDX-License-Identifier: GPL-2.0-or-later
// The page's one state, which is the fragment of its address: "key=value&key=first;second".
// A control only calls change(), and every part is then drawn from the state.
// Anyone can write a fragment, so whoever reads a key checks its value.

/** A change that takes the place of the present entry in the browser's history. */
const IN_PLACE = 'in place';

const RETRY_MS = 1000;

/** @type {string[]} */
const NO_VALUES = [];

/** @param {string} fragment */
function parseFragment(fragment) {
	try {
		return new Map(fragment.split('&').filter(pair => pair.includes('=')).map(pair => {
			const [key, values] = pair.split(/=(.*)/);

			return [decodeURIComponent(key), values.split(';').map(decodeURIComponent)];
		}));
	} catch (error) {
		return new Map();
	}
}

/** @param {Map<string, string[]>} settings */
function formatFragment(settings) {
	/** @type {(text: string) => string} half of a surrogate pair has no encoding */
	const encode = text => encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd'));

	return [...settings].map(([key, values]) => `${encode(key)}=${values.map(encode).join(';')}`).join('&');
}

class State {
	constructor() {
		/** @type {Map<string, string[]>} */
		this.settings = new Map();
		/** The gesture, such as typing, that made the current history entry. More of it replaces the entry. */
		this.gesture = '';
		this.retry = 0;
		this.draw = () => {};
	}

	/** @param {() => void} draw is called now, and after each change */
	start(draw) {
		this.draw = draw;
		addEventListener('popstate', () => this.load());
		this.load();
	}

	load() {
		clearTimeout(this.retry);
		this.settings = parseFragment(location.hash.slice(1));
		this.endGesture();
		this.draw();
	}

	/**
	 * The same array is returned until the key changes.
	 * @param {string} key
	 */
	list(key) {
		return this.settings.get(key) || NO_VALUES;
	}

	/** @param {string} key */
	text(key) {
		return this.list(key).join(';');
	}

	/** @param {string} key */
	flag(key) {
		return this.text(key) === '1';
	}

	/**
	 * How many rows or tracks a part shows.
	 * @param {string} part
	 * @param {number} least
	 */
	room(part, least) {
		return Math.max(least, Math.floor(Number(this.text(`${part}-rows`))) || 0);
	}

	/**
	 * @param {Record<string, string | number | boolean | (string | number)[]>} changes
	 *   "", false and [] remove a key
	 * @param {string} gesture IN_PLACE; or a name for changes, such as typing, that Back undoes together
	 */
	change(changes, gesture = '') {
		const was = formatFragment(this.settings);

		for (const [key, value] of Object.entries(changes)) {
			const values = Array.isArray(value) ? value : value ? [value === true ? 1 : value] : [];

			if (values.length)
				this.settings.set(key, values.map(String));
			else
				this.settings.delete(key);
		}
		if (formatFragment(this.settings) === was)
			return;
		this.save(gesture !== IN_PLACE && (!gesture || gesture !== this.gesture));
		if (gesture !== IN_PLACE)
			this.gesture = gesture;
		this.draw();
	}

	endGesture() {
		this.gesture = '';
	}

	/**
	 * A browser refuses to change the address many times a second, as a key that is held down does.
	 * Some then throw, and some do nothing.
	 * @param {boolean} isNewEntry
	 */
	save(isNewEntry) {
		const address = new URL(`#${formatFragment(this.settings)}`, location.href).href;

		clearTimeout(this.retry);
		try {
			history[isNewEntry ? 'pushState' : 'replaceState'](null, '', address);
		} catch (error) {
			console.debug(error);
		}
		if (location.href !== address)
			this.retry = setTimeout(() => this.save(isNewEntry), RETRY_MS);
	}
}

const state = new State();
