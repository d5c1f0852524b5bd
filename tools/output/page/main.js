// SPDX-License-Identifier: GPL-2.0-or-later
// The heading, the search and the theme.

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
	return `${amount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

function summary() {
	const {callers, changes, holders, totals, filtered} = data.report;
	/** @type {(rows: Row[], key: string) => number} */
	const sum = (rows, key) => rows.reduce((total, row) => total + Number(row[key]), 0);
	const parts = [];

	if (callers)
		parts.push(counted(sum(callers, 'count'), 'call'));
	if (changes)
		parts.push(`${counted(sum(changes, 'before'), changes.some(row => row.watch) ? 'hold' : 'call')} before`,
			`${amount(sum(changes, 'after'))} after`);
	if (totals && totals.length)
		parts.push(counted(sum(totals, 'holds'), 'hold'));
	if (holders)
		parts.push(`${amount(sum(holders, 'holds'))} held at the end`);
	if (filtered)
		parts.push(`${amount(filtered)} filtered out`);
	return parts.join(', ');
}

function losses() {
	const notes = data.report.inexact.map(({name, gaps}) => `${visible(name)} is not exact: ` + (gaps ?
		`it has ${counted(gaps, 'gap')}, when its hook was switched off, a CPU came or went, ` +
		'or a child process could not be followed.' :
		'it may have missed hits.'));
	const deadlocked = (data.report.holders || []).filter(row => row.deadlock).map(row => `${row.task} (${row.pid})`);

	if (deadlocked.length)
		notes.unshift(`DEADLOCK: ${visible(deadlocked.slice(0, MOST_IN_TIP).join(', '))}` +
			`${deadlocked.length > MOST_IN_TIP ? ' and more' : ''}.`);
	for (const {watch, remark} of data.report.remarks || [])
		notes.push(visible(`${watch}: ${remark}`));
	for (const {name, side, remark} of data.report.shortfalls || [])
		notes.push(`${visible(name)}${side ? ` (${side})` : ''}: ${remark}.`);
	for (const {name, listed, age_ns: age, hidden} of data.report.watches || []) {
		if (!listed)
			notes.push(`${visible(name)} has only what was acquired in the ${amount(age, 'ns')} that it was watched.`);
		if (hidden)
			notes.push(`A filter leaves out ${counted(hidden, 'hold')} of ${visible(name)}.`);
	}
	for (const side of isDiff ? ['before', 'after'] : ['']) {
		const keys = ['lost', 'gaps', 'unread', 'callerless', 'lost_handoffs'];
		const [lost, gaps, unread, callerless, handoffs] = keys.map(key =>
			Number(data.report[side ? `${key}_${side}` : key] || 0));

		if (lost + gaps + unread + callerless)
			notes.push(`Not shown${side && ` (${side})`}: ${gaps ? 'at least ' : ''}` +
				`${counted(lost + gaps, 'lost event')}, ${counted(unread, 'unread line')}, ` +
				`${counted(callerless, 'event')} with no caller.`);
		if (handoffs)
			notes.push(`${counted(handoffs, 'hand-off')} lost${side && ` (${side})`}, so some causes are not known.`);
	}
	return notes.join(' ');
}

/**
 * Symbols are full of "+", "." and "[", so text that is there as typed always matches.
 * @param {string} typed
 * @returns {Search}
 */
function searchFor(typed) {
	const lower = typed.toLowerCase();
	/** @type {RegExp | null} */
	let pattern;

	try {
		pattern = new RegExp(typed, 'i');
	} catch (error) {
		pattern = null;
	}
	return typed ? text => text.toLowerCase().includes(lower) || Boolean(pattern && pattern.test(text)) : null;
}

function start() {
	const input = /** @type {HTMLInputElement} */ (byId('search'));
	const dark = matchMedia('(prefers-color-scheme: dark)');
	const parts = [...timelineParts(), ...callParts(), ...flameParts(), ...tableParts()];
	let width = 0;

	const draw = () => {
		width = document.body.clientWidth;
		for (const part of parts)
			part(searchFor(input.value));
	};
	/** @type {(force?: boolean) => void} */
	const setTheme = force => {
		document.documentElement.classList.toggle('dark', force);
		draw();
	};

	byId('summary').textContent = summary();
	byId('losses').textContent = losses();
	byId('losses').hidden = !losses();
	document.title = `whocalled: ${summary()}`;

	input.addEventListener('input', draw);
	byId('theme').addEventListener('click', () => setTheme());
	dark.addEventListener('change', () => setTheme(dark.matches));
	setTheme(dark.matches);
	new ResizeObserver(() => width === document.body.clientWidth || requestAnimationFrame(draw)).observe(document.body);
}

start();
