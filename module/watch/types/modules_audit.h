/* SPDX-License-Identifier: GPL-2.0-only */
/* The census of the modules watch. */
#ifndef WC_WATCH_MODULES_AUDIT_H
#define WC_WATCH_MODULES_AUDIT_H

#include "../census.h"
#include "modules_kinds.h"

/* In a transaction on a module that has a record. Ends its seen gets of @kind, and counts them. */
s64 wc_ref_end_seen(struct wc_hold_txn *txn, enum wc_ref_kind kind);

/* The watch's enumerate(). */
void wc_modules_audit(struct wc_census *census);

#endif
