// SPDX-License-Identifier: GPL-2.0-or-later
// The heading, the search and the theme. Their keys in the state are search and theme.

function start() {
	const input = /** @type {HTMLInputElement} */ (byId('search'));
	const systemDark = matchMedia('(prefers-color-scheme: dark)');
	const isDark = () => state.text('theme') === 'dark' || (state.text('theme') !== 'light' && systemDark.matches);
	/** @type {Part[]} */
	const parts = [...holdTimelines(), ...callTimelines(), ...data.samples.length ? [new Flame()] : [], ...tables()];

	const draw = () => {
		const typed = state.text('search'), dark = isDark();
		const {search, isBroken, message} = searchFor(typed, ownSearches.has(typed));
		const weight = weights.find(({label}) => label === state.text('weight')) || weights[0];
		const width = document.body.clientWidth;

		// Setting it would move the caret.
		if (input.value !== typed)
			input.value = typed;
		input.setAttribute('aria-invalid', String(isBroken));
		byId('search-note').textContent = message;
		document.documentElement.classList.toggle('dark', dark);
		byId('theme').setAttribute('aria-pressed', String(dark));
		for (const part of parts)
			part.draw({search, weight, dark, width});
	};
	const resize = memo(/** @param {number} _width */ _width => requestAnimationFrame(draw));

	byId('summary').textContent = summary();
	byId('losses').textContent = losses();
	byId('losses').hidden = !losses();
	document.title = `whocalled: ${summary()}`;

	input.addEventListener('input', () => {
		ownSearches.add(input.value);
		state.change({search: input.value}, 'typing');
	});
	bindKeys(input, {Enter: () => ownSearches.add(state.text('search'))}, () => {
		state.endGesture();
		draw();
	});
	input.addEventListener('change', () => state.endGesture());
	byId('theme').addEventListener('click', () => state.change({theme: isDark() ? 'light' : 'dark'}));
	systemDark.addEventListener('change', draw);
	new ResizeObserver(() => resize(document.body.clientWidth)).observe(document.body);
	state.start(() => {
		hideTip();
		draw();
	});
}

start();
