/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The code that began each cause. Its caller, stack and interrupt are stored once, as a
 * row of the table of counts, and a cause has only that row's slot.
 */
#ifndef WC_CAUSE_ORIGINS_H
#define WC_CAUSE_ORIGINS_H

#include "../count/hit.h"

/**
 * wc_origins_capture() - Find the code that is making a hand-off
 * @hit: a hit at the hand-off, whose key receives the caller, stack and interrupt
 * @context: the hit's context
 *
 * Context: In a hit.
 * Return: false if the kernel is only moving a timer off a CPU that goes offline.
 */
bool wc_origins_capture(struct wc_hit *hit, enum wc_context context);

/* In a hit. Sets the key to the callback @function, whose result has asked for a hand-off. */
void wc_origins_name(struct wc_hit *hit, enum wc_context context, const void *function);

/**
 * wc_origins_store() - Make a cause of the hit's key and the current task
 * @hit: a hit whose key one of the two functions above has set
 * @cause: its task and origin are set
 *
 * Context: In a hit.
 * Return: false if there is no room for the key.
 */
bool wc_origins_store(struct wc_hit *hit, struct wc_cause *cause);

/* Keeps at least @depth frames of each origin from now on. Sleeps, under wc_mutex. */
void wc_origins_deepen(unsigned int depth);

/* Drops the cached verdicts on symbols, before a sweep lets their ids be reused. Under wc_mutex. */
void wc_origins_forget(void);

/* Sleeps, under wc_mutex. Returns 0 or -ENOMEM; wc_origins_cleanup() undoes either. */
int wc_origins_init(void);

/* Under wc_mutex, once no hit or other row refers to an origin. wc_counts_settle() must follow. */
void wc_origins_cleanup(void);

#endif
