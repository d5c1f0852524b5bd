/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A queue of records in a fixed amount of memory. */
#ifndef WHOCALLED_CMD_RECORDER_RING_H
#define WHOCALLED_CMD_RECORDER_RING_H

#include "kernel/raw.h"

/* Zero-initialise it. */
struct ring {
	char *bytes;		/* size bytes, and then room for one record that is taken out */
	size_t size;
	size_t oldest, used;
	char comm[WC_COMM_SIZE];	/* of the record that is taken out */
};

/* No record is larger than @largest, which with its 32 bytes of overhead is at most @size. */
int ring_init(struct ring *ring, size_t size, size_t largest);

bool ring_has_room(const struct ring *ring, const struct raw_record *record);
void ring_push(struct ring *ring, const struct raw_record *record);

/* Takes the oldest record out, or returns false. Its data is valid until the next call. */
bool ring_pop(struct ring *ring, struct raw_record *record);

void ring_free(struct ring *ring);

#endif /* WHOCALLED_CMD_RECORDER_RING_H */
