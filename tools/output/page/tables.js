// SPDX-License-Identifier: GPL-2.0-or-later
// Which tables there are, and their columns.

const TASK_COLUMNS = [textColumn('task', 'Task'), numberColumn('pid', 'PID', spell.id)];

const PROCESS_COLUMNS = [...TASK_COLUMNS, textColumn('process', 'Process'), numberColumn('tgid', 'TGID', spell.id),
	textColumn('exited', 'Exited')];

const KEY_COLUMNS = [textColumn('event', 'Event'), textColumn('target', 'Target'), textColumn('object', 'Object'),
	...CALLER_COLUMNS, ...TASK_COLUMNS, numberColumn('cpu', 'CPU', spell.id),
	numberColumn('value', 'Value', spell.value), STRING_COLUMN, numberColumn('bucket_ns', 'Duration from', spell.time)];

const BLOCKER_COLUMNS = [textColumn('holder_task', 'Holder'), numberColumn('holder_pid', 'Holder\'s PID', spell.id),
	textColumn('holder', 'Unnamed holder')];

const FILE_COLUMN = textColumn('file', 'File');
const WATCH_COLUMN = textColumn('watch', 'Watch');
const OWNER_COLUMN = textColumn('owner', 'Owner');
const UNLOADED_COLUMN = textColumn('unloaded', 'Module unloaded');
const UNEXPLAINED_COLUMN = textColumn('unexplained', 'Unexplained');
const OLDER_COLUMN = textColumn('older', 'Older than the watch');

/**
 * @param {Spelling} spelling
 * @param {Record<string, string>} titles by key
 */
function numberColumns(spelling, titles) {
	return Object.entries(titles).map(([key, title]) => numberColumn(key, title, spelling));
}

/** @param {Record<string, string>} titles by key */
function textColumns(titles) {
	return Object.entries(titles).map(([key, title]) => textColumn(key, title));
}

function callerColumns() {
	return [
		numberColumn('count', 'Count', spell.count), numberColumn('share', 'Share', spell.share), ...KEY_COLUMNS,
		...numberColumns(spell.time, {total_ns: 'Total', mean_ns: 'Mean', least_ns: 'Min', greatest_ns: 'Max'}),
		durationsColumn(), ...CAUSE_COLUMNS,
		...valueColumns((number, ending) => [
			sumColumn(`sum${number}`, `Sum${ending}`), rangeColumn(`last${number}`, `Last${ending}`),
			rangeColumn(`least${number}`, `Least${ending}`), rangeColumn(`greatest${number}`, `Greatest${ending}`),
		]),
		TASKS_COLUMN,
	];
}

function changeColumns() {
	return [
		STATUS_COLUMN, WATCH_COLUMN, ...KEY_COLUMNS, OWNER_COLUMN, UNLOADED_COLUMN,
		...numberColumns(spell.count, {before: 'Before', after: 'After'}),
		numberColumn('change', 'Change', spell.change),
		...numberColumns(spell.count, {rate_before: 'Before/s', rate_after: 'After/s'}),
		numberColumn('rate_change', 'Change/s', spell.change),
		...numberColumns(spell.time, {total_ns_before: 'Total before', total_ns_after: 'Total after',
			mean_ns_before: 'Mean before', mean_ns_after: 'Mean after'}),
		...valueColumns(sumChangeColumns), ...CAUSE_COLUMNS,
	];
}

function waiterColumns() {
	return [
		FILE_COLUMN, textColumn('deadlock', 'Deadlock'), numberColumn('age_ns', 'Waited', spell.time),
		textColumn('task', 'Waiter'), numberColumn('pid', 'PID', spell.id),
		...textColumns({object: 'Lock', lock: 'Wants'}), ...BLOCKER_COLUMNS,
		...textColumns({holder_state: 'Holder is', holder_at: 'Holder is in', holder_stale: 'Holder seen earlier',
			root_object: 'Chain ends at', root_task: 'Root holder', root_holder: 'Unnamed root holder',
			root_at: 'Root is in'}),
		...CALLER_COLUMNS, OLDER_COLUMN, ...CAUSE_COLUMNS,
	];
}

