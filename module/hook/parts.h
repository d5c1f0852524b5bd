/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts a call once, when the compiler has split its function f into f and f.part.0. */
#ifndef WC_HOOK_PARTS_H
#define WC_HOOK_PARTS_H

#include <linux/types.h>

struct wc_hit;
struct wc_link;
struct wc_tap;

/* In a hit on a tap that has parts: false if this call has been counted already. */
bool wc_parts_admit(const struct wc_link *link, struct wc_hit *hit);

/* Under wc_mutex. Reclaim once hits have ended. */
int wc_parts_enable(struct wc_tap *tap);
void wc_parts_retire(struct wc_tap *tap);
void wc_parts_reclaim(void);

#endif
