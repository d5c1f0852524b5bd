/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds the device whose driver allocated a request with devm_kzalloc() or its like. */
#ifndef WC_WATCH_MANAGED_H
#define WC_WATCH_MANAGED_H

struct wc_census;

/**
 * wc_managed_find_owners() - Give unexplained requests the devices whose memory they lie in
 * @census: the census of a watch of limits, each of whose handles is a request's plist_node
 *
 * Context: From enumerate(), after the audits. Sleeps.
 */
void wc_managed_find_owners(struct wc_census *census);

#endif
