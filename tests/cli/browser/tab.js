// SPDX-License-Identifier: GPL-2.0-or-later
// One tab of a browser: scripts, the mouse and the keyboard, and what went wrong in it.
'use strict';

const {PATIENCE_MS} = require('./bidi');

const EVENTS = ['log.entryAdded', 'network.beforeRequestSent', 'browsingContext.userPromptOpened'];

// A request that the page's own policy refuses never reaches the network.
const REPORT_REFUSALS = `() => addEventListener('securitypolicyviolation',
	event => console.error('refused: ' + event.blockedURI))`;

class Tab {
	/** Call it once for each browser. */
	static async prepare(connection) {
		await connection.send('session.subscribe', {events: EVENTS});
		await connection.send('script.addPreloadScript', {functionDeclaration: REPORT_REFUSALS});
	}

	/** @param {string} url the only file that it may ask for */
	static async open(connection, url) {
		const {context} = await connection.send('browsingContext.create', {type: 'tab'});

		return new Tab(connection, context, url);
	}

	constructor(connection, context, url) {
		Object.assign(this, {connection, context, url, faults: []});
		this.listener = (method, params) => (params.source || params).context === context && this.hear(method, params);
		connection.on('event', this.listener);
	}

	hear(method, {level, text, request}) {
		if (method === 'log.entryAdded' && level === 'error')
			this.faults.push(text);
		if (method === 'network.beforeRequestSent' && ![this.url, 'about:blank'].includes(request.url.split('#')[0]))
			this.faults.push(`a request for ${request.url}`);
		if (method === 'browsingContext.userPromptOpened')
			this.faults.push('a dialog');
	}

	async close() {
		await this.send('browsingContext.close');
		this.connection.off('event', this.listener);
	}

	send(method, params = {}) {
		return this.connection.send(method, {context: this.context, ...params});
	}

	/** A command of Chromium's own protocol, for what BiDi lacks. */
	async devtools(method, params = {}) {
		const {session} = await this.send('goog:cdp.getSession');

		return (await this.connection.send('goog:cdp.sendCommand', {method, params, session})).result;
	}

	/** The expression must give a string, a number or a boolean, or a promise of one. */
	async evaluate(expression) {
		const {result, exceptionDetails} = await this.connection.send('script.evaluate',
			{expression, target: {context: this.context}, awaitPromise: true});

		if (exceptionDetails)
			throw new Error(`${expression}: ${exceptionDetails.text}`);
		return result.value;
	}

	painted() {
		return this.evaluate('new Promise(done => requestAnimationFrame(() => setTimeout(done)))');
	}

	/** A script fails while one document replaces another, which counts as not yet. */
	async until(condition) {
		for (const end = Date.now() + PATIENCE_MS; !await this.evaluate(`Boolean(${condition})`).catch(() => false);) {
			if (Date.now() > end)
				throw new Error(`it never became true that ${condition}`);
			await new Promise(resolve => setTimeout(resolve, 10));
		}
	}

	go(url) {
		return this.send('browsingContext.navigate', {url, wait: 'complete'});
	}

	mouse(actions) {
		return this.send('input.performActions', {actions: [{type: 'pointer', id: 'mouse', actions}]});
	}

	/** Each chord is a list of keys, which go down in order and up in reverse. */
	keyboard(chords) {
		const actions = chords.flatMap(keys => [...keys.map(value => ({type: 'keyDown', value})),
			...keys.map(value => ({type: 'keyUp', value})).reverse()]);

		return this.send('input.performActions', {actions: [{type: 'key', id: 'keyboard', actions}]});
	}
}

module.exports = {Tab};
