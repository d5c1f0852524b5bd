/* SPDX-License-Identifier: GPL-2.0-only */
/* The state of one pass through a hook. base/guard.h says what may be done in one. */
#ifndef WC_COUNT_HIT_H
#define WC_COUNT_HIT_H

#include "../../trace/strings.h"
#include "../unwind/walk.h"
#include "key.h"

/* The text of a stack in an event: with the rest, it fits a ring buffer page. */
#define WC_STACK_SIZE	2816

struct wc_hit {
	struct wc_walk walk;		/* fills key.frames. As the first member, it takes no register */
	const void *data;		/* registers, or a tracepoint's record */
	struct wc_counter *counters;	/* this CPU's */
	struct wc_row_table rows;	/* a copy, to be reached from the one pointer */
	s64 operand;			/* the last one that was read */
	unsigned int caller_level;	/* where in key.frames the caller was found */
	struct wc_key key;

	/* For events, and for the slow paths. */
	struct wc_event_caller event;	/* not on the stack, which would be zeroed and guarded */
	struct wc_walk_scratch scratch;
	char stack[WC_STACK_SIZE];	/* last, or FORTIFY_SOURCE checks each frame's copy again */
};

static_assert(offsetof(struct wc_hit, walk.guard) == 0);

/* The hit that @guard begins, or NULL if that is NULL. */
static __always_inline struct wc_hit *wc_hit_of(struct wc_guard *guard)
{
	return (struct wc_hit *)guard;
}

/* @hit takes the two hits of each CPU in turn. */
#define wc_for_each_hit(hit, cpu) \
	for_each_possible_cpu(cpu) \
		for (hit = wc_hit_of(per_cpu(wc_guards, cpu)); hit; hit = wc_hit_of(hit->walk.guard.nmi))

/**
 * wc_hit_enter() - Begin a hit
 *
 * Context: Any.
 * Return: The hit, for wc_hit_exit(); or NULL on recursion.
 */
static __always_inline struct wc_hit *wc_hit_enter(void)
{
	return wc_hit_of(wc_guard_enter());
}

static __always_inline void wc_hit_exit(struct wc_hit *hit)
{
	wc_guard_exit(&hit->walk.guard);
}

size_t wc_hit_memory(void);

/* Call this after wc_sites_init(). */
int wc_hit_init(void);
void wc_hit_cleanup(void);

#endif
