// SPDX-License-Identifier: GPL-2.0-only
/*
 * A table with no lock, in which a call may overwrite another task's note. A note counts only
 * if its two words agree with the task and the frame that ask, so the worst result is a "?".
 */
#include "../base/mutex.h"
#include "replaced.h"

#define WC_NOTE_BITS 12

struct note {
	unsigned long ret;
	unsigned long check;	/* @ret XOR identity() */
};

/* Changed under wc_mutex. */
static struct note *notes;
static unsigned int users;

/* Tells the calls of one task apart: it is the same at a call's entry and in a walk through it. */
static unsigned long frame_of(const struct wc_cursor *cursor)
{
	return IS_ENABLED(CONFIG_X86) ? cursor->sp : cursor->fp;
}

/* A task that exits inside a call leaves its note, so its start time is part of this. */
static unsigned long identity(unsigned long frame)
{
	return (frame * GOLDEN_RATIO_64 + (unsigned long)current) * GOLDEN_RATIO_64 +
	       current->start_time;
}

/* The calls on one stack get neighbouring notes, so they do not overwrite each other. */
static struct note *note_of(struct note *table, unsigned long frame)
{
	return &table[(hash_ptr(current, WC_NOTE_BITS) + frame / sizeof(long)) % BIT(WC_NOTE_BITS)];
}

static unsigned long read_note(const struct note *note, unsigned long frame)
{
	unsigned long ret = READ_ONCE(note->ret);

	return (READ_ONCE(note->check) ^ ret) == identity(frame) ? ret : 0;
}

void wc_replaced_add(struct wc_walk *walk, unsigned long *frame)
{
	const struct wc_cursor *cursor = &walk->origin.cursor;
	struct note *note = note_of(notes, frame_of(cursor));

	*frame = frame_of(cursor);
	/* After a tail call, or with two kretprobes, the first note has the real address. */
	if (wc_sites_get(&walk->scratch->sites, cursor->ip)->flags & WC_SITE_RETURN_HOOK)
		return;
	WRITE_ONCE(note->ret, cursor->ip);
	WRITE_ONCE(note->check, cursor->ip ^ identity(*frame));
}

void wc_replaced_drop(unsigned long frame)
{
	struct note *note = note_of(notes, frame);

	if (read_note(note, frame))
		WRITE_ONCE(note->ret, 0);
}

unsigned long wc_replaced_find(const struct wc_cursor *cursor)
{
	unsigned long frame = frame_of(cursor);
	struct note *table = READ_ONCE(notes);

	return table ? read_note(note_of(table, frame), frame) : 0;
}

int wc_replaced_get(void)
{
	lockdep_assert_held(&wc_mutex);
	if (!notes)
		/* Pairs with the dependent reads in wc_replaced_find(). */
		smp_store_release(&notes, wc_table_alloc(BIT(WC_NOTE_BITS), sizeof(*notes)));
	if (!notes)
		return -ENOMEM;
	users++;
	return 0;
}

void wc_replaced_put(void)
{
	struct note *table = notes;
	unsigned int i;

	lockdep_assert_held(&wc_mutex);
	if (--users) {
		/* Nothing will drop the notes of the calls that the kretprobe left under way. */
		for (i = 0; i < BIT(WC_NOTE_BITS); i++)
			WRITE_ONCE(table[i].ret, 0);
		return;
	}
	WRITE_ONCE(notes, NULL);
	wc_guard_synchronize();
	vfree(table);
}
