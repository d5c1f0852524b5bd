/* SPDX-License-Identifier: GPL-2.0-only */
/* The clock for ages, which goes on through suspend. */
#ifndef WC_BASE_CLOCK_H
#define WC_BASE_CLOCK_H

#include <linux/ktime.h>

#ifdef WC_AVOID_BOOT_CLOCK

/* Nanoseconds that the system has spent in suspend. Only clock.c writes it. */
extern u64 wc_time_asleep;

/* Any context. */
static inline u64 wc_now(void)
{
	return ktime_get_mono_fast_ns() + READ_ONCE(wc_time_asleep);
}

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

/* The clock can step back a little between CPUs. */
static inline u64 wc_elapsed(u64 from, u64 to)
{
	return to > from ? to - from : 0;
}

#endif
