// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/locator.h"

struct expansion {
	struct site *const *frames;
	u32 depth;
};

/* @at is the place of *@site among the frames. */
static int expand(struct locator *locator, const struct origin *origin, struct site *const *site,
		  u32 at, struct expansion *expansion)
{
	bool interrupted = at && at < origin->depth && (origin->frames[at - 1]->flags & SITE_ENTRY);
	const struct stack *found = NULL;
	int err = 0;

	if (((*site)->flags & SITE_OFFSET) && !(*site)->file)
		err = locator->locate(locator, *site, interrupted, &found);
	*expansion = found ? (struct expansion){ found->frames, found->depth } :
			     (struct expansion){ site, 1 };
	return err;
}

/*
 * Skips functions inlined from headers, or wrappers such as kmalloc() would be the caller of
 * nearly every call.
 */
static bool is_wrapper(const struct filter *filter, const struct site *inlined)
{
	const char *file = inlined->file ?: "";

	return !filter->has_level && (starts_with(file, "include/") || strstr(file, "/include/"));
}

int locator_expand(struct locator *locator, const struct filter *filter, struct origin *origin,
		   u32 *at, struct site **room, struct site *unknown)
{
	u32 inner = 0, depth = 0, place = MAX_FRAMES;
	struct site *caller = origin->caller;
	struct expansion of_caller, next;
	int err;

	/* If the event names its caller with no offset, use the matching frame, which has one. */
	if (*at < origin->depth && !(caller->flags & SITE_OFFSET))
		caller = origin->frames[*at];
	err = expand(locator, origin, &caller, *at, &of_caller);

	/*
	 * Skip inlined wrappers, but never the outermost function, which has already passed
	 * --skip.
	 */
	while (inner + 1 < of_caller.depth && (is_wrapper(filter, of_caller.frames[inner]) ||
					       filter_skips(filter, of_caller.frames[inner])))
		inner++;
	if (of_caller.frames != &caller)
		origin->caller = of_caller.frames[inner];
	if (!room)
		return err;

	for (u32 i = 0; i < origin->depth && !err; i++) {
		next = of_caller;
		if (i != *at)
			err = expand(locator, origin, &origin->frames[i], i, &next);
		if (depth + next.depth >= MAX_FRAMES) {
			room[depth++] = unknown;
			break;
		}
		if (i == *at)
			place = depth + inner;
		memcpy(room + depth, next.frames, next.depth * sizeof(struct site *));
		depth += next.depth;
	}
	origin->frames = room;
	origin->depth = depth;
	*at = MIN(place, depth);
	return err;
}
