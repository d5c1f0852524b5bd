/* SPDX-License-Identifier: GPL-2.0-only */
/* What probes and watches have in common: each is one line of /proc/whocalled/probes. */
#ifndef WC_PROBE_ENTRY_H
#define WC_PROBE_ENTRY_H

#include "../base/clock.h"
#include "../count/capture.h"
#include "../count/counts.h"
#include "filter.h"

struct wc_entry {
	struct wc_tally *tally;		/* replaced under wc_mutex, and read in hits */
	struct wc_capture capture;
	struct wc_hit_stats stats;
	struct wc_filter filter;
	struct wc_tap *taps;
	unsigned int nr_taps;

	const struct wc_entry_ops *ops;
	struct wc_spec *spec;
	struct list_head node;
	struct list_head users;		/* the open files that keep a temp entry; else empty */
	pid_t process;			/* tgid of the process that added the entry */
	pid_t writer;			/* the same in its own pid namespace */
	bool is_waiting;		/* for a module to bring its target */
	bool was_refused;		/* its target turned up, and errors has the reason */
	u32 serial;			/* increases along wc_entries */
	u64 since;			/* when it was added or last cleared */
};

/* Called under wc_mutex. cleanup() is called even if start() failed, or was never reached. */
struct wc_entry_ops {
	size_t size;			/* of the struct that begins with the entry */
	/* Sets up the entry's taps, capture and tally, and attaches the taps. */
	int (*start)(struct wc_entry *entry, struct wc_refusal *why);
	/* Optional. A module is being loaded: attaches if need be. -ENOENT means "not yet". */
	int (*retry)(struct wc_entry *entry, struct wc_refusal *why);
	/* Optional. Keeps the symbols that the entry has outside its rows through a sweep. */
	void (*mark)(struct wc_entry *entry);
	/* Optional. Called once no hit can reach the entry. */
	void (*cleanup)(struct wc_entry *entry);
};

#endif
