/* SPDX-License-Identifier: GPL-2.0-only */
/* The handlers that run within a section, and which of them took the most time. */
#ifndef WC_WATCH_TYPES_HANDLERS_H
#define WC_WATCH_TYPES_HANDLERS_H

#include "../watch.h"

/* A softirq, a timer in it, an interrupt of that, and a timer in the interrupt. */
#define WC_HANDLER_NESTING 4

struct wc_handler {
	const void *function;
	u64 began;
	u64 nested;		/* time spent in the handlers within it */
};

/* Belongs to one CPU, and is touched only in that CPU's hits. */
struct wc_handlers {
	unsigned int depth;	/* handlers that are running; may exceed WC_HANDLER_NESTING */
	u64 longest;		/* the most time that one handler has spent itself, or 0 */
	struct wc_row *row;	/* that handler, as a caller; valid if @longest is not 0 */
	struct wc_handler running[WC_HANDLER_NESTING];
};

static inline void wc_handlers_reset(struct wc_handlers *handlers)
{
	handlers->depth = 0;
	handlers->longest = 0;
}

/**
 * wc_handlers_enter() - Note that a handler is about to be called
 * @handlers: this CPU's
 * @function: the handler, or NULL if the tracepoint does not name it
 *
 * Context: In a hit.
 */
void wc_handlers_enter(struct wc_handlers *handlers, const void *function);

/**
 * wc_handlers_exit() - Note that the innermost handler has returned
 * @handlers: this CPU's, whose depth is not 0
 * @watch: the watch
 * @hit: a hit at the tracepoint that follows the call, with its origin set
 * @least: a handler that took fewer nanoseconds than this is never the longest
 *
 * Context: In a hit.
 */
void wc_handlers_exit(struct wc_handlers *handlers, struct wc_watch *watch, struct wc_hit *hit,
		      u64 least);

#endif
