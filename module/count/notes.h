/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields for a hit's interrupt, its cause and the lock it waits for, in rows and events. */
#ifndef WC_COUNT_NOTES_H
#define WC_COUNT_NOTES_H

#include "key.h"

/* Enough for every field of the notes but their symbols. */
#define WC_NOTES_FIXED 256

/**
 * wc_notes_spell() - Format a key's context=, handler=, lock=, holder and cause fields
 * @key: a key whose members from @key->first on are set
 * @text: receives the fields, each with a space before it; or an empty string
 * @size: how much of @text to use; but it must have room for WC_NOTES_FIXED, or twice
 *	  that for a wait. A symbol that does not fit is written as "?", and ends its stack.
 *
 * Context: In a hit, or under wc_mutex.
 * Return: The length of the text.
 */
unsigned int wc_notes_spell(const struct wc_key *key, char *text, unsigned int size);

#endif
