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
	['task', 'Task'], ['pid', 'PID', spell.id], ['cpu', 'CPU', spell.id], ['value', 'Value', spell.value],
	['text', 'Value'], ['bucket_ns', 'Duration from', spell.time]];

/** The first value's keys have no number. */
const VALUE_NUMBERS = ['', '2', '3', '4'];

/**
 * The columns of each value. If all rows have the same values, and several, the titles name them.
 * @param {[stem: string, suffix: string, title: string][]} parts
 * @returns {Column[]}
 */
function valueColumns(parts) {
	const rows = data.report.callers || data.report.changes || [];

	return VALUE_NUMBERS.flatMap(number => {
		const labels = [...new Set(rows.map(row => row[`label${number}`]))].filter(Boolean);
		const named = labels.length === 1 && rows.some(row => row.label2);
		const ending = named ? ` (${visible(String(labels[0]))})` : number && ` ${number}`;
		/** @type {Column[]} */
		const columns = parts.map(([stem, suffix, title]) => [stem + number + suffix, title + ending, spell.value]);

		if (labels.length > 1)
			columns.unshift([`label${number}`, `Operand${ending}`]);
		return columns;
	});
}

/** @type {Column[]} */
const HOLDER_COLUMNS = [['holder_task', 'Holder'], ['holder_pid', 'Holder\'s PID', spell.id],
	['holder', 'Unnamed holder']];

/** @type {Column[]} */
const WAITING_COLUMNS = [['holds', 'Waits', spell.count], ['held_ns', 'Waited', spell.time],
	['longest_ns', 'Longest', spell.time]];

/** @param {Row} row */
function isWait(row) {
	return 'holder' in row || 'holder_task' in row;
}

/**
 * Adds up the totals of waits that agree in these columns, the longest first.
 * @param {Column[]} columns
 */
function waitingBy(columns) {
	/** @type {Map<string, Row>} */
	const sums = new Map();

	for (const row of (data.report.totals || []).filter(isWait)) {
		const key = JSON.stringify(columns.map(([name]) => row[name])), sum = sums.get(key);

		sums.set(key, !sum ? row : {
			...sum,
			holds: Number(sum.holds) + Number(row.holds),
			held_ns: Number(sum.held_ns) + Number(row.held_ns),
			longest_ns: Math.max(Number(sum.longest_ns), Number(row.longest_ns)),
		});
	}
	return [...sums.values()].sort((a, b) => Number(b.held_ns) - Number(a.held_ns));
}

/** @type {Record<string, Row[] | undefined>} */
const TABLE_ROWS = {
	callers: data.report.callers,
	changes: data.report.changes,
	waiters: (data.report.holders || []).filter(isWait).sort((a, b) =>
		Number(b.deadlock) - Number(a.deadlock) || Number(b.age_ns) - Number(a.age_ns)),
	holders: (data.report.holders || []).filter(row => !isWait(row)),
	'waiting-by-holder': waitingBy(HOLDER_COLUMNS),
	'waiting-by-waiter': waitingBy([...CALLER_COLUMNS, ...CAUSE_COLUMNS]),
	totals: (data.report.totals || []).filter(row => !isWait(row)),
};

