// SPDX-License-Identifier: GPL-2.0-or-later
// What a test can do. Each step takes the tab and then its arguments, and what it returns is printed.
//
// A TARGET is a CSS selector, and then "=TEXT" for the matches that have just that text.
// A SHARE is a part of the target's width, from 0 to 1.
'use strict';

const fs = require('fs');
const path = require('path');

/** WebDriver's codes. Any other key is its own character. */
const KEYS = {
	Backspace: '\ue003', Tab: '\ue004', Enter: '\ue006', Shift: '\ue008', Control: '\ue009', Escape: '\ue00c',
	Space: ' ', End: '\ue010', Home: '\ue011', Left: '\ue012', Up: '\ue013', Right: '\ue014', Down: '\ue015',
};

const PRESS = {type: 'pointerDown', button: 0}, RELEASE = {type: 'pointerUp', button: 0};

function all(target) {
	const [selector, text] = target.split(/=(.*)/);

	return `[...document.querySelectorAll(${JSON.stringify(selector)})]` +
		(text ? `.filter(e => e.textContent === ${JSON.stringify(text)})` : '');
}

/** Scrolls to the target, and returns the action that moves the mouse there. */
async function moveTo(tab, target, share) {
	const box = JSON.parse(await tab.evaluate(`JSON.stringify(${all(target)}.slice(0, 1).map(e =>
		(e.scrollIntoView({block: 'center'}), e.getBoundingClientRect())))`))[0];

	if (!box)
		throw new Error(`nothing matches ${target}`);
	await tab.painted();
	return {type: 'pointerMove', x: Math.round(box.left + box.width * share), y: Math.round(box.top + box.height / 2)};
}

async function traverse(tab, delta) {
	const left = await tab.evaluate('location.href');

	await tab.send('browsingContext.traverseHistory', {delta});
	await tab.until(`location.href !== ${JSON.stringify(left)} && document.readyState === 'complete'`);
}

/** Steps that print nothing. */
const actions = {
	point: async (tab, target, share) => tab.mouse([await moveTo(tab, target, share)]),
	click: async (tab, target) => tab.mouse([await moveTo(tab, target, 0.5), PRESS, RELEASE]),
	drag: async (tab, target, from, to) => tab.mouse([await moveTo(tab, target, from), PRESS,
		await moveTo(tab, target, (Number(from) + Number(to)) / 2), await moveTo(tab, target, to), RELEASE]),

	// Such as "Tab Shift+Tab Enter +".
	press: (tab, chords) =>
		tab.keyboard(chords.split(' ').map(chord => chord.split(/\b\+\b/).map(key => KEYS[key] || key))),
	// Presses Tab until the target has the focus.
	async reach(tab, target) {
		for (let left = 100; !await tab.evaluate(`${all(target)}.includes(document.activeElement)`); left--) {
			if (!left)
				throw new Error(`Tab does not reach ${target}`);
			await actions.press(tab, 'Tab');
		}
	},
	async search(tab, text) {
		await actions.click(tab, '#search');
		await tab.keyboard([[KEYS.Control, 'a'], ...[...text || KEYS.Backspace].map(key => [key])]);
	},
	// Goes to an option of a menu with the arrow keys.
	async choose(tab, text) {
		const distance = await tab.evaluate(`(option => (option.parentNode.focus(),
			option.index - option.parentNode.selectedIndex))(${all(`option=${text}`)}[0])`);

		await tab.keyboard(Array(Math.abs(distance)).fill([distance < 0 ? KEYS.Up : KEYS.Down]));
	},

	back: tab => traverse(tab, -1),
	forward: tab => traverse(tab, 1),
	reload: tab => tab.send('browsingContext.reload', {wait: 'complete'}),
	leave: tab => tab.go('about:blank'),
	// Opens the present address afresh, as whoever is sent it does.
	async reopen(tab) {
		const url = await tab.evaluate('location.href');

		await actions.leave(tab);
		await tab.go(url);
	},
	// As if it were typed in the address bar.
	async fragment(tab, text) {
		await tab.go(`${tab.url}#${text}`);
	},

	until: (tab, condition) => tab.until(condition),
	async size(tab, width, height) {
		await tab.send('browsingContext.setViewport', {viewport: {width: Number(width), height: Number(height)}});
		await tab.until(`innerWidth === ${width}`);
	},
	// The system's light or dark setting. Only Chromium can pretend one.
	scheme: (tab, value) =>
		tab.devtools('Emulation.setEmulatedMedia', {features: [{name: 'prefers-color-scheme', value}]}),
	async shot(tab, file) {
		const {data} = await tab.send('browsingContext.captureScreenshot');

		fs.writeFileSync(path.resolve(tab.folder, file), data, 'base64');
	},
};

/** Steps that print a line. */
const questions = {
	text: (tab, target) => tab.evaluate(`${all(target)}.filter(e => e.checkVisibility())
		.map(e => e.innerText.replace(/\\s+/g, ' ').trim()).join(' | ')`),
	eval: (tab, expression) => tab.evaluate(expression),
	// The CPU time of the page's thread since the first such step, in milliseconds. Only Chromium tells.
	async cpu(tab) {
		await tab.devtools('Performance.enable');

		const {metrics} = await tab.devtools('Performance.getMetrics');

		return Math.round(1000 * metrics.find(({name}) => name === 'ThreadTime').value);
	},
};

/** Takes the steps that @words name, and adds what they print to @lines. */
async function takeSteps(tab, words, lines) {
	for (const left = [...words]; left.length;) {
		const name = left.shift(), step = actions[name] || questions[name];

		if (!step || left.length < step.length - 1)
			throw new Error(`${name} is not a step, or lacks an argument`);
		await tab.painted();

		const answer = await step(tab, ...left.splice(0, step.length - 1));

		if (questions[name])
			lines.push(String(answer));
	}
}

module.exports = {takeSteps};
