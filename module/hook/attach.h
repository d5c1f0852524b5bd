/* SPDX-License-Identifier: GPL-2.0-only */
/* Attaches taps, each by the hook that suits it. All of these sleep, under wc_mutex. */
#ifndef WC_HOOK_ATTACH_H
#define WC_HOOK_ATTACH_H

#include "tap.h"

int wc_tap_attach(struct wc_tap *tap, struct wc_refusal *why);

/* Hits go on until wc_taps_settle(). Does nothing to a tap that is not attached. */
void wc_tap_detach(struct wc_tap *tap);
void wc_taps_settle(void);

void wc_tap_collect(struct wc_tap *tap);

/* Forgets the gaps of an attached tap, as its counts start afresh. */
void wc_tap_restart(struct wc_tap *tap);

/* Adds to @status. */
void wc_tap_status(const struct wc_tap *tap, struct wc_tap_status *status);

/* The hooks that this build has. */
unsigned int wc_taps_hooks(void);

void wc_taps_module_changed(const struct wc_module *module, bool coming);

#endif
