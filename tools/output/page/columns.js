// SPDX-License-Identifier: GPL-2.0-or-later
// The kinds of column that the tables have. A key is that of --format json.

/**
 * @typedef {object} Column
 * @property {string} key its name in the state
 * @property {string} title
 * @property {string} className of its cells
 * @property {(row: Row) => boolean} has the column is left out if no row has anything in it
 * @property {(row: Row) => string | HTMLElement} show
 * @property {(row: Row) => string | number} order
 */

/** @typedef {(value: number, row: Row) => string} Spelling */

/** @type {Record<string, Spelling>} */
const spell = {
	id: value => String(value),
	count: value => amount(value),
	change: value => signed(value),
	share: value => percent(value, 100),
	time: value => amount(value, 'ns'),
	value: (value, row) => valueLabel(value, String(row.unit || '')),
	sum: (value, row) => amount(value, String(row.unit || '')),
	growth: (value, row) => signed(value, String(row.unit || '')),
};

/**
 * @param {string} key
 * @param {string} title
 * @param {(row: Row) => string} textOf
 * @returns {Column}
 */
function textColumn(key, title, textOf = row => row[key] === true ? 'yes' : String(row[key] || '')) {
	/** @type {(row: Row) => string} */
	const show = row => visible(textOf(row));

	return {key, title, className: '', has: row => Boolean(textOf(row)), show, order: show};
}

/**
 * A number that has a name shows the name. 0 is a number like any other.
 * @param {string} key
 * @param {string} title
 * @param {Spelling} spelling
 * @param {(row: Row) => Cell} valueOf
 * @returns {Column}
 */
function numberColumn(key, title, spelling, valueOf = row => row[key]) {
	/** @type {(row: Row) => boolean} */
	const has = row => valueOf(row) !== undefined;

	return {
		key,
		title,
		className: 'number',
		has,
		show: row => has(row) ? visible(String(row[`${key}_name`] || spelling(Number(valueOf(row)), row))) : '',
		order: row => has(row) ? Number(valueOf(row)) : -Number.MAX_VALUE,
	};
}

/**
 * A function as the graph spells it.
 * @param {string} key
 * @param {string} moduleKey
 * @param {string} title
 */
function functionColumn(key, moduleKey, title) {
	return textColumn(key, title, row => row[key] ? `${row[key]}${row[moduleKey] ? ` [${row[moduleKey]}]` : ''}` : '');
}

const CALLER_COLUMNS = [
	functionColumn('caller', 'module', 'Caller'),
	textColumn('module', 'Module', row => 'module' in row && !row.caller ? String(row.module || 'vmlinux') : ''),
	textColumn('site', 'Site'),
];

const CAUSE_COLUMNS = [
	functionColumn('cause', 'cause_module', 'Cause'), textColumn('cause_site', 'Cause\'s site'),
	textColumn('cause_kind', 'Hand-off'), textColumn('cause_task', 'Cause\'s task'),
	numberColumn('cause_pid', 'Cause\'s PID', spell.id), textColumn('cause_cut', 'Not followed further'),
].map(column => ({...column, className: `${column.className} cause`}));

const STRING_COLUMN = {
	...textColumn('text', 'Value', row => 'text' in row ? `${row.text || '""'}${row.text_cut ? '... (cut)' : ''}` : ''),
	className: 'text',
};

const TASKS_COLUMN = textColumn('tasks', 'Tasks', row => {
	const tasks = /** @type {{task: string, count: number}[]} */ (row.tasks);
	const first = tasks.slice(0, 3).map(({task, count}) => tasks.length > 1 ? `${task} x${count}` : task);

	return [...first, ...tasks.length > 3 ? [`${tasks.length - 3} more`] : []].join(', ');
});

/** The first value's keys have no number. */
const VALUE_NUMBERS = ['', '2', '3', '4'];

/**
 * The columns of each value. If all rows that have the value give it one label, the titles name it.
 * @param {(number: string, ending: string) => Column[]} columnsOf @ending goes after each title
 */
function valueColumns(columnsOf) {
	return VALUE_NUMBERS.flatMap(number => {
		const columns = columnsOf(number, '');
		const rows = callRows.filter(row => columns.some(({has}) => has(row)));
		const labels = new Set(rows.map(row => row[`label${number}`])), [label] = labels;
		const ending = labels.size === 1 && label ? ` (${visible(String(label))})` : number && ` ${number}`;
		const operand = labels.size > 1 ? [textColumn(`label${number}`, `Operand${ending}`)] : [];

		return [...operand, ...columnsOf(number, ending)];
	});
}

/**
 * The module gives a probe that has no value a sum of 0, which is not worth a column.
 * @param {string} key
 * @param {string} title
 */
function sumColumn(key, title) {
	return numberColumn(key, title, spell.sum, row => summedRows.has(row) ? row[key] : undefined);
}

/**
 * The last, least or greatest value. The events of a probe that has no value give 0 for these too.
 * @param {string} key
 * @param {string} title
 */
function rangeColumn(key, title) {
	return numberColumn(key, title, spell.value, row => 'sum' in row && !summedRows.has(row) ? undefined : row[key]);
}

/**
 * The sums of one value in a diff. A side that has no calls has no sum, which counts as 0.
 * @param {string} number
 * @param {string} ending
 */
function sumChangeColumns(number, ending) {
	const [before, after] = [`sum${number}_before`, `sum${number}_after`];
	/** @type {(row: Row) => boolean} */
	const isKnown = row => summedRows.has(row) && (before in row || after in row) &&
		(before in row || !row.before) && (after in row || !row.after);

	return [
		sumColumn(before, `Sum before${ending}`), sumColumn(after, `Sum after${ending}`),
		numberColumn(`sum${number}_change`, `Growth${ending}`, spell.growth,
			row => isKnown(row) ? Number(row[after] || 0) - Number(row[before] || 0) : undefined),
	];
}

const STATUS_COLUMN = textColumn('status', 'New or gone', row => !row.before ? 'new' : !row.after ? 'gone' : '');

/**
 * How each row of a diff changed, in the weight and the colours of the graph.
 * @param {Weight} weight
 * @returns {Column}
 */
function trendColumn(weight) {
	const sides = new Map(callRows.map(row => [row, totalOf(samplesOf(row), weight)]));
	/** @type {(row: Row) => Sides} */
	const sidesOf = row => sides.get(row) || {before: 0, after: 0};
	/** @type {(row: Row) => number} */
	const order = row => sidesOf(row).after - sidesOf(row).before;

	return {
		key: 'trend',
		title: `Change in ${weight.label}`,
		className: '',
		has: () => true,
		show: row => element('span', '', paintChange(element('span', 'swatch'), sidesOf(row)),
			signed(order(row), weight.unit) + (sidesOf(row).before ? ` (${percentChange(sidesOf(row))})` : '')),
		order,
	};
}

/**
 * How many of each row's calls or holds match.
 * @param {Search} search
 */
function matchedColumns(search) {
	/** @type {(side: number) => (row: Row) => number} */
	const count = side => row => search.among(samplesOf(row))
		.reduce((total, i) => total + data.samples[i][side + CALLS] + data.samples[i][side + HOLDS], 0);

	return [
		...isDiff ? [numberColumn('matched_before', 'Matched before', spell.count, count(BEFORE))] : [],
		numberColumn('matched', isDiff ? 'Matched after' : 'Matched', spell.count, count(0)),
	];
}
