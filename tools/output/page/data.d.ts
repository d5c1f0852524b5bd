// SPDX-License-Identifier: GPL-2.0-or-later
// What html.c puts in the page.

/** A place in Data.names. */
type Name = number;

/** A place in Data.trails. */
type Trail = number;

/**
 * Times are nanoseconds from ObjectHistory.from. A pid of -1 and a task of "" are not known.
 * A wait for a lock has a period for each holder of the lock. Only the first counts, as in the totals.
 */
type Period = [
	since: number, until: number, value: number, pid: number, task: Name, caller: Name, notes: Name,
	trail: Trail, beganEarlier: 0 | 1, goesOn: 0 | 1, isCountedEarlier: 0 | 1,
];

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
type Call = [
	since: number, until: number, depth: number, duration: number, target: Name, caller: Name, notes: Name,
	trail: Trail,
];

/** Its calls are in order of their start, outer ones first. */
interface Thread {
	file: Name;
	thread: Name;
	from: number;
	calls: Call[];
}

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
	 * Each has its enum sample_kind; its place among the report's rows of that kind, or -1; its Trail;
	 * and the Names of what its sum is of and of that sum's unit, which are "" if it has none.
	 * Then it has the depth of its stack.
	 * Last are calls a second and enum metric; in a diff, those of after and then those of before.
	 */
	samples: number[][];
	/** Pairs of a caller and a callee, each pair once. The caller of an outermost frame is -1. */
	edges: Name[];
	/**
	 * The frames of all samples, outermost first. Each is its place among the edges of its caller,
	 * in base 26. The last digit is a small letter, and any others are capitals.
	 */
	stacks: string;
	histories: ObjectHistory[];
	threads: Thread[];
	/** The ages of memory: a place in report.holders, a power of two, and the objects from that age to twice it. */
	ages: [row: number, from: number, count: number][];
	/** The names that a search can find something by, such as its task. */
	trails: Name[][];
	/** --from, in the trace's own time; or 0. */
	from: number;
	/** The shortest calls, if there were too many for the page. */
	callsLeftOut: number;
	/** A name that is not a site in a function is its own function. The frames of a cause are marked. */
	names: [text: string, inFunction: Name, ofCause?: true][];
	bySite: boolean;
	bySum: boolean;
	byTime: boolean;
	/** --by has a key that only live holds have. */
	byLive: boolean;
	/** It is a diff of live holds, which are counted as calls are. */
	countsHolds: boolean;
}
