/* SPDX-License-Identifier: GPL-2.0-only */
/* The state of one pass through a hook. base/guard.h says what may be done in one. */
#ifndef WC_COUNT_HIT_H
#define WC_COUNT_HIT_H

#include "../../trace/strings.h"
#include "../unwind/walk.h"
#include "key.h"

/* Room for an event's stack and notes together, so that it fits in a ring buffer page. */
#define WC_STACK_SIZE	2816

/* A hit's data once a followed call has returned. */
struct wc_return {
	u64 value;
	u64 duration;
};

struct wc_hit {
	struct wc_walk walk;		/* fills key.frames; first, to share the hit's pointer */
	const void *data;		/* registers, a tracepoint's record, or @result */
	struct wc_counter *counters;	/* this CPU's counters, indexed by a row's slot */
	struct wc_row_table rows;	/* a copy, so that no global has to be loaded */
	s64 operand;			/* the value of the last operand that was read */
	unsigned int caller_level;	/* where in key.frames the caller was found */
	struct wc_key key;

	/* For events, and for the slow paths. */
	struct wc_return result;
	s64 numbers[WC_MAX_VALUES];	/* a probe's values */
	struct wc_event_caller event;	/* on the stack, it would need zeroing and a canary */
	struct wc_walk_scratch scratch;
	char stack[WC_STACK_SIZE];	/* last, or FORTIFY_SOURCE checks each frame's copy again */
};

static_assert(offsetof(struct wc_hit, walk.guard) == 0);

/* The hit that embeds @guard, or NULL if @guard is NULL. */
static __always_inline struct wc_hit *wc_hit_of(struct wc_guard *guard)
{
	return (struct wc_hit *)guard;
}

/* Iterates @hit over both struct wc_hit of every possible CPU. */
#define wc_for_each_hit(hit, cpu) \
	for_each_possible_cpu(cpu) \
		for (hit = wc_hit_of(per_cpu(wc_guards, cpu)); hit; \
		     hit = wc_hit_of(hit->walk.guard.nmi))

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

/* In a hit. WC_IN_TASK, which is 0, if the current task made the hooked call. */
static __always_inline enum wc_context wc_hit_context(const struct wc_hit *hit)
{
	return wc_origin_context(&hit->walk.origin);
}

size_t wc_hit_memory(void);

/**
 * wc_hit_init() - Allocate each CPU's two struct wc_hit
 *
 * Context: Sleeps. Call it after wc_sites_init().
 * Return: 0 or -ENOMEM.
 */
int wc_hit_init(void);
void wc_hit_cleanup(void);

#endif
