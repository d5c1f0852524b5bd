/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a mistyped name may have meant. */
#ifndef WHOCALLED_KERNEL_NEAR_H
#define WHOCALLED_KERNEL_NEAR_H

#include "trace/abi.h"
#include "util/error.h"

#define NR_NEAR 5

/* Zero it and set the first member. */
struct near {
	const char *wanted;
	int count;
	struct near_name {
		size_t distance;
		char text[WC_MAX_NAME];
	} names[NR_NEAR];	/* the nearest first */
};

void near_offer(struct near *near, const char *name);

/* Offers the running kernel's tracepoints, and its functions unless a tracepoint is wanted. */
void near_offer_targets(struct near *near);

/* Adds ". Did you mean A, B or C?" to the text, unless the wanted name itself was offered. */
void near_suggest(const struct near *near, struct error *error);

#endif /* WHOCALLED_KERNEL_NEAR_H */
