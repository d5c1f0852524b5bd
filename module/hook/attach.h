/* SPDX-License-Identifier: GPL-2.0-only */
/* Attaches and detaches taps, choosing the kind of hook that suits each. */
#ifndef WC_HOOK_ATTACH_H
#define WC_HOOK_ATTACH_H

#include "tap.h"

/**
 * wc_tap_attach() - Hook a tap's target
 * @tap: the tap, with its target and callbacks set
 * @why: receives the reason for a failure
 *
 * The callbacks may run before this returns. After a failure the tap is detached,
 * none of them is still running, and it may be attached again.
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0, -ENOENT if the target does not exist, or another negative errno.
 */
int wc_tap_attach(struct wc_tap *tap, struct wc_refusal *why);

/**
 * wc_tap_detach() - Start unhooking a tap
 * @tap: the tap; nothing is done if it is not attached
 *
 * The tap's callbacks may go on running until wc_taps_settle() has returned.
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_tap_detach(struct wc_tap *tap);

/**
 * wc_taps_settle() - Finish every pending detach, and wait for the taps' last hits
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_taps_settle(void);

/**
 * wc_tap_collect() - Add the hits that the kernel has missed to a tap's stats
 * @tap: the tap, which need not be attached
 *
 * Context: Under wc_mutex.
 */
void wc_tap_collect(struct wc_tap *tap);

/**
 * wc_tap_restart() - Reset a tap's count of gaps, when its counts start afresh
 * @tap: the tap, which need not be attached
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_tap_restart(struct wc_tap *tap);

/**
 * wc_tap_status() - Report how a tap is hooked
 * @tap: the tap, which need not be attached
 * @status: accumulates over several taps, so zero it before the first
 *
 * Context: Under wc_mutex.
 */
void wc_tap_status(const struct wc_tap *tap, struct wc_tap_status *status);

/**
 * wc_tap_visit_calls() - Go through what a tap has saved for the calls that are under way
 * @tap: the tap, which need not be attached
 * @visit: called for each. Hits go on, so another call may be overwriting what it is given.
 *
 * Context: Under wc_mutex.
 */
void wc_tap_visit_calls(struct wc_tap *tap, wc_call_visitor visit);

/* The references that all the taps together have on @mod. Under wc_mutex. */
unsigned int wc_taps_pins(const struct module *mod);

/* The WC_HOOK_* mask of the hooks that this build can use. Any context. */
unsigned int wc_taps_hooks(void);

/**
 * wc_taps_module_changed() - Attach taps to a new module, or detach them from a leaving one
 * @module: the module
 * @coming: true if it is being loaded, false if it is being unloaded
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_taps_module_changed(const struct wc_module *module, bool coming);

#endif
