// SPDX-License-Identifier: GPL-2.0-or-later
// The box that describes what is pointed at, or what the keyboard has reached.

const MOST_IN_TIP = 12;

/** @param {(Node | string)[]} children */
function line(...children) {
	return element('div', '', ...children);
}

/**
 * A line for each of the first items, and one that counts the others.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} lineOf
 */
function firstLines(items, lineOf) {
	const others = items.length - MOST_IN_TIP;

	return [...items.slice(0, MOST_IN_TIP).map(lineOf), ...others > 0 ? [line(`and ${amount(others)} more`)] : []];
}

/**
 * @param {{x: number, y: number}} point in the window
 * @param {HTMLElement[]} lines
 */
function showTip({x, y}, lines) {
	const tip = byId('tip');

	tip.replaceChildren(...lines);
	tip.hidden = false;
	tip.style.left = '0';

	const {width, height} = tip.getBoundingClientRect();
	const below = y + 18;

	tip.style.left = `${Math.max(0, Math.min(x + 14, document.body.clientWidth - width - 4))}px`;
	tip.style.top = `${below + height < innerHeight ? below : Math.max(0, y - height - 10)}px`;
}

/**
 * Brings @target into the window, and shows the tip below it.
 * @param {HTMLElement} target
 * @param {number} offset in pixels from its left
 * @param {HTMLElement[]} lines
 */
function showTipAt(target, offset, lines) {
	target.scrollIntoView({block: 'nearest'});

	const {left, bottom} = target.getBoundingClientRect();

	showTip({x: left + offset, y: bottom - 12}, lines);
}

function hideTip() {
	byId('tip').hidden = true;
}

/**
 * Calls @show when the keyboard reaches @target, and hides the tip when the mouse or the keyboard leaves.
 * @param {HTMLElement} target
 * @param {() => void} show
 */
function offerTip(target, show) {
	target.addEventListener('focus', () => target.matches(':focus-visible') && show());
	target.addEventListener('blur', hideTip);
	target.addEventListener('mouseleave', hideTip);
}

/** @param {HTMLElement[]} lines */
function sentenceOf(lines) {
	return lines.map(({textContent}) => String(textContent).trim().replace(/ {2,}/g, ', ')).join('. ');
}
