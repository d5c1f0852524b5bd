/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Notices when "the switch", kprobes/enabled in debugfs, disarms every kprobe. The
 * kernel has no notifier for that, and counts no missed hits while it lasts.
 */
#ifndef WC_HOOK_KPROBE_SWITCH_H
#define WC_HOOK_KPROBE_SWITCH_H

#include <linux/types.h>

#if defined(WC_KPROBE) && defined(CONFIG_DEBUG_FS)

/* Adds @change to the number of kprobes and kretprobes that taps use. Under wc_mutex. */
void wc_kprobe_switch_count(int change);

/**
 * wc_kprobe_switch_update() - Monitor the switch if any tap uses a kprobe, or else stop
 *
 * Context: Sleeps, under wc_mutex. Not from a lookup's callback, as it looks a name up.
 */
void wc_kprobe_switch_update(void);

/* How many times the switch has been turned off while it was monitored. Under wc_mutex. */
unsigned int wc_kprobe_switch_flips(void);

/**
 * wc_kprobe_switch_is_off() - Check whether the taps' kprobes may be disarmed now
 *
 * Context: Under wc_mutex.
 * Return: true if the switch is off, or if kprobes are in use and it cannot be monitored.
 */
bool wc_kprobe_switch_is_off(void);

#else

static inline void wc_kprobe_switch_count(int change) {}
static inline void wc_kprobe_switch_update(void) {}
static inline unsigned int wc_kprobe_switch_flips(void) { return 0; }
static inline bool wc_kprobe_switch_is_off(void) { return false; }

#endif

#endif
