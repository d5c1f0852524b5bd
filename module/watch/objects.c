// SPDX-License-Identifier: GPL-2.0-only
/* Reaches objects' records from outside a hook, and labels them. */
#include "objects.h"

void wc_claim_disown(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	claim->hold.row = NULL;
	claim->hold.since = wc_txn_now(txn);
	wc_task_clear(&claim->hold.task);
	claim->owner[0] = '\0';
}

void wc_object_enter(struct wc_hold_txn *txn, struct wc_watch *watch, struct wc_object_ref ref)
{
	wc_txn_enter(txn, watch, ref.home);
	wc_object_select(txn, ref);
	wc_watch_recall(watch, txn->hit, NULL);
}

void wc_objects_for_each(struct wc_watch *watch, void (*visit)(struct wc_hold_txn *txn, void *data),
			 void *data)
{
	struct wc_hold_table *table = &watch->table;
	struct wc_object *object, *next;
	struct wc_hold_txn txn;
	unsigned int bucket;

	for (bucket = 0; bucket < wc_hold_table_buckets(table); bucket++) {
		if (!READ_ONCE(table->objects[bucket]))
			continue;
		wc_txn_enter_bucket(&txn, watch, bucket);
		wc_watch_recall(watch, txn.hit, NULL);
		for (object = *txn.objects; object; object = next) {
			next = object->next;
			txn.record = object;
			txn.object = object->key;
			visit(&txn, data);
		}
		wc_txn_exit(&txn);
	}
}

void wc_label_set(struct wc_label *label, const char *name, const char *ending,
		  const char *instance)
{
	size_t more = strlen(ending) + 1, len;

	name = name ?: "unnamed";
	len = strnlen(name, sizeof(label->name) - more);
	memcpy(label->name, name, len);
	memcpy(label->name + len, ending, more);
	strscpy(label->instance, instance ?: "", sizeof(label->instance));
}
