/* SPDX-License-Identifier: GPL-2.0-only */
/* A watch: a rule that says what acquires and releases, and the holds that it has seen. */
#ifndef WC_WATCH_WATCH_H
#define WC_WATCH_WATCH_H

#include "../probe/entry.h"
#include "../symbol/plumbing.h"
#include "hold_table.h"

struct seq_file;
struct wc_census;
struct wc_watch;

enum wc_shape {
	/* These keep a record of each object, which a census checks against the kernel. */
	WC_SHAPE_LIMIT,		/* requests on an object, of which the strictest wins */
	WC_SHAPE_COUNTED,	/* gets and puts on an object */
	/* These are the keyed shapes. */
	WC_SHAPE_KEYED,		/* each hold is an object of its own */
	WC_SHAPE_POOLED,	/* like KEYED, but shown as pools whose holds add up */
	WC_SHAPE_LONGEST,	/* the longest sections that have ended on an object */
};

/* One thing to hook: the tracepoint if the kernel has it, and otherwise the function. */
struct wc_watch_hook {
	const char *tracepoint;
	void *typed;
	const char *function;	/* function and address are set by WC_FUNCTION() */
	const void *address;
	void (*hit)(struct wc_tap *tap, struct wc_hit *hit);
	bool (*called)(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call);
	void (*returned)(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result);
	bool internal;		/* the function is not exported, and may have a compiler's suffix */
	bool optional;		/* the watch can start without this hook */
};

/* A function that vmlinux exports. Importing it saves a look-up by name. */
#define WC_FUNCTION(name) .function = __stringify(name), .address = (name)

/* The same, for a function that is missing from some Android symbol list: no import on arm64. */
#define WC_UNLISTED_FUNCTION(name) \
	.function = __stringify(name), .address = IS_ENABLED(CONFIG_ARM64) ? NULL : (name)

struct wc_watch_type {
	const char *missing;	/* what this kernel lacks for the watch, or NULL */
	enum wc_shape shape;
	unsigned int size;	/* default number of holds */
	unsigned int hold_size;	/* of a keyed watch's holds, if more follows their struct wc_hold */
	u32 options;		/* WC_OPT() mask, beyond the options of every watch */
	const char * const *skip;	/* the subsystem's own frames, from plumbing.h */
	bool counts_live_time;	/* enumerate() adds the time of live holds to the totals itself */
	const char * const *excused;	/* for wc_watch_unexcused_caller(), or NULL */
	/* Attached in order. Releases come first, so no hold is seen to begin but not to end. */
	const struct wc_watch_hook *hooks;
	unsigned int nr_hooks;

	/* Optional, and under wc_mutex: before the hooks are attached, and after the last hit. */
	int (*prepare)(struct wc_watch *watch, struct wc_refusal *why);
	void (*cleanup)(struct wc_watch *watch);

	/*
	 * Tells a census what the kernel holds now: once the hooks are attached, and at each
	 * read. Sleeps, under wc_mutex. NULL if the kernel's objects cannot be listed.
	 */
	void (*enumerate)(struct wc_census *census);

	/* For a keyed shape. Any context. */
	void (*name_object)(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE]);
	/* For the other shapes. In a hit, whose hook passed @subject and keeps it alive. */
	void (*label_object)(u64 object, const void *subject, struct wc_label *label);
	/* Optional: prints extra fields. Sleeps, under wc_mutex. The object may have been freed. */
	void (*show_object)(struct seq_file *file, u64 object);
	/* The same for a reader's copy of a hold, and for the watch's row in stats. */
	void (*show_hold)(struct seq_file *file, struct wc_watch *watch,
			  const struct wc_hold *hold);
	void (*show_stats)(struct seq_file *file, const struct wc_watch *watch);
};

#define WC_WATCH_HOOKS(array) .hooks = (array), .nr_hooks = ARRAY_SIZE(array)

#define WC_MISSING_KRETPROBES "CONFIG_KRETPROBES, to tell which calls fail"

struct wc_watch {
	struct wc_entry entry;
	const struct wc_watch_type *type;
	struct wc_hold_table table;
	u32 census;		/* numbers the censuses; written under wc_mutex, and read in hits */
	bool in_census;		/* likewise */
	bool is_listed;		/* the last census reached all of the kernel's objects */
	bool partial;		/* an optional hook failed */
	u64 misses;		/* lost hits and gaps, as of the last census */
	atomic64_t *caller_hashes;	/* for WC_SHAPE_COUNTED: a cache, by row slot */
	unsigned int name_len;
	bool tracks_behind;	/* no trace buffer accepted a track's event, so retry */
	struct list_head tracks_node;
	union {			/* private to the type */
		void *state;
		void __percpu *cpu_state;
	};
};

