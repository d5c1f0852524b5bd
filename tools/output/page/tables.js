// SPDX-License-Identifier: GPL-2.0-or-later
// The report's rows. A column that no row has is left out.

const ROWS_AT_A_TIME = 25;

/** @typedef {(value: number, row: Row) => string} Spelling */

/** @typedef {[key: string, title: string, spelling?: Spelling]} Column one with a spelling has numbers */

/** @type {Record<string, Spelling>} */
const spell = {
	id: value => String(value),
	count: value => amount(value),
	change: value => `${value > 0 ? '+' : ''}${amount(value)}`,
	share: value => percent(value, 100),
	time: value => amount(value, 'ns'),
	value: (value, row) => valueLabel(value, String(row.unit || '')),
};

/** @type {Column[]} */
const CALLER_COLUMNS = [['caller', 'Caller'], ['module', 'Module'], ['site', 'Site']];

/** @type {Column[]} */
const CAUSE_COLUMNS = [['cause', 'Cause'], ['cause_module', 'Cause\'s module'], ['cause_site', 'Cause\'s site'],
	['cause_kind', 'Hand-off'], ['cause_task', 'Cause\'s task'], ['cause_pid', 'Cause\'s PID', spell.id],
	['cause_cut', 'Not followed further']];

/** @type {Column[]} */
const KEY_COLUMNS = [['event', 'Event'], ['target', 'Target'], ['object', 'Object'], ...CALLER_COLUMNS,
	['task', 'Task'], ['pid', 'PID', spell.id], ['cpu', 'CPU', spell.id], ['value', 'Value', spell.value]];

/** @type {[rowset: 'callers' | 'changes' | 'holders' | 'totals', title: string, columns: Column[]][]} */
const TABLES = [
	['callers', 'Callers', [['count', 'Count', spell.count], ['share', 'Share', spell.share], ...KEY_COLUMNS,
		['sum', 'Sum', spell.value], ['last', 'Last', spell.value], ['least', 'Least', spell.value],
		['greatest', 'Greatest', spell.value], ['tasks', 'Tasks'], ...CAUSE_COLUMNS]],
	['changes', 'Changes', [['before', 'Before', spell.count], ['after', 'After', spell.count],
		['change', 'Change', spell.change], ['rate_before', 'Before/s', spell.count],
		['rate_after', 'After/s', spell.count], ['rate_change', 'Change/s', spell.change],
		['sum_change', 'Growth', spell.value], ['watch', 'Watch'], ...KEY_COLUMNS, ['owner', 'Owner'],
		...CAUSE_COLUMNS]],
	['holders', 'Holders at the end', [['file', 'File'], ['watch', 'Watch'], ['object', 'Object'],
		['instance', 'Instance'], ['value', 'Value', spell.value], ...CALLER_COLUMNS, ['owner', 'Owner'],
		['setting', 'Setting'], ['task', 'Task'], ['pid', 'PID', spell.id], ['process', 'Process'],
		['tgid', 'TGID', spell.id], ['exited', 'Exited'], ['age_ns', 'Age', spell.time],
		['older', 'Older than the watch'], ['winning_ns', 'Winning for', spell.time],
		['idle_limit', 'Overruled by'], ['netted', 'Puts matched by'], ['idle', 'Idle thread'],
		['gets', 'Gets', spell.count], ['puts', 'Puts', spell.count], ['unexplained', 'Unexplained'],
		...CAUSE_COLUMNS]],
	['totals', 'Holds by caller', [['watch', 'Watch'], ...CALLER_COLUMNS, ['holds', 'Holds', spell.count],
		['held_ns', 'Held', spell.time], ['winning_ns', 'Winning', spell.time],
		['longest_ns', 'Longest', spell.time], ['unchanged', 'Unchanged', spell.count],
		['stray', 'Stray', spell.count], ...CAUSE_COLUMNS]],
];

/**
 * @param {Row} row
 * @param {Column} column
 */
function cellText(row, [key, , spelling]) {
	const cell = row[key];

	if (typeof cell === 'number' && spelling)
		return spelling(cell, row);
	if (!Array.isArray(cell))
		return cell === true ? 'yes' : visible(String(cell || ''));

	const tasks = cell.slice(0, 3).map(({task, count}) => cell.length > 1 ? `${task} x${count}` : task);

	return visible([...tasks, ...cell.length > 3 ? [`${cell.length - 3} more`] : []].join(', '));
}

/**
 * @param {string} rowset
 * @param {string} title
 * @param {Row[]} rows
 * @param {Column[]} columns
 * @returns {Part}
 */
function tablePart(rowset, title, rows, columns) {
	const note = element('p', ''), body = element('tbody', '');
	/** @type {Search} */
	let sought = null;
	let room = ROWS_AT_A_TIME;

	const more = button('more', 'Show more', () => {
		room *= 4;
		draw(sought);
	});
	/** @type {HTMLElement[]} */
	const headings = columns.map((column, i) =>
		element('th', column[2] ? 'number' : '', button('', column[1], () => sort(column, headings[i]))));
	const section = element('section', '', element('div', 'bar', element('h2', '', title), note),
		element('div', 'scroll', element('table', '', element('thead', '', element('tr', '', ...headings)), body)),
		more);

	/** @param {Search} search */
	function draw(search) {
		const found = rows.filter(row =>
			!search || columns.some(column => !column[2] && search(cellText(row, column))));

		sought = search;
		body.replaceChildren(...found.slice(0, room).map(row => element('tr', row.winner ? 'winner' : '',
			...columns.map(column => element('td', column[2] ? 'number' : '', cellText(row, column))))));
		note.textContent = `${amount(body.rows.length)} of ${amount(rows.length)} rows` +
			(rows.some(row => row.winner) ? '. Winners are bold.' : '');
		more.hidden = found.length <= room;
	}

	/**
	 * Numbers go down first, and text up.
	 * @param {Column} column
	 * @param {HTMLElement} heading
	 */
	function sort(column, heading) {
		const [key, , numeric] = column, was = heading.getAttribute('aria-sort');
		const sign = (was ? was === 'ascending' : numeric) ? -1 : 1;

		rows.sort((a, b) => sign * (numeric ? Number(a[key] || 0) - Number(b[key] || 0) :
			cellText(a, column).localeCompare(cellText(b, column))));
		headings.forEach(other => other.removeAttribute('aria-sort'));
		heading.setAttribute('aria-sort', sign < 0 ? 'descending' : 'ascending');
		draw(sought);
	}

	section.id = rowset;
	byId('tables').append(section);
	return draw;
}

function tableParts() {
	return TABLES.flatMap(([rowset, title, columns]) => {
		const rows = data.report[rowset] || [];
		const used = columns.filter(([key]) =>
			rows.some(row => Array.isArray(row[key]) ? String(row[key]) : row[key] || (key === 'cpu' && key in row)));

		return rows.length ? [tablePart(rowset, title, rows, used)] : [];
	});
}
