/* SPDX-License-Identifier: GPL-2.0-only */
/* The key that a hit is counted under: hits with equal keys share a row. */
#ifndef WC_COUNT_KEY_H
#define WC_COUNT_KEY_H

#include <linux/sched.h>

#include "../unwind/walk_state.h"

/*
 * A key is hashed, compared and stored as whole words. The part in use begins at @comm
 * for a probe that has by=, and otherwise at @tally, and ends with the last frame. So the
 * smallest key is two words.
 */
struct wc_key {
	char comm[TASK_COMM_LEN];
	s64 value;
	u32 pid;
	u32 cpu;
	u32 tally;			/* id of the tally that the row belongs to */
	u32 target;			/* level 0, for a probe on a glob */
	u32 caller;			/* a symbol id, like target and frames */
	u32 depth;
	u32 frames[WC_WALK_ROOM];	/* zeroes fill the last pair of words */
} __aligned(sizeof(u64));

/* Keys are handled two words at a time. */
struct wc_key_pair {
	u64 low, high;
};

#define WC_KEY_PAIR(member) (offsetof(struct wc_key, member) / sizeof(struct wc_key_pair))

/* The hash table of rows. It is declared here because each struct wc_hit holds a copy. */
struct wc_row_table {
	struct wc_row **buckets;
	u64 multiplier;
	unsigned int shift;
};

#endif
