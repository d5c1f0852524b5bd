/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a mistyped name may have meant. */
#ifndef WHOCALLED_KERNEL_SUGGEST_H
#define WHOCALLED_KERNEL_SUGGEST_H

#include "trace/abi.h"
#include "util/error.h"

#define MAX_SUGGESTIONS 5

/* Zero-initialise it, then set wanted. */
struct suggest {
	const char *wanted;
	int count;
	struct suggestion {
		size_t distance;
		char text[WC_MAX_NAME];
	} names[MAX_SUGGESTIONS];	/* the nearest first */
};

void suggest_offer(struct suggest *suggest, const char *name);

/* Offers the running kernel's tracepoints, and its functions unless a tracepoint is wanted. */
void suggest_offer_targets(struct suggest *suggest);

/* Adds ". Did you mean A, B or C?" to the text, unless the wanted name itself was offered. */
void suggest_append(const struct suggest *suggest, struct error *error);

#endif /* WHOCALLED_KERNEL_SUGGEST_H */
