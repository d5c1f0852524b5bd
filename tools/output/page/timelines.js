// SPDX-License-Identifier: GPL-2.0-or-later
// Which timelines there are.

/** One for each recording, since their clocks differ. */
function holdTimelines() {
	/** @type {(history: ObjectHistory) => string} */
	const recordingOf = ({file, from, length}) => `${file} ${from} ${length}`;
	const recordings = [...new Set(data.histories.map(recordingOf))];

	return recordings.map((recording, i) => {
		const histories = data.histories.filter(history => recordingOf(history) === recording);
		const {file, from, length} = histories[0];

		return new Timeline(histories.map(history => new Chart(history)), {from, until: from + length}, {
			id: `timeline${i ? i + 1 : ''}`,
			title: recordings.length > 1 ? `Timeline of ${names[file]}` : 'Timeline',
			hint: 'Each value has the colour of its winner. Point for every holder; drag to zoom.',
			noun: 'hold',
		});
	});
}

/** One for each recording that has calls with durations. */
function callTimelines() {
	const files = [...new Set(data.threads.map(thread => thread.file))];
	const hint = 'A call has the colour of its caller, and inner calls lie below it. Point for details; drag to zoom.' +
		(data.callsLeftOut ? ` The shortest ${counted(data.callsLeftOut, 'call')} are not drawn.` : '');

	return files.map((file, i) => {
		const threads = data.threads.filter(thread => thread.file === file);
		const from = Math.max(data.from, threads.reduce((first, thread) => Math.min(first, thread.from), Infinity));
		const charts = threads.map(thread => new CallChart(thread, from)).sort((a, b) => b.busy - a.busy);
		const length = charts.reduce((last, chart) => Math.max(last, chart.until), 0);

		return new Timeline(charts, {from, until: from + length}, {
			id: `calls${i ? i + 1 : ''}`,
			title: files.length > 1 ? `Calls in ${names[file]}` : 'Calls',
			hint,
			noun: 'call',
		});
	});
}
