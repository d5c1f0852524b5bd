// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/batches.h"

#define LEAST_BITS	10
#define MOST_BITS	31

static struct parked_hold *entry_at(const struct parked *parked, u32 number)
{
	return (struct parked_hold *)parked->entries.items + number - 1;
}

static u32 *bucket_of(const struct parked *parked, const struct object *object, u64 id)
{
	return &parked->buckets[hash_64(id ^ hash_64((uintptr_t)object, 64), parked->bits)];
}

static void link_entry(struct parked *parked, u32 number)
{
	struct parked_hold *entry = entry_at(parked, number);
	u32 *bucket = bucket_of(parked, entry->batch->key.object, entry->id);

	entry->next = *bucket;
	*bucket = number;
}

/* Call it only when no entry is free. */
static int add_entry(struct parked *parked)
{
	size_t count = parked->entries.count;

	if (!parked->buckets || count == BIT(parked->bits)) {
		unsigned int bits = MAX(parked->bits + 1, LEAST_BITS);
		u32 *buckets = bits <= MOST_BITS ? calloc(BIT(bits), sizeof(*buckets)) : NULL;

		if (!buckets)
			return -ENOMEM;
		free(parked->buckets);
		parked->buckets = buckets;
		parked->bits = bits;
		for (u32 number = 1; number <= count; number++)
			link_entry(parked, number);
	}
	if (!array_add(&parked->entries, sizeof(struct parked_hold)))
		return -ENOMEM;
	parked->first_free = count + 1;
	return 0;
}

int parked_add(struct parked *parked, const struct parked_hold *hold)
{
	int err = parked->first_free ? 0 : add_entry(parked);
	u32 number = parked->first_free;

	if (err)
		return err;
	parked->first_free = entry_at(parked, number)->next;
	*entry_at(parked, number) = *hold;
	link_entry(parked, number);
	return 0;
}

bool parked_take(struct parked *parked, const struct object *object, u64 id, struct parked_hold *hold)
{
	if (!parked->buckets)
		return false;
	for (u32 *link = bucket_of(parked, object, id); *link; link = &entry_at(parked, *link)->next) {
		u32 number = *link;
		struct parked_hold *entry = entry_at(parked, number);

		if (entry->id != id || entry->batch->key.object != object)
			continue;
		*hold = *entry;
		*link = entry->next;
		*entry = (struct parked_hold){ .next = parked->first_free };
		parked->first_free = number;
		return true;
	}
	return false;
}

void parked_free(struct parked *parked)
{
	free(parked->entries.items);
	free(parked->buckets);
	*parked = (struct parked){};
}
