/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts a call once, when the compiler has split its function f into f and f.part.0. */
#ifndef WC_HOOK_PARTS_H
#define WC_HOOK_PARTS_H

#include <linux/types.h>

struct wc_hit;
struct wc_parts;

/**
 * wc_parts_admit() - Decide whether a hit is a new call
 * @parts: the tap's notes of recent calls
 * @hit: a hit at the entry of a function, or of a part
 * @stem: a hash of the function's name, without compiler suffixes
 * @is_part: the hit is at a part
 *
 * Context: In a hit.
 * Return: false if this call has been counted already.
 */
bool wc_parts_admit(struct wc_parts *parts, struct wc_hit *hit, u32 stem, bool is_part);

/* Allocates *@parts, and returns 0 or -ENOMEM. Sleeps, under wc_mutex. */
int wc_parts_enable(struct wc_parts **parts);

/* Queues @parts, which may be NULL, to be freed by wc_parts_reclaim(). Under wc_mutex. */
void wc_parts_retire(struct wc_parts *parts);

/* Frees all that was retired. Under wc_mutex, once no hit can still be using it. */
void wc_parts_reclaim(void);

#endif
