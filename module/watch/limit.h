/* SPDX-License-Identifier: GPL-2.0-only */
/* Limits: each request has a handle of its own, and the strictest request wins. */
#ifndef WC_WATCH_LIMIT_H
#define WC_WATCH_LIMIT_H

#include "census.h"

/* A request, as a hook or a census finds it. */
struct wc_limit_request {
	struct wc_object_ref limit;
	u64 opposite;	/* the key of a minimum's maximum or the reverse, or 0; same home */
	s64 bound;	/* the hardware's own limit, or WC_DEFAULT_VALUE */
	bool raises;	/* the greatest value is the strictest */
	u64 handle;
	s64 value;	/* WC_DEFAULT_VALUE if it asks for nothing */
};

/**
 * wc_limit_set() - Record that a request is being added or updated
 * @watch: the watch
 * @hit: the current hit, whose key has the caller
 * @request: the request
 * @row: the caller, who becomes the holder unless an update leaves the value as it was
 * @is_new: the request is being added. If it has a hold already, its removal was missed.
 *
 * Context: In a hit.
 */
void wc_limit_set(struct wc_watch *watch, struct wc_hit *hit,
		  const struct wc_limit_request *request, struct wc_row *row, bool is_new);

/* Records that the request at @handle is being removed. In a hit. */
void wc_limit_remove(struct wc_watch *watch, struct wc_hit *hit, const struct wc_object_ref *limit,
		     u64 handle);

/* Ends all the requests on a limit that is being destroyed. In a hit. */
void wc_limit_destroy(struct wc_watch *watch, struct wc_hit *hit,
		      const struct wc_object_ref *limit);

/* Ends and frees a claim. In a transaction on its object. */
void wc_limit_drop(struct wc_hold_txn *txn, struct wc_claim *claim);

/* A limit, as a census finds it. */
struct wc_limit_audit {
	struct wc_limit_request request;	/* the one to audit */
	struct wc_label label;
	/* Optional. Sets the owner and task of a request that no hook saw. In a hit. */
	void (*find_owner)(const struct wc_limit_audit *audit, struct wc_claim *claim);
};

/* Compares one of the kernel's requests with the table. From enumerate(); does not sleep. */
void wc_limit_audit(struct wc_census *census, const struct wc_limit_audit *audit);

/* Keeps a record of the limit even while it has no requests. From enumerate(). */
void wc_limit_keep(struct wc_census *census, const struct wc_limit_audit *audit);

#endif
