/* SPDX-License-Identifier: GPL-2.0-only */
/* The key that a hit is counted under: hits with equal keys share a row. */
#ifndef WC_COUNT_KEY_H
#define WC_COUNT_KEY_H

#include <linux/sched.h>

#include "../base/cause.h"
#include "../symbol/symbols.h"
#include "../unwind/walk_state.h"

/*
 * A key is hashed, compared and stored as whole words. The part in use ends with the last
 * frame, and begins at @tally, so the smallest key is two words. It begins at @comm for a
 * probe that has by= or a hit that is marked as an interrupt's, and at @cause for a hit
 * that has one. A probe that is split only at its return may begin at @value.
 * If the value is a string, or a symbol with no id, its text follows the frames.
 * Then @value is its length, or more than WC_MAX_TEXT if it was cut.
 * A wait for a lock has its holder in the part that by= fills: see wc_key_set_wait().
 */
struct wc_key {
	struct wc_cause cause;
	union {
		char comm[TASK_COMM_LEN];
		u32 handler;		/* a symbol id, if @pid is negative */
	};
	s64 value;
	s32 pid;			/* in an interrupt, minus its enum wc_context */
	u16 cpu;
	u8 bucket;			/* fls64() of a duration */
	bool has_symbol;		/* @value is a symbol id */
	u32 tally;			/* id of the tally that the row belongs to */
	u32 caller;			/* a symbol id, like target and frames */
	u32 target;			/* level 0, for a probe on a glob */
	u32 depth;
	u32 frames[WC_WALK_ROOM];	/* zeroes fill the last pair of words */
	u32 first;			/* for events and readers: the pair where it begins */
} __aligned(sizeof(u64));

/* What a task that waits for a lock asked for. */
enum wc_wait_kind {
	WC_WAIT_MUTEX,
	WC_WAIT_READ,
	WC_WAIT_WRITE,
};

/* Who has the lock. */
enum wc_holder_kind {
	WC_HOLDER_UNKNOWN,
	WC_HOLDER_NONE,
	WC_HOLDER_READERS,
	WC_HOLDER_TASK,
};

struct wc_holder {
	enum wc_holder_kind kind;
	pid_t pid;			/* this and @comm are zeroes unless it is a task */
	char comm[TASK_COMM_LEN];
};

/* No CPU has this number. As a key's cpu, it marks the key of a wait. */
#define WC_KEY_IS_WAIT U16_MAX

/* Keys are handled two words at a time. */
struct wc_key_pair {
	u64 low, high;
};

#define WC_PAIR_FRAMES 4
#define WC_KEY_PAIR(member) (offsetof(struct wc_key, member) / sizeof(struct wc_key_pair))

/* The pair after the last of a key that has @depth frames. */
static __always_inline unsigned long wc_key_pairs(unsigned long depth)
{
	return WC_KEY_PAIR(frames) + DIV_ROUND_UP(depth, WC_PAIR_FRAMES);
}

/* The least duration in @bucket. */
static inline u64 wc_bucket_start(unsigned int bucket)
{
	return bucket ? BIT_ULL(bucket - 1) : 0;
}

/* Makes @key name an interrupt where it would name a task. */
static inline void wc_key_set_interrupt(struct wc_key *key, enum wc_context context, u32 handler)
{
	memset(key->comm, 0, sizeof(key->comm));
	key->handler = handler;
	key->pid = -(int)context;
}

/* The interrupt that @key names, or WC_IN_TASK. Its @first must be set. */
static __always_inline enum wc_context wc_key_context(const struct wc_key *key)
{
	return key->first <= WC_KEY_PAIR(comm) && key->pid < 0 ? -key->pid : WC_IN_TASK;
}

/* Zeroes the part of @key that by= fills. */
static inline void wc_key_clear_by(struct wc_key *key)
{
	memset(key->comm, 0, sizeof(key->comm));
	key->value = 0;
	key->pid = 0;
	key->cpu = 0;
	key->bucket = 0;
	key->has_symbol = false;
}

/* Zeroes the frames of @key from @depth on, far enough to fill its last pair of words. */
static __always_inline void wc_key_pad(struct wc_key *key, unsigned long depth)
{
	__builtin_memset(&key->frames[depth], WC_SYMBOL_UNKNOWN, sizeof(struct wc_key_pair));
}

/* For a key with no by=: marks it if it is an interrupt's. Returns the pair where it begins. */
static inline unsigned int wc_key_set_context(struct wc_key *key, enum wc_context context,
					      u32 handler)
{
	wc_key_clear_by(key);
	if (!context)
		return WC_KEY_PAIR(tally);
	wc_key_set_interrupt(key, context, handler);
	return WC_KEY_PAIR(comm);
}

/* Adds a lock's kind and holder to the key of a task's hit that has no by=. */
static inline void wc_key_set_wait(struct wc_key *key, enum wc_wait_kind kind,
				   const struct wc_holder *holder)
{
	memcpy(key->comm, holder->comm, sizeof(key->comm));
	key->value = holder->kind;
	key->pid = holder->pid;
	key->cpu = WC_KEY_IS_WAIT;
	key->bucket = kind;
	key->has_symbol = false;
	key->first = min_t(u32, key->first, WC_KEY_PAIR(comm));
}

/* Where the text of a string or symbol lies in @key: after its frames, in the next pair. */
static inline char *wc_key_text(const struct wc_key *key)
{
	return (char *)&key->frames[round_up(key->depth, WC_PAIR_FRAMES)];
}

/* The hash table of rows. It is declared here because each struct wc_hit holds a copy. */
struct wc_row_table {
	struct wc_row **buckets;
	u64 multiplier;
	unsigned int shift;
};

#endif