/** @param {Column[]} keys */
function waitingColumns(keys) {
	return [numberColumn('holds', 'Waits', spell.count),
		...numberColumns(spell.time, {held_ns: 'Waited', longest_ns: 'Longest'}), ...keys];
}

/** The row of unexplained memory has only a size, and no objects or ages. */
function memoryColumns() {
	/** @type {(key: string, title: string, spelling: Spelling) => Column} */
	const ofObjects = (key, title, spelling) =>
		numberColumn(key, title, spelling, row => row.unexplained ? undefined : row[key]);

	return [
		FILE_COLUMN, numberColumn('value', 'Size', spell.sum), ofObjects('holds', 'Objects', spell.count),
		ofObjects('age_ns', 'Oldest', spell.time), ofObjects('youngest_ns', 'Youngest', spell.time), agesColumn(),
		textColumn('object', 'Kind'), ...CALLER_COLUMNS, UNLOADED_COLUMN, UNEXPLAINED_COLUMN, ...PROCESS_COLUMNS,
		...CAUSE_COLUMNS,
	];
}

/** A single hold has the key "paired", and a group does not. */
function holderColumns() {
	return [
		FILE_COLUMN, WATCH_COLUMN, ...textColumns({object: 'Object', instance: 'Instance'}),
		numberColumn('value', 'Value', spell.value), ...CALLER_COLUMNS, UNLOADED_COLUMN, OWNER_COLUMN,
		UNEXPLAINED_COLUMN, textColumn('setting', 'Setting'), ...PROCESS_COLUMNS,
		numberColumn('holds', 'Holds', spell.count, row => 'paired' in row ? undefined : row.holds),
		...numberColumns(spell.time, {age_ns: 'Age', youngest_ns: 'Youngest'}), OLDER_COLUMN,
		numberColumn('winning_ns', 'Winning for', spell.time, row => row.winner ? row.winning_ns : undefined),
		...textColumns({idle_limit: 'Overruled by', netted: 'Puts matched by', idle: 'Idle thread'}),
		...numberColumns(spell.count, {gets: 'Gets', puts: 'Puts'}), ...CAUSE_COLUMNS,
	];
}

function totalColumns() {
	return [
		WATCH_COLUMN, ...CALLER_COLUMNS, numberColumn('holds', 'Holds', spell.count),
		...numberColumns(spell.time, {held_ns: 'Held', winning_ns: 'Winning', longest_ns: 'Longest'}),
		...numberColumns(spell.count, {unchanged: 'Unchanged', stray: 'Stray'}), ...CAUSE_COLUMNS,
	];
}

function tables() {
	const waiters = holderRows.filter(isWait)
		.sort((a, b) => Number(b.deadlock) - Number(a.deadlock) || Number(b.age_ns) - Number(a.age_ns));
	const byHolder = BLOCKER_COLUMNS, byWaiter = [...CALLER_COLUMNS, ...CAUSE_COLUMNS];
	/** @type {(columns: Column[]) => Row[]} */
	const waiting = columns => waitingBy(row => columns.map(({show}) => show(row)));
	/** @type {[id: string, title: string, rows: Row[], columns: () => Column[]][]} */
	const all = [
		['callers', 'Callers', data.report.callers || [], callerColumns],
		['changes', 'Changes', data.report.changes || [], changeColumns],
		['waiters', 'Waiters for locks', waiters, waiterColumns],
		['waiting-by-holder', 'Waiting time by holder', waiting(byHolder), () => waitingColumns(byHolder)],
		['waiting-by-waiter', 'Waiting time by waiter', waiting(byWaiter), () => waitingColumns(byWaiter)],
		['memory', 'Live memory', holderRows.filter(isMemory), memoryColumns],
		['holders', 'Holders at the end', holderRows.filter(row => !isWait(row) && !isMemory(row)), holderColumns],
		['totals', 'Holds by caller', totalRows.filter(row => !isWait(row)), totalColumns],
	];

	return all.filter(([, , rows]) => rows.length)
		.map(([id, title, rows, columns]) => new Table(id, title, rows, columns()));
}
