// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>

#include "cmd/recorder_ring.h"

/* What comes before each record's data. Either may wrap around the end of the ring. */
struct entry {
	u64 time;
	__s32 missed;
	__u16 cpu, size;
	char comm[WC_COMM_SIZE];
};

int ring_init(struct ring *ring, size_t size, size_t largest)
{
	ring->size = size;
	ring->bytes = malloc(size + largest);
	return ring->bytes ? 0 : -ENOMEM;
}

bool ring_has_room(const struct ring *ring, const struct raw_record *record)
{
	return sizeof(struct entry) + record->size <= ring->size - ring->used;
}

/* The place that is @len bytes after the oldest. */
static size_t after_oldest(const struct ring *ring, size_t len)
{
	return len < ring->size - ring->oldest ? ring->oldest + len : len - (ring->size - ring->oldest);
}

static void put_bytes(struct ring *ring, const void *from, size_t len)
{
	size_t at = after_oldest(ring, ring->used), first = MIN(len, ring->size - at);

	memcpy(ring->bytes + at, from, first);
	memcpy(ring->bytes, (const char *)from + first, len - first);
	ring->used += len;
}

static void take_bytes(struct ring *ring, void *to, size_t len)
{
	size_t first = MIN(len, ring->size - ring->oldest);

	memcpy(mempcpy(to, ring->bytes + ring->oldest, first), ring->bytes, len - first);
	ring->oldest = after_oldest(ring, len);
	ring->used -= len;
}

void ring_push(struct ring *ring, const struct raw_record *record)
{
	struct entry entry = {
		.time = record->time, .missed = record->missed > INT32_MAX ? -1 : (__s32)record->missed,
		.cpu = record->cpu, .size = record->size,
	};

	memcpy(entry.comm, record->comm, sizeof(entry.comm));
	put_bytes(ring, &entry, sizeof(entry));
	put_bytes(ring, record->data, record->size);
}

bool ring_pop(struct ring *ring, struct raw_record *record)
{
	struct entry entry;

	if (!ring->used)
		return false;
	take_bytes(ring, &entry, sizeof(entry));
	take_bytes(ring, ring->bytes + ring->size, entry.size);
	*record = (struct raw_record){ .cpu = entry.cpu, .time = entry.time, .missed = entry.missed };
	record->comm = memcpy(ring->comm, entry.comm, sizeof(ring->comm));
	raw_record_set(record, ring->bytes + ring->size, entry.size);
	return true;
}

void ring_free(struct ring *ring)
{
	free(ring->bytes);
}
