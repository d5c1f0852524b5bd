/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts a call once, when the compiler has split its function f into f and f.part.0. */
#ifndef WC_HOOK_PARTS_H
#define WC_HOOK_PARTS_H

#include <linux/types.h>

struct wc_hit;
struct wc_parts;

/**
 * wc_parts_admit() - Decide whether a hit is a new call
 * @parts: the tap's
 * @hit: at the entry of a function, or of a part
 * @stem: a hash of the function's name, less its suffixes
 * @is_part: the hit is at a part
 *
 * Context: In a hit.
 * Return: false if this call has been counted already.
 */
bool wc_parts_admit(struct wc_parts *parts, struct wc_hit *hit, u32 stem, bool is_part);

/* Under wc_mutex. Allocates *@parts, if it is NULL. */
int wc_parts_enable(struct wc_parts **parts);

/* Under wc_mutex. Retire @parts, which may be NULL, and reclaim once hits have ended. */
void wc_parts_retire(struct wc_parts *parts);
void wc_parts_reclaim(void);

#endif
