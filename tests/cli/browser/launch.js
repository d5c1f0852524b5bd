// SPDX-License-Identifier: GPL-2.0-or-later
// Starts a headless browser, with an empty profile and no background networking.
'use strict';

const {spawn} = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const {Connection} = require('./bidi');

const CHROMIUM_FLAGS = [
	'--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
	'--disable-component-update', '--disable-sync', '--host-resolver-rules=MAP * ~NOTFOUND',
	'--hide-scrollbars', '--remote-debugging-pipe', ...process.getuid() === 0 ? ['--no-sandbox'] : [],
];

const FIREFOX_PREFERENCES = {
	'app.normandy.enabled': false,
	'browser.newtabpage.enabled': false,
	'browser.region.network.url': '',
	'datareporting.policy.dataSubmissionEnabled': false,
	'extensions.update.enabled': false,
	'media.gmp-manager.updateEnabled': false,
	'network.captive-portal-service.enabled': false,
	'network.connectivity-service.enabled': false,
	'network.dns.disabled': true,
	'network.trr.mode': 5,
	'ui.systemUsesDarkTheme': 0,
};

/** Each says which program to run, what it prints once it listens, and how to begin a session there. */
const KINDS = {
	chromium: {
		command: () => [process.env.CHROMEDRIVER || 'chromedriver', '--port=0'],
		listening: /started successfully on port (\d+)\./,
		async connect(port, profile) {
			const options = {binary: process.env.CHROMIUM, args: [...CHROMIUM_FLAGS, `--user-data-dir=${profile}`]};
			const capabilities = {alwaysMatch: {webSocketUrl: true, 'goog:chromeOptions': options}};
			const reply = await fetch(`http://127.0.0.1:${port}/session`,
				{method: 'POST', body: JSON.stringify({capabilities})});
			const {value} = await reply.json();

			if (value.error)
				throw new Error(value.message);
			return Connection.open(value.capabilities.webSocketUrl.replace('localhost', '127.0.0.1'));
		},
	},
	firefox: {
		command(profile) {
			fs.writeFileSync(path.join(profile, 'user.js'), Object.entries(FIREFOX_PREFERENCES)
				.map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`).join(''));
			return [process.env.FIREFOX || 'firefox-esr', '--headless', '--no-remote', '--profile', profile,
				'--remote-debugging-port', '0'];
		},
		listening: /BiDi listening on ws:\/\/127\.0\.0\.1:(\d+)\n/,
		async connect(port) {
			const connection = await Connection.open(`ws://127.0.0.1:${port}/session`);

			await connection.send('session.new', {capabilities: {}});
			return connection;
		},
	},
};

function portOf(child, listening) {
	let said = '';

	return new Promise((resolve, reject) => {
		for (const stream of [child.stdout, child.stderr])
			stream.on('data', text => listening.test(said += text) && resolve(listening.exec(said)[1]));
		child.on('error', reject);
		child.on('close', () => reject(new Error(`${child.spawnfile} ended: ${said}`)));
	});
}

/** Returns its connection, and a function that ends it and removes its profile. */
async function launch(name) {
	const kind = KINDS[name];

	if (!kind)
		throw new Error(`there is no such browser; there are ${Object.keys(KINDS).join(' and ')}`);

	const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'browse-'));
	const [program, ...args] = kind.command(profile);
	const child = spawn(program, args,
		{stdio: ['ignore', 'pipe', 'pipe'], env: {...process.env, HOME: profile, TMPDIR: profile}});
	// Its helpers share its output, so this waits until none can write to the profile.
	const ended = new Promise(resolve => child.on('close', resolve));
	const close = async () => {
		child.kill();
		await ended;
		fs.rmSync(profile, {recursive: true, maxRetries: 5});
	};

	try {
		return {connection: await kind.connect(await portOf(child, kind.listening), profile), close};
	} catch (error) {
		await close();
		throw error;
	}
}

module.exports = {launch};
