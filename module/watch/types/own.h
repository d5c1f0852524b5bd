/* SPDX-License-Identifier: GPL-2.0-only */
/* What the two types of a user's own watch have in common. */
#ifndef WC_WATCH_OWN_H
#define WC_WATCH_OWN_H

#include "../../compat/memory.h"
#include "../../probe/operand.h"
#include "../watch.h"

enum { WC_OWN_RELEASE, WC_OWN_ACQUIRE, WC_OWN_TAPS };

#define WC_OWN_SIZE	16384
#define WC_OWN_OPTIONS	(WC_OPTS_TASK | WC_OPT(ACQUIRE) | WC_OPT(RELEASE) | WC_OPT(KEY) | \
			 WC_OPT(RELEASE_KEY) | WC_OPT(VALUE) | WC_OPT(IF) | WC_OPT(NOCLONES))

extern const struct wc_watch_type wc_own_counted_watch;

/* In a hit. Returns false, having counted the loss, if the operand cannot be read. */
static __always_inline bool wc_own_read(struct wc_tap *tap, struct wc_hit *hit,
					const struct wc_operand *operand, s64 *value)
{
	if (wc_operand_read(operand, hit)) {
		*value = hit->operand;
		return true;
	}
	wc_hit_stats_add(tap->stats, WC_HITS_SEEN, 1);
	wc_hit_stats_add(tap->stats, WC_LOST_FAULT, 1);
	return false;
}

/* From prepare(), once the taps have callbacks: gives them targets, and binds the operands. */
int wc_own_bind(struct wc_watch *watch, struct wc_refusal *why);

/* Any context. */
void wc_own_name(u64 key, char name[WC_OBJECT_NAME_SIZE]);

#endif
