// SPDX-License-Identifier: GPL-2.0-or-later
// What html.c puts in the page.

/** A place in Data.names. */
type Name = number;

/** Times are nanoseconds from ObjectHistory.from. A pid of -1 and a task of "" are not known. */
type Period = [since: number, until: number, value: number, pid: number, task: Name, caller: Name, notes?: Name];

interface ObjectHistory {
	file: Name;
	watch: Name;
	object: Name;
	unit: string;
	limit: boolean;
	from: number;
	length: number;
	steps: [time: number, effective: number][];
	holds: Period[];
	reigns: Period[];
}

/** Times are nanoseconds from Thread.from, moved so that calls nest; the duration is as measured. */
type Call = [since: number, until: number, depth: number, duration: number, target: Name, caller: Name, notes: Name];

/** Its calls are in order of their start, outer ones first. */
interface Thread {
	file: Name;
	thread: Name;
	from: number;
	calls: Call[];
}

type Bucket = { from_ns: number, to_ns: number, count: number };
type Cell = string | number | boolean | { task: string, count: number }[] | Bucket[] | undefined;
type Row = Record<string, Cell>;

/** The same as --format json. */
type JsonReport = Record<string, unknown> & {
	callers?: Row[];
	changes?: Row[];
	holders?: Row[];
	totals?: Row[];
	watches?: { name: string, listed: boolean, age_ns: number, hidden: number }[];
	shortfalls?: { name: string, side?: string, reason: string, count: number, remark: string }[];
	remarks?: { watch: string, remark: string }[];
	filtered: number;
	inexact: { name: string, gaps?: number }[];
};

interface Data {
	report: JsonReport;
	/**
	 * Each has calls a second, and then enum metric; in a diff, those of after
	 * and then those of before. Its frames follow, outermost first.
	 */
	samples: number[][];
	histories: ObjectHistory[];
	threads: Thread[];
	/** The shortest calls, if there were too many for the page. */
	callsLeftOut: number;
	/** A name that is not a site in a function is its own function. The frames of a cause are marked. */
	names: [text: string, inFunction: Name, ofCause?: true][];
	bySite: boolean;
	bySum: boolean;
	byTime: boolean;
}
