// SPDX-License-Identifier: GPL-2.0-or-later
// The mouse in a timeline: pointing describes a moment, a click selects it, and a drag zooms.

const LEAST_DRAG_PIXELS = 5;

class TimelineMouse {
	/** @param {Timeline} timeline */
	constructor(timeline) {
		this.timeline = timeline;
		/** @type {number | null} the pixel at which a drag began */
		this.anchor = null;

		timeline.tracks.addEventListener('mousedown', event => {
			this.anchor = event.button ? null : this.pixelOf(event);
		});
		timeline.tracks.addEventListener('mousemove', event => this.point(event));
		timeline.tracks.addEventListener('mouseleave', () => {
			timeline.cursor.hidden = true;
		});
		timeline.tracks.addEventListener('dblclick', () => timeline.zoom(timeline.whole));
		window.addEventListener('mouseup', event => {
			const start = this.anchor;

			this.anchor = null;
			if (start !== null)
				this.release(start, event);
		});
	}

	/** @param {MouseEvent} event */
	pixelOf(event) {
		const {left, width} = this.timeline.axis.getBoundingClientRect();

		return Math.max(0, Math.min(width, event.clientX - left));
	}

	/** @param {MouseEvent} event */
	chartOf({target}) {
		return this.timeline.shown.find(({canvas}) => canvas === target);
	}

	/** @param {number} pixel */
	timeOf(pixel) {
		return this.timeline.span().from + pixel * this.timeline.pixelLength();
	}

	/** @param {MouseEvent} event */
	point(event) {
		const chart = this.chartOf(event), pixel = this.pixelOf(event), time = this.timeOf(pixel);
		const start = this.anchor === null ? pixel : this.anchor, slack = this.timeline.pixelLength();

		this.timeline.cursor.hidden = false;
		this.timeline.cursor.style.left = `${this.timeline.axis.offsetLeft + Math.min(start, pixel)}px`;
		this.timeline.cursor.style.width = `${Math.abs(pixel - start)}px`;
		if (chart)
			showTip(event, chart.describe(time, slack, timeLabel(this.timeline.origin + time, slack)));
		else
			hideTip();
	}

	/**
	 * @param {number} start
	 * @param {MouseEvent} event
	 */
	release(start, event) {
		const end = this.pixelOf(event);

		this.timeline.cursor.hidden = true;
		if (Math.abs(end - start) < LEAST_DRAG_PIXELS)
			this.timeline.select(this.chartOf(event), this.timeOf(end));
		else
			this.timeline.zoom({from: this.timeOf(Math.min(start, end)), until: this.timeOf(Math.max(start, end))});
	}
}
