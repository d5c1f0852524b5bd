/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Notices when debugfs's kprobes/enabled turns every kprobe off. The kernel tells
 * nobody, and counts no missed hits meanwhile. All of these run under wc_mutex.
 */
#ifndef WC_HOOK_KPROBE_SWITCH_H
#define WC_HOOK_KPROBE_SWITCH_H

#include <linux/types.h>

#if defined(WC_KPROBE) && defined(CONFIG_DEBUG_FS)

/* Adds @change to the number of kprobes that we have. */
void wc_kprobe_switch_count(int change);

/* Follows the switch if we have any kprobes, and stops if not. Sleeps, and looks a name up. */
void wc_kprobe_switch_update(void);

/* How often the switch has been turned off while we followed it. */
unsigned int wc_kprobe_switch_flips(void);

/* Is it off now, or could we not follow it? */
bool wc_kprobe_switch_is_off(void);

#else

static inline void wc_kprobe_switch_count(int change) {}
static inline void wc_kprobe_switch_update(void) {}
static inline unsigned int wc_kprobe_switch_flips(void) { return 0; }
static inline bool wc_kprobe_switch_is_off(void) { return false; }

#endif

#endif
