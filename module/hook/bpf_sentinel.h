/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Notices a BPF program on a trace event. One that returns 0 hides the hit from every perf
 * counter, and the kernel neither counts such hits nor says when a program is attached.
 */
#ifndef WC_HOOK_BPF_SENTINEL_H
#define WC_HOOK_BPF_SENTINEL_H

#include <linux/trace_events.h>

/* One user's interest in one event. All of these functions sleep, under wc_mutex. */
struct wc_bpf_watcher {
	struct list_head node;
	struct trace_event_call *call;
	unsigned int flips;	/* wc_kprobe_switch_flips() at the last restart */
	bool seen;		/* set by the sentinel, with no lock */
};

#if defined(CONFIG_BPF_EVENTS) && defined(WC_KPROBE)

/* Call wc_bpf_restart() next. */
void wc_bpf_watch(struct wc_bpf_watcher *watcher, struct trace_event_call *call);

/* @watcher may be freed after an RCU grace period. */
void wc_bpf_unwatch(struct wc_bpf_watcher *watcher);

void wc_bpf_restart(struct wc_bpf_watcher *watcher);

/* Can the event have had a program at any time since the last restart? */
bool wc_bpf_may_have_run(const struct wc_bpf_watcher *watcher);

#else

static inline void wc_bpf_watch(struct wc_bpf_watcher *watcher, struct trace_event_call *call) {}
static inline void wc_bpf_unwatch(struct wc_bpf_watcher *watcher) {}
static inline void wc_bpf_restart(struct wc_bpf_watcher *watcher) {}

static inline bool wc_bpf_may_have_run(const struct wc_bpf_watcher *watcher)
{
	return IS_ENABLED(CONFIG_BPF_EVENTS);
}

#endif

#endif
