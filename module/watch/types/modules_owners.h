/* SPDX-License-Identifier: GPL-2.0-only */
/* The references on modules whose owners the kernel's state proves. */
#ifndef WC_WATCH_MODULES_OWNERS_H
#define WC_WATCH_MODULES_OWNERS_H

#include "modules_kinds.h"

struct wc_ref_owner {
	const struct module *mod;	/* only to be compared */
	const void *thing;		/* what has the references; likewise */
	u64 handle;
	unsigned int refs;
	unsigned int order;		/* in which it was found */
	bool is_new;			/* for the audit: the table has no claim for it */
	struct wc_task task;
	char name[WC_OWNER_SIZE];
};

struct wc_ref_owners {
	struct wc_ref_owner *of;	/* for vfree() */
	unsigned int count, room;
};

/**
 * wc_ref_owners_find() - List the dependent modules, open files and mounts that pin modules
 * @owners: zeroed. It receives each owner once, in order of module and then of handle.
 *
 * Owners that there is no room for are left out.
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_ref_owners_find(struct wc_ref_owners *owners);

#endif
