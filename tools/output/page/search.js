// SPDX-License-Identifier: GPL-2.0-or-later
// The one matcher. It judges each name once. A sample, a hold or a call matches if any of its names
// does, and a row if any of its samples does, so that the graph, the tables and the timelines agree.

/** How something matched. It may have both. */
const DIRECTLY = 1, BY_CAUSE = 2;

/** The words that the page puts before a name. */
const NAME_PREFIX = /^(cause: (in )?|value=|held by |owned by )/;

/** An offset such as "+0x5c/0xa0". It is dropped from a search unless the page is by site. */
const OFFSET = /(\w)\+0x[\da-f]+(\/0x[\da-f]+)?/g;

/** Keys of a row that a search skips. Its caller and cause are found in its samples' frames instead. */
const UNSOUGHT_KEY = /^(caller|module|cause.*|unit|label\d?)$/;

/** @type {Set<string>} the searches that the user has typed, or has confirmed with Enter */
const ownSearches = new Set();

/** For each row, the texts that only a table shows, such as a lock's kind. */
const rowTexts = memo(() => [...callRows, ...holderRows, ...totalRows].map(row => ({
	row,
	texts: Object.keys(row).filter(key => typeof row[key] === 'string' && !UNSOUGHT_KEY.test(key))
		.map(key => visible(String(row[key]))),
})));

const SLOW_NOTE = 'This expression may be very slow. To run it, press Enter in the search box.';

/** Thrown for an expression that came with a link, and that could keep the tab busy for hours. */
class NotConfirmed extends Error {}

/**
 * Whether @pattern is sure to finish quickly. The time to backtrack multiplies with each repeat
 * and each group, and is exponential if a group is repeated.
 * @param {RegExp} pattern
 */
function isQuick(pattern) {
	const operators = pattern.source.replace(/\\.|\[(\\.|[^\]\\])*\]/g, 'x');
	/** @type {(wanted: RegExp) => number} */
	const count = wanted => operators.split(wanted).length - 1;

	return !/\)[*+{]/.test(operators) && count(/[*+?{(]/) <= 2 && count(/\|/) <= 16;
}

/**
 * Symbols are full of "+", "." and "[", so text that some name has as typed is only text.
 * Anything else is a regular expression, in which an offset and a "[module]" are still text.
 * @param {string} typed
 * @param {boolean} isOwn it is one of ownSearches
 * @returns {(text: string) => boolean}
 * @throws {SyntaxError | NotConfirmed}
 */
function matcherFor(typed, isOwn) {
	const lower = typed.toLowerCase();
	/** @type {(text: string) => boolean} */
	const contains = text => text.toLowerCase().includes(lower);

	if (names.some(contains) || rowTexts().some(({texts}) => texts.some(contains)))
		return contains;

	const pattern = new RegExp(typed.replace(/(^|[ |(])\[(\w+)\](?=$|[|)$])/g, '$1\\[$2\\]')
		.replace(/(\w)\+0x/g, '$1\\+0x'), 'i');

	if (!isOwn && !isQuick(pattern))
		throw new NotConfirmed();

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
		this.ofSample = new Uint8Array(data.samples.map((sample, i) =>
			this.ofTrail[sample[TRAIL]] | this.ofNames(allFrames, stackStart[i], stackStart[i + 1])));
		for (const {row} of rowTexts().filter(({texts}) => texts.some(matches))) {
			for (const i of samplesOf(row))
				this.ofSample[i] |= DIRECTLY;
		}
	}

	/**
	 * @param {ArrayLike<Name>} list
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

/** An expression that is not run hides nothing. @message says why, or that nothing matches. */
const searchFor = memo(/** @type {(typed: string, isOwn: boolean) => SearchResult} */ (typed, isOwn) => {
	try {
		const text = data.bySite ? typed : typed.replace(OFFSET, '$1');
		const search = typed ? new Search(matcherFor(text, isOwn)) : null;

		return {search, isBroken: false, message: search ? searchNote(search) : ''};
	} catch (error) {
		if (error instanceof NotConfirmed)
			return {search: null, isBroken: false, message: SLOW_NOTE};
		if (!(error instanceof SyntaxError))
			throw error;
		return {search: null, isBroken: true, message: 'No name has this text, and it is a broken expression.'};
	}
});

/** @typedef {{search: Search | null, isBroken: boolean, message: string}} SearchResult */

/** @param {Search} search */
function searchNote(search) {
	if (search.findsAnything())
		return '';
	return data.samples.some(sample => sample[KIND] === OF_TOTALS && !data.trails[sample[TRAIL]].length) ?
		'Nothing matches. The totals do not record tasks or objects.' : 'Nothing matches.';
}
