/* SPDX-License-Identifier: GPL-2.0-only */
/* The evidence for a tail call. */
#ifndef WC_UNWIND_TAIL_H
#define WC_UNWIND_TAIL_H

#include <linux/types.h>

struct wc_hit;

/*
 * In a hit. A call to @callee is to be returned from by the function that
 * begins at @inner. Is @callee a function of its own that left by a tail call?
 */
bool wc_tail_leads_to(struct wc_hit *hit, unsigned long callee, unsigned long inner);

#endif
