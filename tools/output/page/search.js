// SPDX-License-Identifier: GPL-2.0-or-later
// The one matcher. It judges each name once. A sample, a hold or a call matches if any of its names
// does, and a row if any of its samples does, so that the graph, the tables and the timelines agree.

/** How something matched. It may have both. */
const DIRECTLY = 1, BY_CAUSE = 2;

/** The words that the page puts before a name. */
const NAME_PREFIX = /^(cause: (in )?|value=|held by |owned by )/;

/** As a tip or a kernel's log spells it. A page that is not by site has none to search. */
const OFFSET = /(\w)\+0x[\da-f]+(\/0x[\da-f]+)?/g;

/** A row's caller and cause are among its samples' frames, where they are spelled in full. */
const UNSOUGHT_KEY = /^(caller|module|cause.*|unit|label\d?)$/;

/** For each row, the texts that only a table shows, such as a lock's kind. */
const rowTexts = memo(() => [...callRows, ...holderRows, ...totalRows].map(row => ({
	row,
	texts: Object.keys(row).filter(key => typeof row[key] === 'string' && !UNSOUGHT_KEY.test(key))
		.map(key => visible(String(row[key]))),
})));

/**
 * Symbols are full of "+", "." and "[", so text that some name has as typed is only text.
 * Anything else is a regular expression, in which an offset and a "[module]" are still text.
 * @param {string} typed
 * @returns {(text: string) => boolean}
 * @throws {SyntaxError}
 */
function matcherFor(typed) {
	const lower = typed.toLowerCase();
	/** @type {(text: string) => boolean} */
	const contains = text => text.toLowerCase().includes(lower);

	if (names.some(contains) || rowTexts().some(({texts}) => texts.some(contains)))
		return contains;

	const pattern = new RegExp(typed.replace(/(^|[ |(])\[(\w+)\](?=$|[|)$])/g, '$1\\[$2\\]')
		.replace(/(\w)\+0x/g, '$1\\+0x'), 'i');

	// "^f$" finds "f [module]", and the cause f too.
	return text => {
		const bare = text.replace(NAME_PREFIX, '');

		return [text, bare, bare.replace(/ \[\w+\]$/, '')].some(spelling => pattern.test(spelling));
	};
}

class Search {
	/** @param {(text: string) => boolean} matches */
	constructor(matches) {
		const found = names.map(matches);

		this.ofName = Uint8Array.from(names, (_, name) =>
			!found[name] && !found[functionOf[name]] ? 0 : ofCause[name] ? BY_CAUSE : DIRECTLY);
		this.ofTrail = Uint8Array.from(data.trails, trail => this.ofNames(trail, 0));
		this.ofSample = new Uint8Array(
			data.samples.map(sample => this.ofTrail[sample[TRAIL]] | this.ofNames(sample, FIRST_FRAME)));
		for (const {row} of rowTexts().filter(({texts}) => texts.some(matches))) {
			for (const i of samplesOf(row))
				this.ofSample[i] |= DIRECTLY;
		}
	}

	/**
	 * @param {Name[]} list
	 * @param {number} from
	 * @param {number} until
	 */
	ofNames(list, from, until = list.length) {
		let how = 0;

		for (let at = from; at < until; at++)
			how |= this.ofName[list[at]];
		return how;
	}

	/**
	 * Those of @samples that match.
	 * @param {number[]} samples places in Data.samples
	 * @param {number} how
	 */
	among(samples, how = DIRECTLY | BY_CAUSE) {
		return samples.filter(i => this.ofSample[i] & how);
	}

	/**
	 * Whether a hold or a call of a timeline matches.
	 * @param {Name} caller
	 * @param {number} trail
	 */
	finds(caller, trail) {
		return Boolean(this.ofName[functionOf[caller]] | this.ofTrail[trail]);
	}

	findsAnything() {
		return this.ofSample.some(Boolean) || this.ofTrail.some(Boolean) ||
			data.histories.some(({holds}) => holds.some(hold => holdMatches(hold, this)));
	}
}

/** The tasks and the objects of the samples that match. */
const matchedTrailNames = memo(/** @param {Search} search */ search =>
	new Set(data.samples.flatMap((sample, i) => search.ofSample[i] ? data.trails[sample[TRAIL]] : [])));

/** A broken expression hides nothing. @message says so, or that nothing matches. */
const searchFor = memo(/** @param {string} typed */ typed => {
	try {
		const search = typed ? new Search(matcherFor(data.bySite ? typed : typed.replace(OFFSET, '$1'))) : null;

		return {search, isBroken: false, message: !search || search.findsAnything() ? '' : 'Nothing matches.'};
	} catch (error) {
		if (!(error instanceof SyntaxError))
			throw error;
		return {search: null, isBroken: true, message: 'No name has this text, and it is a broken expression.'};
	}
});
