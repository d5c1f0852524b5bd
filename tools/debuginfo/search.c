// SPDX-License-Identifier: GPL-2.0-or-later
#include <fts.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>

#include "debuginfo/search.h"
#include "util/span.h"

struct candidates {
	struct array paths;
	char module[];
};

int search_add(struct search *search, const char *module, const char *path)
{
	struct candidates *known = map_intern(&search->modules, struct candidates, module, module,
					      strlen(module));
	char *copy = strdup(path);
	char **slot = known && copy ? array_add(&known->paths, sizeof(*slot)) : NULL;

	if (!slot) {
		free(copy);
		return -ENOMEM;
	}
	*slot = copy;
	return 0;
}

/* "snd-hda.ko", with or without ".debug" or ".xz", is the module snd_hda. */
static bool name_module(char module[NAME_MAX + 1], const char *path)
{
	char *ending;

	snprintf(module, NAME_MAX + 1, "%s", basename(path));
	ending = strchrnul(module, '.');
	if (strcmp(ending, ".ko") && !starts_with(ending, ".ko."))
		return false;
	*ending = '\0';
	for (char *dash; (dash = strchr(module, '-'));)
		*dash = '_';
	return *module;
}

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

int search_add_modules(struct search *search, const char *path)
{
	FTS *walk = fts_open((char *[]){ (char *)path, NULL },
			     FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare_entries);
	int err = 0, count = 0;

	if (!walk)
		return -errno;
	for (FTSENT *entry; !err && (entry = fts_read(walk));) {
		char module[NAME_MAX + 1];

		if (entry->fts_level == FTS_ROOTLEVEL && entry->fts_errno) {
			err = -entry->fts_errno;
		} else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SL) &&
			   name_module(module, entry->fts_path)) {
			err = search_add(search, module, entry->fts_path);
			count++;
		}
	}
	fts_close(walk);
	return err ?: count;
}

static int add_matches(struct search *search, const char *root, const char *pattern,
		       const char *module)
{
	char whole[2 * PATH_MAX], *end = whole;
	glob_t matches;
	int err = 0;

	for (; *root && end < whole + PATH_MAX; *end++ = *root++)
		if (strchr("*?[\\", *root))
			*end++ = '\\';
	snprintf(end, PATH_MAX - 1, "%s", pattern);

	if (glob(whole, 0, NULL, &matches) == GLOB_NOSPACE)
		err = -ENOMEM;
	for (size_t i = 0; i < matches.gl_pathc && !err; i++)
		if (module)
			err = search_add(search, module, matches.gl_pathv[i]);
		else if (search_add_modules(search, matches.gl_pathv[i]) == -ENOMEM)
			err = -ENOMEM;
	globfree(&matches);
	return err;
}

int search_add_usual(struct search *search, const char *root, const char *module, const char *id)
{
	static const struct {
		const char *pattern, *module;	/* NULL for a folder of modules */
	} places[] = {
		{ "/usr/lib/debug/boot/vmlinux-*", VMLINUX },
		{ "/usr/lib/debug/lib/modules/*/vmlinux", VMLINUX },
		{ "/lib/modules/*/build/vmlinux", VMLINUX },
		{ "/boot/vmlinux-*", VMLINUX },
		{ "/usr/lib/debug/lib/modules", NULL },
		{ "/lib/modules", NULL },
	};
	char by_id[256];
	int err = 0;

	for (size_t i = 0; i < ARRAY_SIZE(places) && !search->has_usual; i++)
		err = err ?: add_matches(search, root, places[i].pattern, places[i].module);
	search->has_usual = true;

	if (err || strlen(id) < 3 || id[strspn(id, "0123456789abcdef")])
		return err;
	snprintf(by_id, sizeof(by_id), "/usr/lib/debug/.build-id/%.2s/%.200s.debug", id, id + 2);
	return add_matches(search, root, by_id, module);
}

const char *search_path(const struct search *search, const char *module, size_t nth)
{
	const struct candidates *known = map_find(&search->modules, module, strlen(module));

	return known && nth < known->paths.count ? ((char **)known->paths.items)[nth] : NULL;
}

void search_free(struct search *search)
{
	struct candidates *known;
	char **path;

	map_for_each(known, &search->modules) {
		array_for_each(path, &known->paths)
			free(*path);
		free(known->paths.items);
	}
	map_free(&search->modules);
}
