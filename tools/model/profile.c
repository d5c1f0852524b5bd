// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "model/profile.h"

#define ZERO_BUCKET (NR_BUCKETS / 2)

const char *const shortfall_keys[NR_SHORTFALLS] = {
	[SHORT_MISSED] = "lost_missed",
	[SHORT_UNRETURNED] = "lost_unreturned",
	[SHORT_FAULT] = "lost_fault",
	[SHORT_CUT] = "lost_cut",
	[SHORT_UNDER_WAY] = "under_way",
};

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

int profile_add_to_histogram(struct event *event, const struct tally *tally)
{
	int bucket;

	if (!(tally->flags & TALLY_RANGE) || tally->least != tally->greatest)
		return 0;
	if (!event->histogram)
		event->histogram = calloc(NR_BUCKETS, sizeof(*event->histogram));
	if (!event->histogram)
		return -ENOMEM;
	bucket = bucket_of(tally->least);
	event->histogram[bucket] = add_clamped(event->histogram[bucket], tally->count);
	return 0;
}

int profile_add_to_cell(struct profile *profile, const struct cell_key *key, const struct tally *tally)
{
	struct cell *cell = map_intern(&profile->cells, struct cell, key, key, offsetof(struct cell_key, text));

	if (!cell)
		return -ENOMEM;
	tally_add(&cell->tally, tally);
	return 0;
}

int profile_add(struct profile *profile, const struct cell_key *key, const struct tally *tally)
{
	return profile_add_to_cell(profile, key, tally) ?: profile_add_to_histogram(key->event, tally);
}

int profile_add_sums(struct profile *profile, const struct cell_key *key, const struct sums *sums)
{
	struct cell *cell = map_get(&profile->cells, key, sizeof(*key), offsetof(struct cell, key),
				    sizeof(*cell) + sizeof(*sums));

	if (!cell)
		return -ENOMEM;
	sums_add(cell->sums, sums);
	tally_add(&cell->tally, &sums->of->tally);
	key->event->no_amounts |= (sums->of->tally.flags & TALLY_NAMED) || value_is_duration(sums->set, 0);
	return profile_add_to_histogram(key->event, &sums->of->tally);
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
