// SPDX-License-Identifier: GPL-2.0-only
/* Hooks a tracepoint with a probe of the same prototype, or with one that ignores the arguments. */
#include <linux/tracepoint.h>

#include "../base/mutex.h"
#include "events.h"
#include "perf.h"
#include "tracepoint.h"

/* A probe has been unregistered since the last flush. Guarded by wc_mutex. */
static bool detached;

static void on_any(void *data)
{
	struct wc_tap *tap = data;
	struct wc_hit *hit = wc_tap_enter(tap);

	if (unlikely(!hit))
		return;
	tap->hit(tap, hit);
	wc_hit_exit(hit);
}

static void *probe_of(const struct wc_tap *tap)
{
	return tap->typed ?: (void *)on_any;
}

/* tap->state is the tracepoint, or NULL while the tracepoint's module is not loaded. */
static int attach(struct wc_tap *tap, struct wc_refusal *why)
{
	struct wc_event event;
	int err;

	err = wc_event_find(tap->target, &event, why);
	if (err)
		return err;
	if (!event.tracepoint && __is_defined(WC_PERF)) {
		tap->hook = &wc_perf_hook;
		return tap->hook->attach(tap, why);
	}
	if (!event.tracepoint)
		return wc_refuse(why, -EOPNOTSUPP,
				 "a system call's event needs CONFIG_PERF_EVENTS");
	err = tracepoint_probe_register(event.tracepoint, probe_of(tap), tap);
	if (err)
		return wc_refuse(why, err, "the kernel refused a probe on %s", tap->target);
	tap->state = event.tracepoint;
	return 0;
}

static void detach(struct wc_tap *tap)
{
	if (!tap->state)
		return;
	tracepoint_probe_unregister(tap->state, probe_of(tap), tap);
	tap->state = NULL;
	detached = true;
}

/*
 * wc_guard_synchronize() is not enough: a probe runs briefly before its hit begins,
 * and some kernels let it be preempted there.
 */
void wc_tracepoint_flush(void)
{
	lockdep_assert_held(&wc_mutex);
	if (detached)
		tracepoint_synchronize_unregister();
	detached = false;
}

static bool coming(struct wc_tap *tap, const struct wc_module *module)
{
	struct wc_refusal why;

	if (!tap->state && module->mod->num_tracepoints)
		attach(tap, &why);
	return false;
}

static bool going(struct wc_tap *tap, const struct wc_module *module)
{
	if (!within_module((unsigned long)tap->state, module->mod))
		return false;
	detach(tap);
	return true;
}

static void status(const struct wc_tap *tap, struct wc_tap_status *status)
{
	status->hooks |= WC_HOOK_TRACEPOINT;
	status->attached += !!tap->state;
}

const struct wc_hook wc_tracepoint_hook = {
	.attach = attach,
	.detach = detach,
	.coming = coming,
	.going = going,
	.status = status,
};