/** @type {[id: string, title: string, columns: Column[]][]} */
const TABLES = [
	['callers', 'Callers', [['count', 'Count', spell.count], ['share', 'Share', spell.share], ...KEY_COLUMNS,
		['total_ns', 'Total', spell.time], ['mean_ns', 'Mean', spell.time], ['least_ns', 'Min', spell.time],
		['greatest_ns', 'Max', spell.time], ['durations', 'Durations'],
		...valueColumns([['sum', '', 'Sum'], ['last', '', 'Last'],
			['least', '', 'Least'], ['greatest', '', 'Greatest']]),
		['tasks', 'Tasks'], ...CAUSE_COLUMNS]],
	['changes', 'Changes', [['before', 'Before', spell.count], ['after', 'After', spell.count],
		['change', 'Change', spell.change], ['rate_before', 'Before/s', spell.count],
		['rate_after', 'After/s', spell.count], ['rate_change', 'Change/s', spell.change],
		['sum_change', 'Growth', spell.value], ['watch', 'Watch'], ...KEY_COLUMNS, ['owner', 'Owner'],
		['unloaded', 'Module unloaded'],
		['total_ns_before', 'Total before', spell.time], ['total_ns_after', 'Total after', spell.time],
		['mean_ns_before', 'Mean before', spell.time], ['mean_ns_after', 'Mean after', spell.time],
		...(data.report.changes || []).some(row => row.label) ?
			valueColumns([['sum', '_before', 'Sum before'], ['sum', '_after', 'Sum after']]) : [],
		...CAUSE_COLUMNS]],
	['waiters', 'Waiters for locks', [['file', 'File'], ['deadlock', 'Deadlock'], ['age_ns', 'Waited', spell.time],
		['task', 'Waiter'], ['pid', 'PID', spell.id], ['object', 'Lock'], ['lock', 'Wants'], ...HOLDER_COLUMNS,
		['holder_state', 'Holder is'], ['holder_at', 'Holder is in'], ['holder_stale', 'Holder seen earlier'],
		['root_object', 'Chain ends at'], ['root_task', 'Root holder'], ['root_holder', 'Unnamed root holder'],
		['root_at', 'Root is in'], ...CALLER_COLUMNS, ['older', 'Older than the watch'], ...CAUSE_COLUMNS]],
	['waiting-by-holder', 'Waiting time by holder', [...WAITING_COLUMNS, ...HOLDER_COLUMNS]],
	['waiting-by-waiter', 'Waiting time by waiter', [...WAITING_COLUMNS, ...CALLER_COLUMNS, ...CAUSE_COLUMNS]],
	['holders', 'Holders at the end', [['file', 'File'], ['watch', 'Watch'], ['object', 'Object'],
		['instance', 'Instance'], ['value', 'Value', spell.value], ...CALLER_COLUMNS, ['unloaded', 'Module unloaded'],
		['owner', 'Owner'], ['setting', 'Setting'], ['task', 'Task'], ['pid', 'PID', spell.id], ['process', 'Process'],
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
	const cell = row[key], name = row[`${key}_name`];

	if (name)
		return visible(String(name));
	if (key === 'text' && typeof cell === 'string')
		return `${visible(cell) || '""'}${row.text_cut ? '... (cut)' : ''}`;
	if (key === 'durations')
		return '';
	if (typeof cell === 'number' && spelling)
		return spelling(cell, row);
	if (!Array.isArray(cell))
		return cell === true ? 'yes' : visible(String(cell || ''));

	const tasks = /** @type {{task: string, count: number}[]} */ (cell).slice(0, 3)
		.map(({task, count}) => cell.length > 1 ? `${task} x${count}` : task);

	return visible([...tasks, ...cell.length > 3 ? [`${cell.length - 3} more`] : []].join(', '));
}

/** @param {Row} row */
function bucketsOf(row) {
	return /** @type {Bucket[]} */ (row.durations || []);
}

/** Every row's histogram has these buckets, by their least durations, so that rows can be compared. */
const BUCKETS = (() => {
	const used = [...new Set((data.report.callers || []).flatMap(bucketsOf).map(bucket => bucket.from_ns))];
	const all = [];

	for (let from = Math.min(...used); from <= Math.max(...used); from = 2 * from || 1)
		all.push(from);
	return all;
})();

/** @param {Bucket[]} buckets */
function histogramOf(buckets) {
	const most = Math.max(...buckets.map(bucket => bucket.count));
	const histogram = element('span', 'histogram', ...BUCKETS.map(from => {
		const bucket = buckets.find(({from_ns: least}) => least === from), bar = element('i', '');

		bar.style.height = bucket ? `max(2px, ${100 * bucket.count / most}%)` : '0';
		return bar;
	}));

	histogram.addEventListener('mousemove', event => showTip(event, [element('div', '', 'Durations'),
		...buckets.map(({from_ns: from, to_ns: to, count}) =>
			element('div', '', `${amount(from, 'ns')} to ${amount(to, 'ns')}: ${amount(count)}`))]));
	histogram.addEventListener('mouseleave', hideTip);
	return histogram;
}

/**
 * @param {Row} row
 * @param {Column} column
 */
function cellOf(row, column) {
	return element('td', column[2] ? 'number' : column[0] === 'text' ? 'text' : '',
		column[0] === 'durations' && row.durations ? histogramOf(bucketsOf(row)) : cellText(row, column));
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
			!search || columns.some(column =>
				(!column[2] || row[`${column[0]}_name`]) && search(cellText(row, column))));

		sought = search;
		body.replaceChildren(...found.slice(0, room).map(row => element('tr', row.winner ? 'winner' : '',
			...columns.map(column => cellOf(row, column)))));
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
		const rows = TABLE_ROWS[rowset] || [];
		const used = columns.filter(([key]) =>
			rows.some(row => Array.isArray(row[key]) ? String(row[key]) : row[key] || row[`${key}_name`] ||
				(['cpu', 'text'].includes(key) && key in row)));

		return rows.length ? [tablePart(rowset, title, rows, used)] : [];
	});
}
