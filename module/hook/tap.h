/* SPDX-License-Identifier: GPL-2.0-only */
/* A tap: one probe's or watch's attachment to one target, by whichever hook suits it. */
#ifndef WC_HOOK_TAP_H
#define WC_HOOK_TAP_H

#include "../base/hit_stats.h"
#include "../base/refusal.h"
#include "../count/hit.h"
#include "../symbol/modules.h"

/* What an entry hook leaves for its return hook. */
struct wc_call {
	unsigned long args[4];
	struct wc_row *row;
};

enum {
	WC_HOOK_FTRACE		= BIT(0),
	WC_HOOK_KPROBE		= BIT(1),
	WC_HOOK_KRETPROBE	= BIT(2),
	WC_HOOK_TRACEPOINT	= BIT(3),
	WC_HOOK_PERF		= BIT(4),
};

#define WC_HOOK_NAMES { "ftrace", "kprobe", "kretprobe", "tracepoint", "perf" }

struct wc_tap {
	/* Set one of hit, typed, or called and returned. They run in a hit. */
	void (*hit)(struct wc_tap *tap, struct wc_hit *hit);
	void *typed;		/* a tracepoint's probe, of its very type; its data is the tap */
	bool (*called)(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call);
	void (*returned)(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result);

	struct wc_hit_stats *stats;
	const char *target;	/* a function's name or glob, or [SYSTEM]:TRACEPOINT */
	bool reads_data;	/* needs arguments, or fields */
	bool no_clones;		/* leave out compiler clones of a function */
	bool exported;		/* the one function that vmlinux exports by this name will do */
	const void *address;	/* of that function, if it is known */

	/* The hook's own, under wc_mutex. */
	const struct wc_hook *hook;	/* NULL unless wc_tap_attach() has succeeded */
	struct list_head node;
	struct list_head links;		/* to functions */
	struct wc_parts *parts;		/* read in hits */
	void *state;
	bool had_kprobes;		/* since it was attached or restarted */
	unsigned int flips_before;	/* of the kprobes switch, that were no gap for this tap */
};

struct wc_tap_status {
	unsigned int hooks;		/* WC_HOOK_ */
	unsigned int attached;		/* functions, or 1 for a tracepoint */
	unsigned int gaps;		/* times that the hook was switched off */
	const struct module *pins;
};

/* All under wc_mutex. Only the first two and the last are needed. detach follows any attach. */
struct wc_hook {
	int (*attach)(struct wc_tap *tap, struct wc_refusal *why);
	void (*detach)(struct wc_tap *tap);
	/* These return whether they detached from anything. */
	bool (*coming)(struct wc_tap *tap, const struct wc_module *module);
	bool (*going)(struct wc_tap *tap, const struct wc_module *module);
	/* Moves the kernel's own count of missed hits to the tap's stats. */
	void (*collect)(struct wc_tap *tap);
	void (*status)(const struct wc_tap *tap, struct wc_tap_status *status);
};

static inline bool wc_tap_is_function(const struct wc_tap *tap)
{
	return !strchr(tap->target, ':');
}

/* In a hit on a function: its argument @n, counted from 0. */
static __always_inline unsigned long wc_hit_arg(const struct wc_hit *hit, unsigned int n)
{
	return *(const unsigned long *)(hit->data + wc_compat_arg_offset(n));
}

/* Begins a hit in a tracepoint's probe. Returns NULL, having counted it, on recursion. */
#define wc_tap_enter(tap) __wc_tap_enter(tap, __builtin_frame_address(0), _RET_IP_)

static __always_inline struct wc_hit *__wc_tap_enter(struct wc_tap *tap, void *record,
						     unsigned long ret)
{
	struct wc_hit *hit = wc_hit_enter();

	if (likely(hit))
		wc_origin_set_caller(&hit->walk.origin, record, ret);
	else
		wc_hit_stats_add(tap->stats, WC_LOST_RECURSION, 1);
	return hit;
}

/* Begins the walk of a hit in a kprobe's handler, at the entry of @function. */
static __always_inline void wc_hit_from_kprobe(struct wc_hit *hit, unsigned long function,
					       struct pt_regs *regs)
{
	hit->data = regs;
	wc_origin_set(&hit->walk.origin, WC_FROM_KPROBE, function, wc_compat_entry_ret(regs),
		      wc_compat_entry_sp(regs), wc_compat_entry_fp(regs));
}

#endif
