/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A count of calls, with what is known of their values. */
#ifndef WHOCALLED_MODEL_TALLY_H
#define WHOCALLED_MODEL_TALLY_H

#include "trace/abi.h"
#include "util/types.h"

enum tally_flag {
	TALLY_SUM	= BIT(0),
	TALLY_RANGE	= BIT(1),	/* least and greatest */
	TALLY_LAST	= BIT(2),
	TALLY_OVERFLOW	= BIT(3),	/* the sum does not fit, and means nothing */
	TALLY_NAMED	= BIT(4),	/* it has an enum, flags, hex or an errno, so no sum */
};

struct tally {
	s64 count;
	s64 sum, least, greatest, last;
	s64 last_time;		/* the time of the last value */
	u64 last_order;		/* its place in the input, which breaks ties in time */
	unsigned int flags;
};

/* Gives each of the tally's calls the same value. */
static inline void tally_set_value(struct tally *tally, s64 value)
{
	tally->least = value;
	tally->greatest = value;
	tally->last = value;
	tally->flags = TALLY_SUM | TALLY_RANGE | TALLY_LAST;
	if (__builtin_mul_overflow(value, tally->count, &tally->sum))
		tally->flags |= TALLY_OVERFLOW;
}

/* A frequency has no sum, and the default value, -1, is left out of the range. */
static inline void tally_set_freq(struct tally *tally, s64 khz)
{
	tally_set_value(tally, khz);
	tally->flags = khz == WC_DEFAULT_VALUE ? TALLY_LAST : TALLY_LAST | TALLY_RANGE;
}

static inline bool tally_has_sum(const struct tally *tally)
{
	return (tally->flags & (TALLY_SUM | TALLY_OVERFLOW | TALLY_NAMED)) == TALLY_SUM;
}

/* Whether all the calls had one value. */
static inline bool tally_single_value(const struct tally *tally, s64 *value)
{
	bool ranged = tally->flags & TALLY_RANGE;

	if (ranged ? tally->least != tally->greatest : !(tally->flags & TALLY_LAST))
		return false;
	*value = ranged ? tally->least : tally->last;
	return true;
}

static inline void tally_add(struct tally *to, const struct tally *from)
{
	to->count = add_clamped(to->count, from->count);
	if (!from->flags)
		return;

	if ((from->flags & TALLY_SUM) && __builtin_add_overflow(to->sum, from->sum, &to->sum))
		to->flags |= TALLY_OVERFLOW;
	if (from->flags & TALLY_RANGE) {
		bool first = !(to->flags & TALLY_RANGE);

		to->least = first ? from->least : MIN(to->least, from->least);
		to->greatest = first ? from->greatest : MAX(to->greatest, from->greatest);
	}
	if ((from->flags & TALLY_LAST) &&
	    (from->last_time > to->last_time ||
	     (from->last_time == to->last_time && from->last_order >= to->last_order))) {
		to->last = from->last;
		to->last_time = from->last_time;
		to->last_order = from->last_order;
	}
	to->flags |= from->flags;
}

#endif /* WHOCALLED_MODEL_TALLY_H */
