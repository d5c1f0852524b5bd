// SPDX-License-Identifier: GPL-2.0-or-later
// One table. Its keys in the state are ID-sort and ID-rows.

const ROWS_AT_A_TIME = 25;

const collator = new Intl.Collator('en', {numeric: true});

class Table {
	/**
	 * @param {string} id
	 * @param {string} title
	 * @param {Row[]} rows
	 * @param {Column[]} columns
	 */
	constructor(id, title, rows, columns) {
		this.id = id;
		this.rows = rows;
		this.fixed = columns.filter(({has}) => rows.some(has));
		this.drawHead = memo(this.drawHead.bind(this));
		this.drawBody = memo(this.drawBody.bind(this));

		this.note = element('p', '');
		this.head = element('tr', '');
		this.body = element('tbody', '');
		this.more = button('more', 'Show more', () => state.change({[`${id}-rows`]: 4 * this.body.rows.length}));

		const table = element('table', '', element('thead', '', this.head), this.body);
		const section = element('section', '', element('div', 'bar', element('h2', '', title), this.note),
			element('div', 'scroll', table), this.more);

		table.setAttribute('aria-label', title);
		section.id = id;
		byId('tables').append(section);
	}

	/** @param {View} view */
	draw({search, weight}) {
		const compared = isDiff ? weight : null;

		this.drawBody(this.drawHead(search, compared), search, compared, state.list(`${this.id}-sort`),
			state.room(this.id, ROWS_AT_A_TIME));
	}

	/**
	 * Returns the columns.
	 * @param {Search | null} search
	 * @param {Weight | null} compared
	 */
	drawHead(search, compared) {
		const trend = compared ? [trendColumn(compared)] : [];
		const columns = [...trend, ...search ? matchedColumns(search) : [], ...this.fixed];

		this.head.replaceChildren(...columns.map(column =>
			element('th', column.className, button('', column.title, () => this.sortBy(column)))));
		return columns;
	}

	/**
	 * Numbers go down first, and text up.
	 * @param {Column} column
	 */
	sortBy({key, order}) {
		const [was, way] = state.list(`${this.id}-sort`);
		const isDown = was === key ? way !== 'down' : typeof order(this.rows[0]) === 'number';

		state.change({[`${this.id}-sort`]: [key, isDown ? 'down' : 'up']});
	}

	/**
	 * @param {Column[]} columns
	 * @param {Search | null} search
	 * @param {Weight | null} compared
	 * @param {string[]} sort
	 * @param {number} room
	 */
	drawBody(columns, search, compared, [key, way], room) {
		const sorted = columns.find(column => column.key === key), isDown = way === 'down';
		let found = this.rows.filter(row => !search || search.among(samplesOf(row)).length);

		if (sorted)
			found = inOrder(found, sorted.order, isDown);
		else if (compared)
			found = inOrder(found, row => Math.abs(Number(columns[0].order(row))), true);

		columns.forEach((column, i) => column === sorted ?
			this.head.cells[i].setAttribute('aria-sort', isDown ? 'descending' : 'ascending') :
			this.head.cells[i].removeAttribute('aria-sort'));
		this.body.replaceChildren();
		for (const row of found.slice(0, room))
			this.body.append(element('tr', row.winner ? 'winner' : '',
				...columns.map(({className, show}) => element('td', className, show(row)))));
		this.note.textContent = [
			`${amount(this.body.rows.length)} of ${counted(this.rows.length, 'row')}.`,
			...this.rows.some(row => row.winner) ? ['Winners are bold.'] : [],
			...compared ? [this.changeNote(compared)] : [],
		].join(' ');
		this.more.hidden = found.length <= room;
	}

	/** @param {Weight} weight */
	changeNote(weight) {
		const counts = ['new', 'gone'].map(status =>
			`${amount(this.rows.filter(row => STATUS_COLUMN.show(row) === status).length)} ${status}`);

		return `${counts.join(', ')}. In all, ${comparison(totalOf([...data.samples.keys()], weight), weight)}.`;
	}
}

/**
 * Rows that tie keep the report's order.
 * @param {Row[]} rows
 * @param {(row: Row) => string | number} order
 * @param {boolean} isDown
 */
function inOrder(rows, order, isDown) {
	return rows.map(row => ({row, value: order(row)}))
		.sort(({value: a}, {value: b}) =>
			(isDown ? -1 : 1) * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b))))
		.map(({row}) => row);
}
