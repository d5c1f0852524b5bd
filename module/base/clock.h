/* SPDX-License-Identifier: GPL-2.0-only */
/* The clock that ages are measured with. It keeps counting during suspend. */
#ifndef WC_BASE_CLOCK_H
#define WC_BASE_CLOCK_H

#include <linux/ktime.h>

#ifdef WC_AVOID_BOOT_CLOCK

/* Nanoseconds that the system has spent in suspend. Only clock.c writes it. */
extern u64 wc_time_asleep;

/* Nanoseconds since boot, including suspend. Any context. */
static inline u64 wc_now(void)
{
	return ktime_get_mono_fast_ns() + READ_ONCE(wc_time_asleep);
}

/**
 * wc_clock_init() - Measure the time spent in suspend, now and after each resume
 *
 * Context: Sleeps.
 * Return: 0 or a negative errno.
 */
int wc_clock_init(void);
void wc_clock_cleanup(void);

#else

static inline u64 wc_now(void)
{
	return ktime_get_boot_fast_ns();
}

static inline int wc_clock_init(void) { return 0; }
static inline void wc_clock_cleanup(void) {}

#endif

/* @to - @from, or 0 if that is negative: the clock can step back a little between CPUs. */
static inline u64 wc_elapsed(u64 from, u64 to)
{
	return to > from ? to - from : 0;
}

#endif
