// SPDX-License-Identifier: GPL-2.0-or-later
// Keeps the browsers running behind a Unix socket, since starting them takes longer than most tests.
// A client sends one request as JSON, and gets one answer. The request null ends the server.
'use strict';

const {fork} = require('child_process');
const {once} = require('events');
const fs = require('fs');
const net = require('net');
const {Browsers} = require('./browsers');

function receive(stream) {
	let text = '';

	stream.setEncoding('utf8').on('data', more => text += more);
	return once(stream, 'end').then(() => JSON.parse(text));
}

function serve(socket) {
	const browsers = new Browsers();
	const server = net.createServer({allowHalfOpen: true}, async client => {
		const request = await receive(client);

		if (!request)
			server.close();
		client.end(JSON.stringify(await (request ? browsers.visit(request) : browsers.close())));
	});

	server.listen(socket, () => process.send('listening'));
}

async function ask(socket, request) {
	if (!fs.existsSync(socket)) {
		const server = fork(__filename, [socket], {stdio: ['ignore', 'ignore', 'ignore', 'ipc']});

		await new Promise((resolve, reject) => server.on('message', resolve)
			.on('exit', () => reject(new Error(`cannot listen at ${socket}`))));
		server.disconnect();
		server.unref();
	}
	return receive(net.connect(socket).end(JSON.stringify(request)));
}

function quit(socket) {
	return fs.existsSync(socket) && ask(socket, null);
}

if (require.main === module)
	serve(process.argv[2]);

module.exports = {ask, quit};
