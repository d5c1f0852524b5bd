// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "model/sums.h"

bool value_sets_agree(const struct value_set *a, const struct value_set *b)
{
	return a == b || (a && b && a->timed == b->timed && !memcmp(a->labels, b->labels, sizeof(a->labels)));
}

static void value_add(struct value *to, const struct value *from)
{
	bool first = !(to->tally.flags & TALLY_RANGE);

	if (from->tally.flags & TALLY_RANGE) {
		if (first || from->tally.least < to->tally.least)
			to->least_name = from->least_name;
		if (first || from->tally.greatest > to->tally.greatest)
			to->greatest_name = from->greatest_name;
	}
	tally_add(&to->tally, &from->tally);
}

void sums_add(struct sums *to, const struct sums *from)
{
	if (!to->of->tally.count)
		to->set = from->set;
	to->mixed |= from->mixed || !value_sets_agree(to->set, from->set);
	for (int i = 0; i < WC_MAX_VALUES; i++)
		if (from->of[i].tally.count || from->of[i].tally.flags)
			value_add(&to->of[i], &from->of[i]);
	tally_add(&to->time, &from->time);
}

s64 histogram_count(const s64 histogram[NR_TIME_BUCKETS])
{
	s64 count = 0;

	for (int i = 0; i < NR_TIME_BUCKETS; i++)
		count = add_clamped(count, histogram[i]);
	return count;
}
