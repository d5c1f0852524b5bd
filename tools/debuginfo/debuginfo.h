/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Source lines for a report: it picks each module's debug info by build id, and keeps the answers. */
#ifndef WHOCALLED_DEBUGINFO_DEBUGINFO_H
#define WHOCALLED_DEBUGINFO_DEBUGINFO_H

#include "debuginfo/inlines.h"
#include "debuginfo/search.h"
#include "model/locator.h"

/* One build of the kernel or of a module. */
struct build {
	struct build_key {
		const char *module;
		const char *id;		/* NULL if the input has not said */
	} key;
	struct image *image;		/* NULL if it has no debug info */
	/* The report has a site in this build, so its debug info has been searched for. */
	bool needed;
	/* key.id is NULL, but a build id later in the input matched the image. */
	bool vouched;
	struct map answers;		/* the frames of each site that has been looked up */
};

/*
 * Zero-initialise it, and set names and root. Then add the user's files, and call
 * debuginfo_begin().
 */
struct debuginfo {
	struct names *names;
	const char *root;		/* put before /usr/lib/debug and the other usual folders */

	struct locator locator;
	struct search named, usual;
	struct map builds;		/* struct build */
	struct map current;		/* each module's build in the input that is being read */

	/* Why some debug info was refused. Reading goes on, but the report must not be shown. */
	int refused;
	struct error refusal;
};

/* The static build fails these with -ENOTSUP. */
int debuginfo_add_vmlinux(struct debuginfo *info, const char *path, struct error *error);
int debuginfo_add_modules(struct debuginfo *info, const char *path, struct error *error);
int debuginfo_begin(struct debuginfo *info);

/*
 * Fills the zeroed @inlines from the debug info of one build: a file that the user named or, if
 * @key has an id, the running kernel's. Returns -ENOENT if there is none, and another error if
 * a named file is of no use. It needs no debuginfo_begin(), and keeps no file open.
 */
int debuginfo_find_inlines(const struct debuginfo *info, struct build_key key, const char *function,
			   struct inlines *inlines, struct error *error);

/* Call it before an input that may come from another build than those read so far. */
static inline void debuginfo_forget_ids(struct debuginfo *info)
{
	map_free(&info->current);
}

void debuginfo_free(struct debuginfo *info);

#endif /* WHOCALLED_DEBUGINFO_DEBUGINFO_H */
