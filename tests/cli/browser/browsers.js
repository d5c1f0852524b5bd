// SPDX-License-Identifier: GPL-2.0-or-later
// Takes the same steps in several browsers at once. Each is started when it is first needed.
'use strict';

const path = require('path');
const {pathToFileURL} = require('url');
const {launch} = require('./launch');
const {takeSteps} = require('./steps');
const {Tab} = require('./tab');

/** Where one browser's lines first differ from another's, if they do. */
function disagreement(one, other) {
	const at = one.lines.findIndex((line, i) => line !== other.lines[i]);

	return at < 0 ? [] : [`line ${at + 1} differs:\n${one.name}: ${one.lines[at]}\n${other.name}: ${other.lines[at]}`];
}

class Browsers {
	constructor() {
		this.running = new Map();
	}

	async connectionTo(name) {
		if (!this.running.has(name)) {
			this.running.set(name, await launch(name));
			await Tab.prepare(this.running.get(name).connection);
		}
		return this.running.get(name).connection;
	}

	async visitIn(name, {folder, page, words}) {
		const [file, fragment] = page.split(/(#.*)/);
		const url = pathToFileURL(path.resolve(folder, file)).href;
		const lines = [], faults = [];

		try {
			const tab = Object.assign(await Tab.open(await this.connectionTo(name), url), {folder});

			try {
				await takeSteps(tab, ['size', '1200', '800'], lines);
				await tab.go(url + (fragment || ''));
				await takeSteps(tab, words, lines);
			} finally {
				await tab.close();
				faults.push(...tab.faults);
			}
		} catch (error) {
			faults.push(error.message);
		}
		return {name, lines, faults: faults.map(fault => `${name}: ${fault}`)};
	}

	async visit(request) {
		const [first, ...others] = await Promise.all(request.names.map(name => this.visitIn(name, request)));
		const faults = [first, ...others].flatMap(visit => visit.faults);

		if (!faults.length)
			faults.push(...others.flatMap(other => disagreement(first, other)));
		return {lines: first.lines, faults};
	}

	close() {
		return Promise.all([...this.running.values()].map(async ({connection, close}) => {
			// It may be gone before it answers.
			await connection.send('browser.close', {}).catch(() => {});
			await close();
		}));
	}
}

module.exports = {Browsers};
