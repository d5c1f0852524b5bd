// SPDX-License-Identifier: GPL-2.0-or-later
#include <fnmatch.h>

#include "model/filter.h"

static bool matches(char *const *globs, const char *name)
{
	for (; *globs; globs++)
		if (!strcmp(*globs, name) || !fnmatch(*globs, name, 0))
			return true;
	return false;
}

static bool matches_once(char *const *globs, const char *name, enum verdict *verdict)
{
	if (*verdict == UNDECIDED)
		*verdict = matches(globs, name) ? MATCHES : DIFFERS;
	return *verdict == MATCHES;
}

/* A glob matches a compiler's clone by the name in the source, too. */
static bool matches_site(char *const *globs, const struct site *site, enum verdict *verdict)
{
	if (*verdict == UNDECIDED) {
		char base[512] = "";

		memcpy(base, site->name, MIN(strcspn(site->name, ".$"), sizeof(base) - 1));
		*verdict = matches(globs, site->name) || matches(globs, base) ? MATCHES : DIFFERS;
	}
	return *verdict == MATCHES;
}

bool filter_wants_event(const struct filter *filter, const char *name)
{
	if (!filter->events || matches(filter->events, name))
		return true;

	/* Trace text leaves out the system, which "kmem:kmalloc" has. */
	for (char **glob = filter->events; *glob; glob++) {
		const char *colon = strchr(*glob, ':');

		if (colon && !strchr(name, ':') && !fnmatch(colon + 1, name, 0))
			return true;
	}
	return false;
}

bool filter_wants_task(const struct filter *filter, struct task *task, int pid)
{
	if (!filter->tasks ||
	    (task && !task->context && matches_once(filter->tasks, task->comm, &task->wanted)))
		return true;

	for (char **glob = filter->tasks; *glob; glob++) {
		const char *p = *glob;
		u64 number;

		if (take_decimal(&p, &number) && !*p && number == (u64)pid)
			return true;
	}
	return false;
}

bool filter_wants_caller(const struct filter *filter, struct site *caller)
{
	return !filter->callers || matches_site(filter->callers, caller, &caller->wanted);
}

bool filter_wants_owner(const struct filter *filter, const char *owner)
{
	return !filter->callers || matches(filter->callers, owner);
}

bool filter_skips(const struct filter *filter, struct site *site)
{
	return filter->skips && matches_site(filter->skips, site, &site->skipped);
}

/*
 * Finds the caller among the frames by name, as frames may lack the offset and module that it
 * has.
 */
static u32 place_of_caller(const struct origin *origin)
{
	u32 at = origin->first_level ? 0 : 1;

	for (; at < origin->depth; at++)
		if (origin->frames[at]->name == origin->caller->name)
			return at;
	return origin->depth && origin->frames[0]->name == origin->caller->name ? 0 : origin->depth;
}

static struct site *search(const struct filter *filter, const struct origin *origin,
			   u32 from, u32 start, u32 *at)
{
	for (u32 i = from; i < origin->depth; i++) {
		struct site *site = origin->frames[i];

		if (i >= start && !filter_skips(filter, site)) {
			*at = i;
			return site;
		}
		/*
		 * Stop at an interrupt's entry: the interrupted code beyond it is not the
		 * caller.
		 */
		if (site->flags & SITE_ENTRY)
			break;
	}
	*at = origin->depth;
	return NULL;
}

struct site *filter_find_caller(const struct filter *filter, const struct origin *origin, u32 *at)
{
	u32 level = filter->has_level ? filter->level : 1;

	if (origin->caller && (!filter->has_level || (level == 1 && !origin->depth))) {
		u32 place = place_of_caller(origin);

		if (filter_skips(filter, origin->caller))
			return search(filter, origin, place, place + 1, at);
		*at = place;
		return origin->caller;
	}
	if (level < origin->first_level) {
		*at = origin->depth;
		return NULL;
	}
	return search(filter, origin, 0, level - origin->first_level, at);
}
