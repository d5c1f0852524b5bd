/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's own unwinder, as a source of frames. */
#ifndef WC_UNWIND_KERNEL_H
#define WC_UNWIND_KERNEL_H

#include "walk_state.h"

/*
 * In a hit. Saves the stack in @walk, and leaves the cursor at the origin's
 * first return address. Returns how it got there, or WC_STEP_CUT.
 */
enum wc_step wc_kernel_begin(struct wc_walk *walk);

/* Steps out of the frame at @site. */
enum wc_step wc_kernel_step(struct wc_walk *walk, const struct wc_site *site);

#endif
