// SPDX-License-Identifier: GPL-2.0-or-later
// The summary, and the note of what the report lacks.

function summary() {
	const {callers, changes, holders, filtered} = data.report;
	const memory = holderRows.filter(isMemory), objects = memory.filter(row => !row.unexplained);
	const others = holderRows.filter(row => !isMemory(row)), parts = [];

	if (callers)
		parts.push(counted(sumOf(callers, 'count'), 'call'));
	if (changes)
		parts.push(`${counted(sumOf(changes, 'before'), data.countsHolds ? 'hold' : 'call')} before`,
			`${amount(sumOf(changes, 'after'))} after`);
	if (totalRows.length)
		parts.push(counted(sumOf(totalRows, 'holds'), 'hold'));
	if (memory.length)
		parts.push(`${amount(sumOf(objects, 'value'), 'B')} in ${counted(sumOf(objects, 'holds'), 'live object')}`);
	if (holders && (others.length || !memory.length))
		parts.push(`${amount(sumOf(others, 'holds'))} held at the end`);
	if (filtered)
		parts.push(`${amount(filtered)} filtered out`);
	return parts.join(', ');
}

function losses() {
	const notes = data.report.inexact.map(({name, gaps}) => `${visible(name)} is not exact: ` + (gaps ?
		`it has ${counted(gaps, 'gap')}, when its hook was switched off, a CPU came or went, ` +
		'or a child process could not be followed.' :
		'it may have missed hits.'));
	const deadlocked = holderRows.filter(row => row.deadlock).map(row => `${row.task} (${row.pid})`);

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
