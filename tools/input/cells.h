/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the cells of the module's channel into the records that its call event has in tracefs. */
#ifndef WHOCALLED_INPUT_CELLS_H
#define WHOCALLED_INPUT_CELLS_H

#include "input/pages.h"
#include "kernel/channel.h"
#include "kernel/raw.h"

/* The fields of the call event, after those of enum wc_text_string. */
enum { CALL_VALUE = WC_NR_TEXT_STRINGS, CALL_HAS_STACK, NR_CALL_FIELDS };

/* What all the buffers of a channel share. Zero-initialise it, and set the first two members. */
struct cell_reader {
	int fd;
	const struct session *session;

	struct raw_layout layout;		/* of the call event */
	int offsets[NR_CALL_FIELDS];

	s64 lost;				/* the calls that the buffers have said they dropped */
	struct error *error;			/* set it before a cursor moves */
	int err;
};

/* @format is that of the call event in tracefs. */
int cells_read_format(struct cell_reader *reader, const char *format, struct error *error);

/*
 * Adds a cursor for one buffer of the channel. Its records have their task's name in priv, and
 * last until it moves. It is at its end whenever the buffer is empty.
 */
int cells_add_cursor(struct cell_reader *reader, struct array *cursors, int buffer);

#endif /* WHOCALLED_INPUT_CELLS_H */
