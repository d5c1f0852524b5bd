// SPDX-License-Identifier: GPL-2.0-only
/* Works out an object's effective value, and emits the hold events. */
#include "../base/escape.h"
#include "hold_steps.h"

s64 wc_txn_effective(const struct wc_hold_txn *txn)
{
	enum wc_shape shape = txn->watch->type->shape;
	const struct wc_claim *claim;
	struct wc_hold *hold;
	s64 value = 0;

	wc_lock_assert_held(&txn->shard->lock);
	switch (shape) {
	case WC_SHAPE_LIMIT:
		claim = txn->record ? txn->record->limit.winner : NULL;
		return claim ? claim->hold.value : WC_DEFAULT_VALUE;
	case WC_SHAPE_COUNTED:
		if (txn->record)
			wc_for_each_claim(claim, txn->record)
				value += claim->hold.value;
		return max(value, txn->kernel_count);
	default:
		wc_txn_for_each(hold, txn)
			value = shape == WC_SHAPE_LONGEST ? max(value, hold->value) :
							    value + hold->value;
		return value;
	}
}

/* Returns the object's label, which may be in @buffer; or NULL if it is too late to name it. */
static const struct wc_label *label_of(struct wc_hold_txn *txn, const struct wc_hold *hold,
				       struct wc_label *buffer)
{
	const struct wc_watch_type *type = txn->watch->type;
	struct wc_label *label = buffer;

	if (!wc_watch_has_objects(type)) {
		type->name_object(hold ?: &(struct wc_hold){ .object = txn->object, .pool = txn->pool },
				  label->name);
		label->instance[0] = '\0';
		return label;
	}
	/* A count's record can outlive its object, so a hook names the object afresh. */
	if (!txn->subject || (txn->record && type->shape == WC_SHAPE_LIMIT))
		return txn->record && txn->record->is_labelled ? &txn->record->label : NULL;
	if (txn->record) {
		label = &txn->record->label;
		txn->record->is_labelled = true;
	}
	type->label_object(txn->object, txn->subject, label);
	return label;
}

void wc_txn_send(struct wc_hold_txn *txn, const char *action, const struct wc_hold *hold,
		 s64 old, s64 new)
{
	char name[2 * WC_OBJECT_NAME_SIZE], instance[2 * WC_INSTANCE_SIZE];
	struct wc_watch *watch = txn->watch;
	struct wc_event_hold event = {
		.watch = { watch->entry.spec->name, watch->name_len },
		.object.text = name,
		.instance.text = instance,
		.action = { action, strlen(action) },
		.old_value = old,
		.new_value = new,
		.effective = watch->type->shape == WC_SHAPE_POOLED ?
			     wc_hold_table_sum(&watch->table, hold ? hold->pool : txn->pool) :
			     wc_txn_effective(txn),
	};
	const struct wc_label *label;
	struct wc_label buffer;

	/* No event or reader has heard of an object that was never labelled. */
	label = label_of(txn, hold, &buffer);
	if (!label)
		return;
	if (hold && (hold->row || watch->type->shape == WC_SHAPE_LIMIT))
		event.id = hold->id;
	event.object.len = wc_escape(name, sizeof(name), label->name, WC_OBJECT_NAME_SIZE - 1,
				     WC_ESCAPE_FIELD);
	event.instance.len = wc_escape(instance, sizeof(instance), label->instance,
				       WC_INSTANCE_SIZE - 1, WC_ESCAPE_FIELD);
	wc_emit_hold(txn->hit, &watch->entry.stats, &event);
}

void wc_txn_unchanged(struct wc_hold_txn *txn, const struct wc_hold *hold, struct wc_row *row)
{
	atomic64_inc(&row->stats[WC_STAT_UNCHANGED]);
	wc_txn_report(txn, "same", hold, hold->value, hold->value);
}

void wc_txn_stray(struct wc_hold_txn *txn, struct wc_row *row)
{
	atomic64_inc(&row->stats[WC_STAT_STRAY]);
	wc_txn_report(txn, "stray", NULL, wc_txn_nothing(txn), wc_txn_nothing(txn));
}
