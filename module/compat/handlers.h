/* SPDX-License-Identifier: GPL-2.0-only */
/* The tracepoints around the handlers of interrupts, timers and cross-CPU calls. */
#ifndef WC_COMPAT_HANDLERS_H
#define WC_COMPAT_HANDLERS_H

#include <linux/interrupt.h>
#include <linux/smp.h>
#include <trace/events/irq.h>
#include <trace/events/timer.h>

#ifdef WC_HAVE_CSD_EVENTS
#include <trace/events/csd.h>
#else
#define check_trace_callback_type_csd_function_entry(probe)	((void)(probe))
#define check_trace_callback_type_csd_function_exit(probe)	((void)(probe))
#endif

#ifdef WC_HAVE_HRTIMER_NOW_VALUE
#define WC_HRTIMER_ENTRY_PARAMS struct hrtimer *timer, ktime_t now
#else
#define WC_HRTIMER_ENTRY_PARAMS struct hrtimer *timer, ktime_t *now
#endif

#endif
