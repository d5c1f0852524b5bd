/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the holds of the memory watch come to, beside the growth of the kernel's memory. */
#ifndef WHOCALLED_MODEL_ACCOUNT_H
#define WHOCALLED_MODEL_ACCOUNT_H

#include "util/types.h"

/* Objects of the memory watch. */
#define MEMORY_REST		"other"
#define MEMORY_BEYOND_SLAB	"pages,vmalloc,percpu,dma-buf," MEMORY_REST

/* The change, in bytes, of what is held and of the kernel's memory over some time. */
struct change {
	bool is_known;
	s64 held, grown;
};

struct account {
	struct change whole;	/* since the watch began */
	struct change recorded;	/* from a recording's start to its end */
	struct change opening;	/* whole, at the start of the recording that is being read */
	s64 began;		/* tells one run of the watch from another */
	const char *missing;	/* the kinds that it cannot follow, or NULL */
};

static inline void change_add(struct change *to, struct change from)
{
	to->is_known |= from.is_known;
	to->held = add_clamped(to->held, from.held);
	to->grown = add_clamped(to->grown, from.grown);
}

static inline struct change change_between(struct change before, struct change after)
{
	if (!before.is_known || !after.is_known)
		return (struct change){};
	return (struct change){
		true, sub_clamped(after.held, before.held), sub_clamped(after.grown, before.grown)
	};
}

/* The part of the growth that the holds do not explain. */
static inline s64 change_rest(struct change change)
{
	return MAX(sub_clamped(change.grown, MAX(change.held, 0)), 0);
}

#endif /* WHOCALLED_MODEL_ACCOUNT_H */
