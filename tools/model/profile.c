// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "model/profile.h"

#define ZERO_BUCKET (NR_BUCKETS / 2)

#define COUNTER_BITS	14
#define NR_COUNTERS	BIT(COUNTER_BITS)
#define COUNTER_PROBES	4

/*
 * A cache of plain counts in front of the cells. Finding and updating a cell touches five
 * cache lines; a counter is half of one.
 */
struct counter {
	struct event *event;
	struct site *caller;
	struct task *task;
	s64 count;
};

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

static int add_to_cell(struct cell *cell, const struct tally *tally)
{
	if (!cell)
		return -ENOMEM;
	tally_add(&cell->tally, tally);

	if ((tally->flags & TALLY_RANGE) && tally->least == tally->greatest)
		return add_to_histogram(cell->key.event, tally->least, tally->count);
	return 0;
}

int profile_add(struct profile *profile, const struct cell_key *key, const struct tally *tally)
{
	return add_to_cell(map_intern(&profile->cells, struct cell, key, key,
				      offsetof(struct cell_key, text)), tally);
}

int profile_add_sums(struct profile *profile, const struct cell_key *key, const struct sums *sums)
{
	struct cell *cell = map_get(&profile->cells, key, sizeof(*key), offsetof(struct cell, key),
				    sizeof(*cell) + sizeof(*sums));

	if (cell)
		sums_add(cell->sums, sums);
	key->event->no_amounts |= (sums->of->tally.flags & TALLY_NAMED) || value_is_duration(sums->set, 0);
	return add_to_cell(cell, &sums->of->tally);
}

static int settle(struct profile *profile, struct counter *counter, enum side side)
{
	struct tally tally = { .count = counter->count };
	struct cell_key key = {
		.event = counter->event, .caller = counter->caller, .task = counter->task,
		.pid = NO_PID, .cpu = NO_CPU, .side = side,
	};

	*counter = (struct counter){};
	return tally.count ? profile_add(profile, &key, &tally) : 0;
}

int profile_count(struct profile *profile, struct event *event, struct site *caller,
		  struct task *task, enum side side)
{
	u64 hash = hash_64((uintptr_t)event, 64) ^ hash_64((uintptr_t)caller, 48) ^ (uintptr_t)task;
	struct counter *counter, *least = NULL;
	int err;

	if (!profile->counters)
		profile->counters = calloc(NR_COUNTERS + COUNTER_PROBES, sizeof(*counter));
	if (!profile->counters)
		return -ENOMEM;

	counter = &profile->counters[hash_64(hash, COUNTER_BITS)];
	for (int i = 0; i < COUNTER_PROBES; i++, counter++) {
		if (counter->caller == caller && counter->task == task && counter->event == event) {
			counter->count++;
			return 0;
		}
		if (!least || counter->count < least->count)
			least = counter;
	}
	err = settle(profile, least, side);
	*least = (struct counter){ event, caller, task, 1 };
	return err;
}

int profile_settle(struct profile *profile, enum side side)
{
	int err = 0;

	for (size_t i = 0; profile->counters && i < NR_COUNTERS + COUNTER_PROBES && !err; i++)
		err = settle(profile, &profile->counters[i], side);
	return err;
}

void profile_free(struct profile *profile)
{
	struct event *event;

	free(profile->counters);
	map_for_each(event, &profile->events)
		free(event->histogram);
	map_free(&profile->probes);
	map_free(&profile->events);
	map_free(&profile->cells);
}
