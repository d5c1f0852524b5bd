/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's own unwinder, as a source of frames. */
#ifndef WC_UNWIND_KERNEL_H
#define WC_UNWIND_KERNEL_H

#include "walk_state.h"

/**
 * wc_kernel_begin() - Save the stack with the kernel's unwinder, and find the origin in it
 * @walk: the walk, whose cursor is left at the first return address from the origin
 *
 * Context: In a hit.
 * Return: WC_STEP_RETURN; or WC_STEP_END or WC_STEP_CUT if there is no such address.
 */
enum wc_step wc_kernel_begin(struct wc_walk *walk);

/**
 * wc_kernel_step() - Move to the next frame that wc_kernel_begin() saved
 * @walk: the walk
 * @site: the site of the frame being left
 *
 * Context: In a hit.
 * Return: As for wc_cursor_step().
 */
enum wc_step wc_kernel_step(struct wc_walk *walk, const struct wc_site *site);

#endif
