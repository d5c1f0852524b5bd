/* SPDX-License-Identifier: GPL-2.0-only */
/* The built-in watches by name, and the entry operations that start any watch. */
#ifndef WC_WATCH_LIST_H
#define WC_WATCH_LIST_H

#include "../watch.h"

struct wc_named_watch {
	const char *name;	/* NULL ends the list */
	const struct wc_watch_type *type;
};

extern const struct wc_named_watch wc_named_watches[];
extern const struct wc_entry_ops wc_watch_ops;

#endif
