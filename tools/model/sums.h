/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What calls have besides one plain number: several values, names for their numbers, and
 * durations. A call that has none of these has only a struct tally, and pays for no more.
 */
#ifndef WHOCALLED_MODEL_SUMS_H
#define WHOCALLED_MODEL_SUMS_H

#include "model/tally.h"

/* Bucket 0 has the durations of 0 ns, and bucket N those from 2^(N-1) ns to below 2^N ns. */
#define NR_TIME_BUCKETS 64

/* Which values a probe has. Its labels are from struct names. */
struct value_set {
	const char *labels[WC_MAX_VALUES];	/* NULL after the last */
	u32 timed;	/* which of them is the duration, from 1; or 0 */
	u32 summed;	/* which one --sort sum means, from 0: the first that is an amount */
};

struct value {
	struct tally tally;
	const char *least_name, *greatest_name;	/* from struct names, or NULL */
};

struct sums {
	const struct value_set *set;	/* NULL if there is at most one value, with no label */
	bool mixed;			/* values of different sets met, so only @time is valid */
	struct value of[WC_MAX_VALUES];
	struct tally time;		/* durations in ns; it has no flags if there are none */
};

/* The sums of a row or of a branch of a tree. */
struct timed_sums {
	struct sums sums;
	s64 histogram[NR_TIME_BUCKETS];
};

void sums_add(struct sums *to, const struct sums *from);

/* Whether the two have the same values. Either may be NULL. */
bool value_sets_agree(const struct value_set *a, const struct value_set *b);

/* The calls in a histogram of durations. */
s64 histogram_count(const s64 histogram[NR_TIME_BUCKETS]);

/* @ns must not be negative. */
static inline u32 time_bucket(s64 ns)
{
	return ns ? 64 - __builtin_clzll(ns) : 0;
}

static inline s64 time_bucket_least(u32 bucket)
{
	return bucket ? 1LL << (bucket - 1) : 0;
}

static inline s64 time_bucket_greatest(u32 bucket)
{
	return (s64)((1ULL << bucket) - 1);
}

/* Whether value @index, from 0, is the duration, which is shown from sums.time instead. */
static inline bool value_is_duration(const struct value_set *set, u32 index)
{
	return set && set->timed == index + 1;
}

/* Whether @time has a total, and so a mean. */
static inline bool time_has_total(const struct tally *time)
{
	return tally_has_sum(time) && time->count;
}

#endif /* WHOCALLED_MODEL_SUMS_H */
