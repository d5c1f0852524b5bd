// SPDX-License-Identifier: GPL-2.0-or-later
#include <sys/mman.h>

#include "model/counters.h"

#define COUNTER_BITS	14
#define COUNTER_PROBES	4
#define NR_COUNTERS	(BIT(COUNTER_BITS) + COUNTER_PROBES)

struct counter {
	struct event *event;
	struct site *caller;
	struct task *task;
	s64 count;
};

/* Mapped, so that no counter straddles two cache lines, and unused pages cost nothing. */
struct counters {
	struct counter table[NR_COUNTERS];
	struct tally values[NR_COUNTERS];	/* of the counter with the same index */
	bool has_values;

	/* The last call waits for the next one, while its counter is fetched from memory. */
	struct counter last, *place;
	struct tally last_value;
};

static int evict(struct profile *profile, struct counter *counter, enum side side)
{
	struct counters *counters = profile->counters;
	struct tally *value = &counters->values[counter - counters->table], tally = {};
	struct cell_key key = {
		.event = counter->event, .caller = counter->caller, .task = counter->task,
		.pid = NO_PID, .cpu = NO_CPU, .side = side,
	};

	if (!counter->count)
		return 0;
	if (counters->has_values) {
		tally = *value;
		*value = (struct tally){};
	}
	tally.count = counter->count;
	counter->count = 0;
	return profile_add_to_cell(profile, &key, &tally);
}

/* Gives the last call the emptiest counter of those that it may use. Returns NULL if memory runs out. */
static __noinline struct counter *claim(struct profile *profile, enum side side)
{
	struct counter *first = profile->counters->place, *least = first;

	for (int i = 1; i < COUNTER_PROBES; i++)
		if (first[i].count < least->count)
			least = &first[i];
	if (evict(profile, least, side))
		return NULL;
	*least = profile->counters->last;
	return least;
}

static int count_last(struct profile *profile, enum side side)
{
	struct counters *counters = profile->counters;
	struct counter *last = &counters->last, *counter = counters->place;

	if (!counter)
		return 0;
	while (counter->caller != last->caller || counter->task != last->task || counter->event != last->event) {
		if (++counter < counters->place + COUNTER_PROBES)
			continue;
		counter = claim(profile, side);
		if (!counter)
			return -ENOMEM;
	}
	counter->count++;
	if (counters->last_value.flags)
		tally_add(&counters->values[counter - counters->table], &counters->last_value);
	return 0;
}

int counters_add(struct profile *profile, struct event *event, struct site *caller, struct task *task,
		 const struct tally *tally, enum side side)
{
	u64 at = hash_64(hash_64((uintptr_t)event, 64) ^ hash_64((uintptr_t)caller, 48) ^ (uintptr_t)task,
			 COUNTER_BITS);
	struct counters *counters = profile->counters;

	if (!counters) {
		counters = mmap(NULL, sizeof(*counters), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
		if (counters == MAP_FAILED)
			return -ENOMEM;
		profile->counters = counters;
	}
	if (count_last(profile, side))
		return -ENOMEM;

	counters->last = (struct counter){ event, caller, task, 0 };
	counters->place = &counters->table[at];
	__builtin_prefetch(counters->place);
	counters->last_value.flags = 0;
	if (!tally->flags)
		return 0;
	counters->has_values = true;
	counters->last_value = *tally;
	__builtin_prefetch(&counters->values[at].count);
	__builtin_prefetch(&counters->values[at].flags);
	return profile_add_to_histogram(event, tally);
}

int counters_flush(struct profile *profile, enum side side)
{
	int err = profile->counters ? count_last(profile, side) : 0;

	for (size_t i = 0; profile->counters && i < NR_COUNTERS && !err; i++)
		err = evict(profile, &profile->counters->table[i], side);
	counters_free(profile);
	return err;
}

void counters_free(struct profile *profile)
{
	if (profile->counters)
		munmap(profile->counters, sizeof(*profile->counters));
	profile->counters = NULL;
}
