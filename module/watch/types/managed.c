// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each managed allocation begins with its link in the device's devres_head, so ksize()
 * of a link gives the memory that belongs to the device.
 */
#include <linux/pm_qos.h>
#include <linux/slab.h>

#include "../../compat/memory.h"
#include "devices.h"
#include "managed.h"

/* Any more unexplained requests than this stay so. */
#define WC_MAX_REQUESTS	256
/* A group of resources has a link in its middle too. It is no larger than this. */
#define WC_GROUP_SIZE	128

struct search {
	unsigned int count;
	struct {
		u64 handle;
		char device[WC_OBJECT_NAME_SIZE];
	} requests[WC_MAX_REQUESTS];
};

static bool is_unexplained(const struct wc_claim *claim)
{
	return !claim->hold.row && !claim->owner[0] && claim->hold.value != WC_DEFAULT_VALUE;
}

static void collect(struct wc_hold_txn *txn, void *data)
{
	struct search *search = data;
	struct wc_claim *claim;

	wc_for_each_claim(claim, txn->record)
		if (is_unexplained(claim) && search->count < WC_MAX_REQUESTS)
			search->requests[search->count++].handle = claim->hold.handle;
}

static bool has_resources(struct device *dev)
{
	return !list_empty(&dev->devres_head);
}

static void search_device(struct wc_census *census, struct device *dev)
{
	struct search *search = census->data;
	struct list_head *link;
	unsigned int i;
	u64 offset;

	spin_lock_irq(&dev->devres_lock);
	list_for_each(link, &dev->devres_head) {
		for (i = 0; i < search->count; i++) {
			offset = wc_compat_untagged(search->requests[i].handle) -
				 wc_compat_untagged((unsigned long)link);
			if (offset < KMALLOC_MAX_SIZE && ksize(link) > WC_GROUP_SIZE &&
			    offset + sizeof(struct plist_node) < ksize(link))
				wc_device_name(dev, search->requests[i].device);
		}
	}
	spin_unlock_irq(&dev->devres_lock);
}

static void assign(struct wc_hold_txn *txn, void *data)
{
	const struct search *search = data;
	struct wc_claim *claim;
	unsigned int i;

	wc_for_each_claim(claim, txn->record)
		for (i = 0; i < search->count && is_unexplained(claim); i++)
			if (search->requests[i].handle == claim->hold.handle &&
			    search->requests[i].device[0])
				scnprintf(claim->owner, sizeof(claim->owner), "driver-of:%s",
					  search->requests[i].device);
}

void wc_managed_find_owners(struct wc_census *census)
{
	struct search *search = wc_table_alloc(1, sizeof(*search));

	if (!search)
		return;
	wc_objects_for_each(census->watch, collect, search);
	if (search->count) {
		census->data = search;
		wc_devices_audit(census, has_resources, search_device);
		wc_objects_for_each(census->watch, assign, search);
	}
	vfree(search);
}
