/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * /proc/whocalled/channel, through which "whocalled record" takes the events of its probes.
 * It is private to a module and a tool of one version. Each open file is a channel of its own,
 * and takes these lines:
 *
 *   size KB	allocate the buffers
 *   add NAME	send this probe's events here, and no longer to tracefs
 *   stop	undo every add. When the write returns, the buffers have all their cells.
 *
 * pread() takes whole cells from the buffer whose number is the file offset, and never blocks.
 * poll() waits for a cell, or for any probe or watch to be removed or cleared since the last read.
 */
#ifndef WHOCALLED_CHANNEL_H
#define WHOCALLED_CHANNEL_H

#include <linux/types.h>

#include "abi.h"

/* CPU n has buffer 2n, and buffer 2n + 1 for an NMI that interrupts a hit. */
#define WC_CHANNEL_BUFFERS_A_CPU	2

#define WC_CHANNEL_MAX_KB		(1 << 22)

/* How many texts one buffer's reader must remember. */
#define WC_CHANNEL_TEXTS		2048

enum wc_cell_kind {
	WC_CELL_CALL,	/* an event, which has the text @id and comes from the last task */
	WC_CELL_TEXT,	/* defines the text @id; its strings fill the next cells */
	WC_CELL_TASK,	/* the task of the calls that follow */
	WC_CELL_LOST,	/* so many calls found the buffer full */
};

/* The strings of a text, in order. They have no NUL. */
enum wc_text_string {
	WC_TEXT_PROBE, WC_TEXT_CALLER, WC_TEXT_STACK, WC_TEXT_NOTES, WC_NR_TEXT_STRINGS,
};

struct wc_cell {
	__u32 kind;
	union {
		__u32 id;
		__s32 pid;
	};
	union {
		struct {
			__u64 time;	/* on the boot clock */
			__s64 value;
		};
		struct {
			__u16 lens[WC_NR_TEXT_STRINGS];
			__u64 flags;	/* a WC_FLAG_*, or 0 in a task */
		};
		char comm[WC_COMM_SIZE];
		__u64 lost;
	};
};

/* How many cells the strings of a text fill. */
static inline unsigned int wc_text_cells(const struct wc_cell *text)
{
	unsigned int i, bytes = 0;

	for (i = 0; i < WC_NR_TEXT_STRINGS; i++)
		bytes += text->lens[i];
	return (bytes + sizeof(*text) - 1) / sizeof(*text);
}

#endif /* WHOCALLED_CHANNEL_H */
