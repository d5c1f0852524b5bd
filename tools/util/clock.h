/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The time, for deadlines. */
#ifndef WHOCALLED_UTIL_CLOCK_H
#define WHOCALLED_UTIL_CLOCK_H

#include <time.h>

#include "util/types.h"

static inline s64 now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

#endif /* WHOCALLED_UTIL_CLOCK_H */
