/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The steps that every change to a watch's holds is made of. "In a transaction"
 * means in a hit, with @txn's shard locked by wc_txn_begin() or wc_txn_enter().
 */
#ifndef WC_WATCH_HOLD_STEPS_H
#define WC_WATCH_HOLD_STEPS_H

#include "../count/emit.h"
#include "hold_txn.h"

/**
 * wc_txn_add() - Add a hold, with a value of 0 and no holder yet
 * @txn: the transaction
 * @change: gives the hold's object, handle, flags and name
 *
 * Follow this with wc_txn_take(), which initialises the rest of the hold.
 *
 * Context: In a transaction.
 * Return: The hold; or NULL if the table is full, which is counted as a loss.
 */
struct wc_hold *wc_txn_add(struct wc_hold_txn *txn, const struct wc_change *change);

/**
 * wc_txn_take() - Make a caller the holder, from now on
 * @txn: the transaction
 * @hold: the hold
 * @change: gives the caller and task. With no row, the hold dates from the watch's start.
 *
 * Context: In a transaction.
 */
void wc_txn_take(struct wc_hold_txn *txn, struct wc_hold *hold, const struct wc_change *change);

/**
 * wc_txn_hand_over() - Pass a hold to a new caller, and report that
 * @txn: the transaction
 * @hold: the hold, whose time so far is added to the old holder's totals
 * @change: gives the new caller and task
 * @value: the hold's new value
 *
 * Context: In a transaction.
 */
void wc_txn_hand_over(struct wc_hold_txn *txn, struct wc_hold *hold, const struct wc_change *change,
		      s64 value);

/**
 * wc_txn_unchanged() - Count and report a call that left a hold as it was
 * @txn: the transaction
 * @hold: the hold
 * @change: gives the caller, whose row must be set
 *
 * Context: In a transaction.
 */
void wc_txn_unchanged(struct wc_hold_txn *txn, const struct wc_hold *hold,
		      const struct wc_change *change);

/* Adds a hold of @held nanoseconds to the totals of the caller in @row. In a transaction. */
void wc_txn_count_time(struct wc_hold_txn *txn, struct wc_row *row, u64 held);

static __always_inline void wc_txn_set(struct wc_hold_txn *txn, struct wc_hold *hold, s64 value)
{
	txn->shard->sum += value - hold->value;
	hold->value = value;
}

/**
 * wc_txn_drop() - End a hold, add its time to its caller's totals, and free it
 * @txn: the transaction
 * @hold: the hold. If it has no caller, neither its acquire nor this release has an event.
 *
 * Context: In a transaction.
 */
void wc_txn_drop(struct wc_hold_txn *txn, struct wc_hold *hold);

/**
 * wc_txn_settle() - Work out the object's effective value after a change
 * @txn: the transaction
 *
 * For a limit, this also starts and stops each hold's winning time, and updates
 * the Perfetto tracks.
 *
 * Context: In a transaction.
 * Return: The effective value.
 */
s64 wc_txn_settle(struct wc_hold_txn *txn);

/* The slow path of wc_txn_report(): settles the object and emits the event. */
void wc_txn_send(struct wc_hold_txn *txn, const char *action, const struct wc_hold *hold,
		 s64 old, s64 new);

/**
 * wc_txn_report() - Settle the object after a change, and emit a hold event if it is enabled
 * @txn: the transaction, whose hit has the caller in its key unless @txn->quiet is set
 * @action: the event's action, such as "acquire"
 * @hold: the hold that changed
 * @old: the hold's value before the change
 * @new: the hold's value after the change
 *
 * Context: In a transaction.
 */
static __always_inline void wc_txn_report(struct wc_hold_txn *txn, const char *action,
					  const struct wc_hold *hold, s64 old, s64 new)
{
	if (trace_hold_enabled() && !txn->quiet)
		wc_txn_send(txn, action, hold, old, new);
	else if (txn->watch->type->shape == WC_SHAPE_LIMIT)
		wc_txn_settle(txn);
}

/**
 * wc_txn_stray() - Count and report a release whose acquire was not seen
 * @txn: the transaction
 * @change: gives the object and the releasing caller, whose row must be set
 *
 * Context: In a transaction.
 */
void wc_txn_stray(struct wc_hold_txn *txn, const struct wc_change *change);

#endif
