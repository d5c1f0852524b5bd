/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The holders at the start of a ring. They are kept as a small recording in memory: a list of
 * holders, and the hold events that have left the ring since. The reader that "whocalled report"
 * uses folds the two into a new list, so the result is what a whole recording would show.
 */
#ifndef WHOCALLED_CMD_RECORDER_PAST_H
#define WHOCALLED_CMD_RECORDER_PAST_H

#include "cmd/recorder_ends.h"

struct past {
	struct tracedat file;	/* its formats are borrowed */
	struct packer packer;
	u64 since;		/* the time of its list */
	u64 read_until;		/* when the module's own list had been read */
	s64 fold_at;		/* the size of file at which a fold is worth its cost */
};

/*
 * Lists the present holders. The arguments are those of recorder_write_start(), with @time from
 * the instance's clock. *@past must be freed even if this fails.
 */
int past_new(struct past **past, const struct tracedat *like, u64 time, s64 since,
	     struct session *session, struct error *error);

/* Takes a hold event that has left the ring. */
int past_add(struct past *past, const struct raw_record *record, struct error *error);

/* Writes the start of a recording, at @start's time. Returns the number of holders, or a negative errno. */
s64 past_write(struct past *past, struct moments *start, struct error *error);

void past_free(struct past *past);

#endif /* WHOCALLED_CMD_RECORDER_PAST_H */
