// SPDX-License-Identifier: GPL-2.0-or-later
// A connection that speaks WebDriver BiDi. It emits the browser's events as "event".
'use strict';

const {EventEmitter, once} = require('events');
// Only Debian's own node looks in /usr/share/nodejs by itself.
module.paths.push('/usr/share/nodejs');
const WebSocket = require('ws');

/** Only a browser that has hung takes this long. */
const PATIENCE_MS = 120000;

class Connection extends EventEmitter {
	static async open(url) {
		const socket = new WebSocket(url);

		await once(socket, 'open');
		return new Connection(socket);
	}

	constructor(socket) {
		super();
		this.socket = socket;
		this.lastId = 0;
		this.waiting = new Map();

		socket.on('message', text => {
			const message = JSON.parse(text);

			if (message.type === 'event')
				this.emit('event', message.method, message.params);
			else if (this.waiting.has(message.id))
				this.waiting.get(message.id)(message);
		});
		socket.on('error', () => socket.terminate());
		socket.on('close', () => this.waiting.forEach(answer => answer({error: 'the browser has gone'})));
	}

	async send(method, params) {
		const id = ++this.lastId;
		let timer;
		const {result, error, message} = await new Promise(answer => {
			this.waiting.set(id, answer);
			timer = setTimeout(answer, PATIENCE_MS, {error: 'no answer'});
			this.socket.send(JSON.stringify({id, method, params}), failure => failure && answer({error: failure}));
		});

		clearTimeout(timer);
		this.waiting.delete(id);
		if (error)
			throw new Error(`${method}: ${error}${message ? `: ${message}` : ''}`);
		return result;
	}
}

module.exports = {Connection, PATIENCE_MS};
