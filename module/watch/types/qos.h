/* SPDX-License-Identifier: GPL-2.0-only */
/* What frequency and latency requests share. A request's handle is its plist_node. */
#ifndef WC_WATCH_QOS_H
#define WC_WATCH_QOS_H

#include <linux/pm_qos.h>

#include "../limit.h"

/* The kernel rejects any other value before it looks at the request. */
static inline bool wc_qos_is_valid(s32 value)
{
	return value >= 0 || value == PM_QOS_DEFAULT_VALUE;
}

/* A request for the limit's default value, @none, asks for nothing. */
static inline s64 wc_qos_value(s32 value, s32 none)
{
	return value == none ? WC_DEFAULT_VALUE : value;
}

/* One of the kernel's lists of requests. It may be freed at any time. */
struct wc_qos_list {
	struct wc_limit_audit audit;
	const struct pm_qos_constraints *constraints;
	/* Each request on the list has @back at this offset from its node. */
	size_t back_offset;
	const void *back;
	const void *data;	/* for find_owner() */
};

#define WC_QOS_BACK_OFFSET(type, node, back) (offsetof(type, back) - offsetof(type, node))

static inline const struct wc_qos_list *wc_qos_list_of(const struct wc_limit_audit *audit)
{
	return container_of(audit, struct wc_qos_list, audit);
}

/* The request of @type, whose plist_node is @member, that @claim stands for. */
#define wc_qos_request_of(claim, type, member) \
	container_of((struct plist_node *)(unsigned long)(claim)->hold.handle, type, member)

/* Audits each request on @list, setting the handle and value of its audit. From enumerate(). */
void wc_qos_audit(struct wc_census *census, struct wc_qos_list *list);

/* Names the variable or module that @request lies in as @claim's owner, if any. In a hit. */
void wc_qos_find_variable(struct wc_claim *claim, const void *request);

#endif
