/* SPDX-License-Identifier: GPL-2.0-only */
/* A watch: a rule that says what acquires and releases, and the holds that it has seen. */
#ifndef WC_WATCH_WATCH_H
#define WC_WATCH_WATCH_H

#include "../probe/entry.h"
#include "hold_table.h"

struct seq_file;
struct wc_change;
struct wc_hold_txn;
struct wc_watch;

enum wc_shape {
	WC_SHAPE_LIMIT,		/* requests on an object, of which the strictest wins */
	WC_SHAPE_COUNTED,	/* gets and puts on an object */
	WC_SHAPE_KEYED,		/* each hold is an object of its own */
	WC_SHAPE_POOLED,	/* the same, but they are shown as one, and add up */
	WC_SHAPE_LONGEST,	/* an object's longest sections, which have ended */
};

/* One thing to hook: the tracepoint if the kernel has it, and otherwise the function. */
struct wc_watch_hook {
	const char *tracepoint;
	void *typed;
	const char *function;	/* these two are set by WC_FUNCTION() */
	const void *address;
	void (*hit)(struct wc_tap *tap, struct wc_hit *hit);
	bool (*called)(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call);
	void (*returned)(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result);
	bool optional;
};

/* A function that vmlinux exports. Importing it saves a look-up by name. */
#define WC_FUNCTION(name) .function = __stringify(name), .address = (name)

/* The same for a function that we may not import, as some Android branch does not list it. */
#define WC_UNLISTED_FUNCTION(name) \
	.function = __stringify(name), .address = IS_ENABLED(CONFIG_ARM64) ? NULL : (name)

struct wc_watch_type {
	const char *missing;	/* what this kernel lacks for it, or NULL */
	enum wc_shape shape;
	unsigned int size;	/* holds, by default */
	u32 options;		/* beyond those that every watch takes */
	const char * const *skip;	/* the subsystem's own frames, by WC_NAMES() */
	/* Releases come first, so that no hold is seen to begin and not to end. */
	const struct wc_watch_hook *hooks;
	unsigned int nr_hooks;

	/* The rest are optional. Under wc_mutex: before and after attaching, and at the end. */
	int (*prepare)(struct wc_watch *watch, struct wc_refusal *why);
	void (*attached)(struct wc_watch *watch);
	void (*cleanup)(struct wc_watch *watch);

	/* Under the object's lock, before an acquire or update: takes in what was there. */
	void (*catch_up)(struct wc_hold_txn *txn, const struct wc_change *change);
	/* Any context. Without it, each hold keeps its object's name. */
	void (*name_object)(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE]);

	/* Any context, on a hold whose object may have been freed. */
	bool (*is_alive)(const struct wc_hold *hold);
	bool (*kernel_value)(const struct wc_hold *hold, s64 *value);
	void (*show_object)(struct seq_file *file, const struct wc_hold *hold);
};

#define WC_NAMES(...) ((const char * const []){ __VA_ARGS__, NULL })
#define WC_WATCH_HOOKS(array) .hooks = (array), .nr_hooks = ARRAY_SIZE(array)

#define WC_MISSING_KRETPROBES "CONFIG_KRETPROBES, to tell which calls fail"

struct wc_watch {
	struct wc_entry entry;
	const struct wc_watch_type *type;
	struct wc_hold_table table;
	struct wc_tracks *tracks;	/* if it is of limits */
	unsigned int name_len;
	bool partial;		/* a hook that it can do without could not be set */
	union {			/* the type's */
		void *state;
		void __percpu *cpu_state;
	};
};

#define WC_DECLARE_WATCH(id, name, combine, unit) extern const struct wc_watch_type wc_##id##_watch;
WC_WATCHES(WC_DECLARE_WATCH)
extern const struct wc_watch_type wc_own_watch;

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

/* In a hit. Does the hit pass the watch's filter? */
static __always_inline bool wc_watch_admits(struct wc_watch *watch, struct wc_hit *hit)
{
	struct wc_entry *entry = &watch->entry;

	if (likely(!entry->filter.active) || wc_filter_passes(&entry->filter, hit, &entry->stats))
		return true;
	wc_hit_stats_add(&entry->stats, WC_HITS_SEEN, 1);
	return false;
}

/* In a hit. Finds the hit's caller, leaves it in the hit's key, and returns its row. */
struct wc_row *wc_watch_caller(struct wc_watch *watch, struct wc_hit *hit);

/* In a hit. Puts the caller of @row, found in an earlier hit, in this one's key. */
struct wc_row *wc_watch_recall(struct wc_watch *watch, struct wc_hit *hit, struct wc_row *row);

/* For the entry of a call that may fail: keeps its arguments and caller until it returns. */
bool wc_watch_note_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call);

/* Any context. The name of @hold's object: in @buffer, or in the hold. */
const char *wc_watch_object_name(const struct wc_watch *watch, const struct wc_hold *hold,
				 char buffer[WC_OBJECT_NAME_SIZE]);

#endif
