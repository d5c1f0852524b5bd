/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What frequency and latency requests share. A hold's object is a struct
 * pm_qos_constraints, and its handle is the request's plist_node on that list.
 */
#ifndef WC_WATCH_QOS_H
#define WC_WATCH_QOS_H

#include <linux/pm_qos.h>

#include "../holds.h"

/* The kernel rejects any other value before it looks at the request. */
static inline bool wc_qos_is_valid(s32 value)
{
	return value >= 0 || value == PM_QOS_DEFAULT_VALUE;
}

/**
 * wc_qos_describe() - Set the object, handle, value and flags of a change to a request
 * @change: the change
 * @limit: the constraints that the request is on, which must not have been freed
 * @node: the request's node, or NULL to describe only the object
 * @value: the requested value
 *
 * Context: Any.
 */
void wc_qos_describe(struct wc_change *change, const struct pm_qos_constraints *limit,
		     const struct plist_node *node, s32 value);

/**
 * wc_qos_adopt() - Lock an object and run wc_qos_catch_up(), as the watch starts
 * @watch: the watch
 * @change: describes the object
 *
 * Context: Under wc_mutex, outside any hit.
 */
void wc_qos_adopt(struct wc_watch *watch, const struct wc_change *change);

/**
 * wc_qos_catch_up() - Give holds to the requests that no hook has seen
 * @txn: a transaction on the object
 * @change: describes the object
 *
 * Their callers are unknown, but their values are needed to tell which hold wins
 * after each change. Adopted holds that no longer match their requests are dropped,
 * and the kernel's list is read only if the object then has no holds.
 *
 * Context: In a transaction.
 */
void wc_qos_catch_up(struct wc_hold_txn *txn, const struct wc_change *change);

/* The is_alive() and kernel_value() callbacks of struct wc_watch_type. */
bool wc_qos_is_alive(const struct wc_hold *hold);
bool wc_qos_kernel_value(const struct wc_hold *hold, s64 *value);

#endif
