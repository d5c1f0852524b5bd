/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The keys that name the interrupt in which a hit was made, and the hand-off that led to it.
 * Rows and events have the same ones: see docs/formats.md. Each function that returns an int
 * returns -EBADMSG for keys that make no sense.
 */
#ifndef WHOCALLED_INPUT_NOTES_H
#define WHOCALLED_INPUT_NOTES_H

#include "input/reader.h"
#include "util/row.h"

/* Each member is NULL if the row does not have its keys. */
struct notes {
	struct task *interrupt;
	struct cause *cause;
};

int notes_from_fields(struct reader *reader, struct fields *fields, struct notes *notes);

/* Gives @slot the notes in @text, which has only keys and values, and may be empty. */
int notes_read(struct reader *reader, struct span text, struct slot *slot);

/* The same for a call event, whose notes may begin with the keys of values.h. */
int notes_read_values(struct reader *reader, struct span text, struct slot *slot);

/* Goes round notes_read_values() if the event can have only one plain number, as most do. */
static __always_inline int notes_read_call(struct reader *reader, struct span text, struct slot *slot)
{
	/* Only context= and cause=, which come after the values, begin with "c". */
	if (!reader->has_legend && (text.len < 2 || text.at[*text.at == ' '] == 'c'))
		return text.len ? notes_read(reader, text, slot) : 0;
	return notes_read_values(reader, text, slot);
}

/*
 * The interrupt that the flags of a trace's entry show, whose handler is not known.
 * Returns NULL if memory runs out.
 */
struct task *notes_flagged_interrupt(struct reader *reader, enum irq_context irq);

#endif /* WHOCALLED_INPUT_NOTES_H */
