// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reads PM QoS request lists. Their lock is private and we hold no reference, so any
 * read may fault, and what it returns is trusted only if it passes a consistency check.
 */
#include "../../base/mutex.h"
#include "../../base/peek.h"
#include "qos.h"

/* Bounds the walk of a list, which could loop if it is modified concurrently. */
#define WC_QOS_MAX_REQUESTS 1024

/* read_request() relies on both kinds of request having their qos pointer right after the node. */
static_assert(offsetof(struct pm_qos_request, qos) ==
	      offsetofend(struct pm_qos_request, node));
static_assert(offsetof(struct freq_qos_request, qos) ==
	      offsetofend(struct freq_qos_request, pnode));

static const struct pm_qos_constraints *limit_of(u64 object)
{
	return (const void *)(unsigned long)object;
}

static s64 hold_value(s32 value, s32 none)
{
	return value == none ? WC_DEFAULT_VALUE : value;
}

void wc_qos_describe(struct wc_change *change, const struct pm_qos_constraints *limit,
		     const struct plist_node *node, s32 value)
{
	change->object = (unsigned long)limit;
	change->handle = (unsigned long)node;
	change->value = hold_value(value, limit->default_value);
	change->flags = limit->type == PM_QOS_MAX ? WC_HOLD_RAISES : 0;
}

/* Reads the value of the request at @handle. Returns false unless it is active on @object. */
static bool read_request(u64 object, u64 handle, s32 *value)
{
	struct pm_qos_request request;

	if (!wc_peek(request, *(const struct pm_qos_request *)(unsigned long)handle))
		return false;
	*value = request.node.prio;
	return object - (unsigned long)request.qos < sizeof(struct freq_constraints);
}

/* Does the hold's request still have the hold's value? @none is the limit's default value. */
static bool is_unchanged(const struct wc_hold *hold, s32 none)
{
	s32 value;

	return read_request(hold->object, hold->handle, &value) &&
	       hold_value(value, none) == hold->value;
}

bool wc_qos_is_alive(const struct wc_hold *hold)
{
	s32 none;

	return wc_peek(none, limit_of(hold->object)->default_value) && is_unchanged(hold, none);
}

bool wc_qos_kernel_value(const struct wc_hold *hold, s64 *value)
{
	const struct pm_qos_constraints *limit = limit_of(hold->object);
	s32 target, none;

	if (!wc_peek(target, limit->target_value) || !wc_peek(none, limit->default_value))
		return false;
	*value = hold_value(target, none);
	return true;
}

static void adopt(struct wc_hold_txn *txn, const struct wc_change *change)
{
	const struct list_head *head = &limit_of(txn->object)->list.node_list, *link = head;
	struct wc_change found = *change;
	struct wc_hold *hold;
	unsigned int i;
	s32 value;

	found.row = NULL;
	for (i = 0; i < WC_QOS_MAX_REQUESTS && wc_peek(link, link->next) && link != head; i++) {
		found.handle = (unsigned long)list_entry(link, struct plist_node, node_list);
		if (!read_request(txn->object, found.handle, &value) ||
		    wc_txn_find(txn, found.handle))
			break;
		hold = wc_txn_add(txn, &found);
		if (!hold)
			break;
		wc_txn_take(txn, hold, &found);
		wc_txn_set(txn, hold, hold_value(value, limit_of(txn->object)->default_value));
	}
	wc_txn_settle(txn);
}

void wc_qos_catch_up(struct wc_hold_txn *txn, const struct wc_change *change)
{
	struct wc_hold *hold, *next;

	wc_txn_for_each_safe(hold, next, txn)
		if (!hold->row && !is_unchanged(hold, limit_of(txn->object)->default_value))
			wc_txn_drop(txn, hold);
	if (!wc_txn_next(txn, *txn->bucket))
		adopt(txn, change);
}

void wc_qos_adopt(struct wc_watch *watch, const struct wc_change *change)
{
	struct wc_hold_txn txn;

	lockdep_assert_held(&wc_mutex);
	wc_txn_enter(&txn, watch, change->object);
	wc_qos_catch_up(&txn, change);
	wc_txn_exit(&txn);
}
