/* SPDX-License-Identifier: GPL-2.0-only */
/* Sends the module's events. All of these run in a hit. */
#ifndef WC_EMIT_H
#define WC_EMIT_H

#include "../trace/events.h"
#include "books.h"
#include "hit.h"

/* These name the caller in the hit's key. */
void wc_emit_call(struct wc_hit *hit, struct wc_books *books, const struct wc_string *probe,
		  s64 value);
void wc_emit_freq(struct wc_hit *hit, struct wc_books *books, int cid, int type, int value);
void wc_emit_hold(struct wc_hit *hit, struct wc_books *books, const struct wc_event_hold *hold);

/* These return whether a buffer took the event. A NULL @holder ends the track's slice. */
bool wc_emit_limit_value(struct wc_books *books, struct wc_event_track *track, s64 value);
bool wc_emit_limit_holder(struct wc_books *books, struct wc_event_track *track,
			  const struct wc_string *holder);

/* Writes the key's frames, of which there is at least one, to hit->stack. Returns the length. */
unsigned int wc_emit_spell_stack(struct wc_hit *hit);

#endif
