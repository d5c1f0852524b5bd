/* SPDX-License-Identifier: GPL-2.0-only */
/* A tap: one probe's or watch's attachment to one target, by whichever hook suits it. */
#ifndef WC_HOOK_TAP_H
#define WC_HOOK_TAP_H

#include "../base/hit_stats.h"
#include "../base/refusal.h"
#include "../count/hit.h"
#include "../symbol/modules.h"

/* What a tap's called() saves for its returned(), unless the tap has a call_size of its own. */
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
	/*
	 * Set either hit, or typed, or both called and returned. They run in a hit,
	 * except that typed is called by the tracepoint and must begin the hit itself.
	 * called returns false if returned is not wanted for this call.
	 */
	void (*hit)(struct wc_tap *tap, struct wc_hit *hit);
	void *typed;		/* a probe with the tracepoint's prototype; its data is the tap */
	bool (*called)(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call);
	void (*returned)(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result);

	struct wc_hit_stats *stats;
	const char *target;	/* a function's name or glob, or [SYSTEM]:TRACEPOINT */
	bool reads_data;	/* needs the function's arguments, or the event's fields */
	bool reads_result;	/* needs what the function returns */
	bool no_clones;		/* leave out compiler clones of a function */
	bool exported;		/* hook only the function that vmlinux exports by this name */
	const void *address;	/* of the exported function, or NULL to look it up */
	unsigned int call_size;	/* bytes that called() fills, or 0 for a struct wc_call */
	unsigned int max_calls;	/* calls under way to follow in each function, or 0 for a few */

	/* Private to hook/, and guarded by wc_mutex. */
	const struct wc_hook *hook;	/* NULL unless wc_tap_attach() has succeeded */
	struct list_head node;
	struct list_head links;		/* struct wc_link, one for each hooked function */
	struct wc_parts *parts;		/* read in hits */
	void *state;
	bool is_partial;		/* a module brought matches that could not be hooked */
	bool had_kprobes;		/* at any time since it was attached or restarted */
	unsigned int flips_before;	/* wc_kprobe_switch_flips() before the tap's first gap */
};

typedef void (*wc_call_visitor)(struct wc_tap *tap, const struct wc_call *call);

struct wc_tap_status {
	unsigned int hooks;		/* mask of WC_HOOK_* */
	unsigned int attached;		/* number of hooked functions, or 1 for a tracepoint */
	unsigned int gaps;		/* times that the hook was switched off, missing hits */
	bool may_hide;			/* the kernel may have kept hits from the hook, uncounted */
	const struct module *pins;	/* a module that the hook keeps loaded, or NULL */
	unsigned int nr_pins;		/* the references that it has on that module */
	unsigned int under_way;		/* calls that are being followed */
	size_t bytes;			/* of the room for such calls */
};

/*
 * The operations of one kind of hook, all called under wc_mutex. attach, detach and
 * status are required. detach is called after every attach, even one that failed.
 */
struct wc_hook {
	int (*attach)(struct wc_tap *tap, struct wc_refusal *why);
	void (*detach)(struct wc_tap *tap);
	/* A module is being loaded or unloaded. Return true if anything was detached. */
	bool (*coming)(struct wc_tap *tap, const struct wc_module *module);
	bool (*going)(struct wc_tap *tap, const struct wc_module *module);
	/* Moves the kernel's own count of missed hits to the tap's stats. */
	void (*collect)(struct wc_tap *tap);
	/* Forgets the gaps and the hidden hits so far. It follows attach too. */
	void (*restart)(struct wc_tap *tap);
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

/*
 * Begins a hit in a tracepoint's probe, and must be expanded in the probe itself.
 * On recursion, counts the hit as lost and returns NULL.
 */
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

/* The head of a typed probe, which has its tracepoint's parameters. */
#define WC_PROBE(name, ...) void name(void *tap, __VA_ARGS__)

/* Defines one that does @work with tap and hit. */
#define WC_DEFINE_PROBE(name, params, work)		\
WC_PROBE(name, params)					\
{							\
	struct wc_hit *hit = wc_tap_enter(tap);		\
							\
	if (likely(hit)) {				\
		work;					\
		wc_hit_exit(hit);			\
	}						\
}

/* Sets a hit's registers and the origin of its walk, in a kprobe at the entry of @function. */
static __always_inline void wc_hit_from_kprobe(struct wc_hit *hit, unsigned long function,
					       struct pt_regs *regs)
{
	hit->data = regs;
	wc_origin_set(&hit->walk.origin, WC_FROM_KPROBE, function, wc_compat_entry_ret(regs),
		      wc_compat_entry_sp(regs), wc_compat_entry_fp(regs));
}

#endif
