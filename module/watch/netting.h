/* SPDX-License-Identifier: GPL-2.0-only */
/* Decides whose get a put undoes. */
#ifndef WC_WATCH_NETTING_H
#define WC_WATCH_NETTING_H

#include "shares.h"

/**
 * wc_netting_put() - Take one get from the shares that a put may belong to
 * @txn: a transaction on the object
 * @call: the put, whose row is set and is in the hit's key
 *
 * Context: In a transaction.
 */
void wc_netting_put(struct wc_hold_txn *txn, const struct wc_count_call *call);

#endif
