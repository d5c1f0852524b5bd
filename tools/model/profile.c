// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "model/profile.h"

#define ZERO_BUCKET (NR_BUCKETS / 2)

struct probe *profile_probe(struct profile *profile, struct span name)
{
	return map_intern(&profile->probes, struct probe, name, name.at, name.len);
}

struct event *profile_event(struct profile *profile, const struct event_key *key)
{
	struct event *event = map_intern(&profile->events, struct event, key, key, sizeof(*key));

	if (event && !event->probe)
		event->probe = profile_probe(profile, span_of(key->name));
	return event && event->probe ? event : NULL;
}

static int bucket_of(s64 value)
{
	int bits = value ? 64 - __builtin_clzll(value < 0 ? -(u64)value : (u64)value) : 0;

	return ZERO_BUCKET + (value < 0 ? -bits : bits);
}

void bucket_bounds(int bucket, s64 *least, s64 *greatest)
{
	int bits = abs(bucket - ZERO_BUCKET);
	u64 near = bits ? 1ULL << (bits - 1) : 0;
	u64 far = bits && bits < 64 ? 2 * near - 1 : near;

	*least = (s64)(bucket < ZERO_BUCKET ? -far : near);
	*greatest = (s64)(bucket < ZERO_BUCKET ? -near : far);
}

static int add_to_histogram(struct event *event, s64 value, s64 count)
{
	int bucket = bucket_of(value);

	if (!event->histogram)
		event->histogram = calloc(NR_BUCKETS, sizeof(*event->histogram));
	if (!event->histogram)
		return -ENOMEM;
	event->histogram[bucket] = add_clamped(event->histogram[bucket], count);
	return 0;
}

int profile_add(struct profile *profile, const struct cell_key *key, const struct tally *tally)
{
	struct cell *cell = map_intern(&profile->cells, struct cell, key, key, sizeof(*key));

	if (!cell)
		return -ENOMEM;
	tally_add(&cell->tally, tally);

	if ((tally->flags & TALLY_RANGE) && tally->least == tally->greatest)
		return add_to_histogram(key->event, tally->least, tally->count);
	return 0;
}

void profile_free(struct profile *profile)
{
	struct event *event;

	map_for_each(event, &profile->events)
		free(event->histogram);
	map_free(&profile->probes);
	map_free(&profile->events);
	map_free(&profile->cells);
}
