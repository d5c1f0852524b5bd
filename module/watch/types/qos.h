/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What frequency and latency requests share. A hold's object is a struct
 * pm_qos_constraints, and its handle is the request's node on that one's list.
 */
#ifndef WC_WATCH_QOS_H
#define WC_WATCH_QOS_H

#include <linux/pm_qos.h>

#include "../holds.h"

/* The kernel turns these away before it looks at the request. */
static inline bool wc_qos_is_valid(s32 value)
{
	return value >= 0 || value == PM_QOS_DEFAULT_VALUE;
}

/* Any context, for a limit that is alive. Sets all of @change but its name and row. */
void wc_qos_describe(struct wc_change *change, const struct pm_qos_constraints *limit,
		     const struct plist_node *node, s32 value);

/* Under wc_mutex. Takes in the requests that @change's object has had all along. */
void wc_qos_adopt(struct wc_watch *watch, const struct wc_change *change);

/* For struct wc_watch_type. */
void wc_qos_catch_up(struct wc_hold_txn *txn, const struct wc_change *change);
bool wc_qos_is_alive(const struct wc_hold *hold);
bool wc_qos_kernel_value(const struct wc_hold *hold, s64 *value);

#endif
