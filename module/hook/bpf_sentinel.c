// SPDX-License-Identifier: GPL-2.0-only
/* The sentinel is a kprobe on the one function that gives a trace event a BPF program. */
#include <linux/kprobes.h>
#include <linux/perf_event.h>
#include <linux/rculist.h>

#include "../base/mutex.h"
#include "../base/peek.h"
#include "../compat/regs.h"
#include "bpf_sentinel.h"
#include "kprobe_switch.h"

/* Changed under wc_mutex. The sentinel reads the list under RCU. */
static LIST_HEAD(watchers);
static struct kprobe sentinel;
static bool is_posted;

/* Runs at the start of perf_event_attach_bpf_prog(event, ...), with preemption off. */
static int on_attach(struct kprobe *kprobe, struct pt_regs *regs)
{
	struct perf_event *event = *(void **)((void *)regs + wc_compat_arg_offset(0));
	struct trace_event_call *call = NULL;
	struct wc_bpf_watcher *watcher;
	bool is_known = WC_ARG_REGISTERS && wc_peek(call, event->tp_event);

	list_for_each_entry_rcu(watcher, &watchers, node, true)
		if (!is_known || watcher->call == call)
			WRITE_ONCE(watcher->seen, true);
	return 0;
}

void wc_bpf_watch(struct wc_bpf_watcher *watcher, struct trace_event_call *call)
{
	lockdep_assert_held(&wc_mutex);
	if (list_empty(&watchers)) {
		sentinel = (struct kprobe){
			.symbol_name = "perf_event_attach_bpf_prog",
			.pre_handler = on_attach,
		};
		is_posted = !register_kprobe(&sentinel);
		wc_kprobe_switch_count(is_posted);
		wc_kprobe_switch_update();
	}
	watcher->call = call;
	list_add_rcu(&watcher->node, &watchers);
}

void wc_bpf_unwatch(struct wc_bpf_watcher *watcher)
{
	lockdep_assert_held(&wc_mutex);
	list_del_rcu(&watcher->node);
	if (!is_posted || !list_empty(&watchers))
		return;
	unregister_kprobe(&sentinel);
	wc_kprobe_switch_count(-1);
}

void wc_bpf_restart(struct wc_bpf_watcher *watcher)
{
	lockdep_assert_held(&wc_mutex);
	watcher->flips = wc_kprobe_switch_flips();
	/* Clear the mark before looking, or a program that came in between would be overlooked. */
	smp_store_mb(watcher->seen, false);
	if (!is_posted || wc_kprobe_switch_is_off() || bpf_prog_array_valid(watcher->call))
		WRITE_ONCE(watcher->seen, true);
}

/* A program that had passed the sentinel at the restart shows only in the event itself. */
bool wc_bpf_may_have_run(const struct wc_bpf_watcher *watcher)
{
	lockdep_assert_held(&wc_mutex);
	return READ_ONCE(watcher->seen) || bpf_prog_array_valid(watcher->call) ||
	       watcher->flips != wc_kprobe_switch_flips();
}
