// SPDX-License-Identifier: GPL-2.0-only
/* Finds the type of watch that a line asks for. */
#include "../setup.h"
#include "list.h"
#include "own.h"

#define LIST_WATCH(id, name, ...) { name, &wc_##id##_watch },

const struct wc_named_watch wc_named_watches[] = { WC_WATCHES(LIST_WATCH) {} };

/* Whether @name is @kind, or @kind with a tag, as in "memory:mine". */
static bool is_of_kind(const char *name, const char *kind)
{
	size_t len = strlen(kind);

	return !strncmp(name, kind, len) && (!name[len] || name[len] == WC_TAG_MARK);
}

static int start(struct wc_entry *entry, struct wc_refusal *why)
{
	const struct wc_spec *spec = entry->spec;
	const struct wc_named_watch *named;
	const struct wc_watch_type *type;
	size_t len;

	len = scnprintf(why->reason, sizeof(why->reason),
			"a watch needs acquire=, release= and key=, or one of the names");
	for (named = wc_named_watches; named->name && !is_of_kind(spec->name, named->name); named++)
		len += scnprintf(why->reason + len, sizeof(why->reason) - len, " %s", named->name);
	if (!named->name && !(spec->acquire && spec->release && wc_spec_has(spec, KEY)))
		return -ENOENT;
	type = named->type ?: wc_spec_has(spec, COUNTED) ? &wc_own_counted_watch : &wc_own_watch;
	/* A watch of devices sees every task, so a second one could tell nothing new. */
	if (named->name && strcmp(named->name, spec->name) && !(type->options & WC_OPT(PID)))
		return wc_refuse(why, -EINVAL, "there can be only one %s watch, so it takes no tag",
				 named->name);
	if (wc_watch_missing(type))
		return wc_refuse(why, -EOPNOTSUPP, "%s needs %s", spec->name,
				 wc_watch_missing(type));
	return wc_spec_allow(spec, WC_OPTS_CALLER | WC_OPT(SIZE) | type->options, why) ?:
	       wc_watch_start(wc_entry_watch(entry), type, why);
}

const struct wc_entry_ops wc_watch_ops = {
	.size = sizeof(struct wc_watch),
	.start = start,
	.cleanup = wc_watch_cleanup,
};