#define WC_WATCH_TYPE(id, ...) wc_##id##_watch,
extern const struct wc_watch_type WC_WATCHES(WC_WATCH_TYPE) wc_own_watch;

static inline struct wc_watch *wc_entry_watch(struct wc_entry *entry)
{
	if (entry->spec->kind != WC_SPEC_WATCH)
		return NULL;
	return container_of(entry, struct wc_watch, entry);
}

static __always_inline struct wc_watch *wc_tap_watch(struct wc_tap *tap)
{
	return container_of(tap->stats, struct wc_watch, entry.stats);
}

static inline bool wc_watch_has_objects(const struct wc_watch_type *type)
{
	return type->shape == WC_SHAPE_LIMIT || type->shape == WC_SHAPE_COUNTED;
}

/* In a hit. Was the hooked call made by the current task, and not by an interrupt? */
static __always_inline bool wc_hit_in_task(const struct wc_hit *hit)
{
	return wc_hit_context(hit) == WC_IN_TASK;
}

/* In a hit. Does the hit pass the watch's filter? */
static __always_inline bool wc_watch_admits(struct wc_watch *watch, struct wc_hit *hit)
{
	struct wc_entry *entry = &watch->entry;

	if (likely(!entry->filter.active) || wc_filter_passes(&entry->filter, hit, &entry->stats))
		return true;
	wc_hit_stats_add(&entry->stats, WC_HITS_SEEN, 1);
	return false;
}

/**
 * wc_watch_caller() - Find the caller of the current hit
 * @watch: the watch
 * @hit: the current hit, whose key receives the caller, stack, interrupt and cause
 *
 * Context: In a hit.
 * Return: The caller's row, or the overflow row; never NULL.
 */
struct wc_row *wc_watch_caller(struct wc_watch *watch, struct wc_hit *hit);

/* The same, but NULL if the caller or a frame that was skipped is in the type's list "excused". */
struct wc_row *wc_watch_unexcused_caller(struct wc_watch *watch, struct wc_hit *hit);

/* In a hit. The row for the key's caller and stack. @handler counts only in an interrupt. */
struct wc_row *wc_watch_marked_row(struct wc_watch *watch, struct wc_hit *hit, u32 handler);

/**
 * wc_watch_recall() - Restore a caller that an earlier hit found, for an event to name
 * @watch: the watch
 * @hit: the current hit, whose key receives the caller and stack
 * @row: the caller's row, or NULL for an unknown caller
 *
 * Context: In a hit.
 * Return: @row.
 */
struct wc_row *wc_watch_recall(struct wc_watch *watch, struct wc_hit *hit, struct wc_row *row);

/**
 * wc_watch_note_call() - The called() callback for a function that may fail
 * @tap: one of a watch's taps
 * @hit: a hit at the function's entry
 * @call: receives the arguments and the caller, for returned()
 *
 * Context: In a hit.
 * Return: false if the watch's filter rejects the call.
 */
bool wc_watch_note_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call);

/**
 * wc_watch_outer_caller() - Find the caller of a function that other hooked functions call too
 * @watch: the watch
 * @hit: a hit at the function's entry, whose key receives the caller and stack
 * @outer: the names of those other functions, which the watch's skip list must match
 *
 * Such an inner call is inlined in some kernels, so it is left to the outer function's hook.
 *
 * Context: In a hit.
 * Return: The caller's row, or NULL if the direct caller is one of @outer.
 */
struct wc_row *wc_watch_outer_caller(struct wc_watch *watch, struct wc_hit *hit,
				     const char * const *outer);

/* Would wc_watch_outer_caller() return NULL? For a hook that may need no row. Spoils the key. */
bool wc_watch_is_inner_call(struct wc_watch *watch, struct wc_hit *hit, const char * const *outer);

/* In a hit on a tracepoint, whose key it spoils. Is the tracepoint in one of @names? */
bool wc_watch_fired_in(struct wc_hit *hit, const char * const *names);

/* In a hit at a function's entry, whose key it spoils. Is the direct caller one of @names? */
bool wc_watch_called_by(struct wc_hit *hit, const char * const *names);

/* The symbol of the caller in @row, which may be NULL. In a hit, or under wc_mutex. */
const char *wc_watch_symbol(const struct wc_row *row);

#endif
