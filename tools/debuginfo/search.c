// SPDX-License-Identifier: GPL-2.0-or-later
#include <fts.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <sys/utsname.h>

#include "debuginfo/search.h"
#include "kernel/file.h"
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

static int add_vmlinuxes(struct search *search, const char *root)
{
	return add_matches(search, root, "/usr/lib/debug/boot/vmlinux-*", VMLINUX) ?:
	       add_matches(search, root, "/usr/lib/debug/lib/modules/*/vmlinux", VMLINUX) ?:
	       add_matches(search, root, "/lib/modules/*/build/vmlinux", VMLINUX) ?:
	       add_matches(search, root, "/boot/vmlinux-*", VMLINUX);
}

static int add_by_id(struct search *search, const char *root, const char *module, const char *id)
{
	char path[256];

	if (strlen(id) < 3 || id[strspn(id, "0123456789abcdef")])
		return 0;
	snprintf(path, sizeof(path), "/usr/lib/debug/.build-id/%.2s/%.200s.debug", id, id + 2);
	return add_matches(search, root, path, module);
}

int search_add_usual(struct search *search, const char *root, const char *module, const char *id)
{
	int err = search->has_usual ? 0 : add_vmlinuxes(search, root) ?:
		  add_matches(search, root, "/usr/lib/debug/lib/modules", NULL) ?:
		  add_matches(search, root, "/lib/modules", NULL);

	search->has_usual = true;
	return err ?: add_by_id(search, root, module, id);
}

struct installed {
	struct search *search;
	const char *root, *module;
	struct utsname kernel;
};

/* Reads "PATH: DEPENDENCY...". The file in /lib/modules is left out if it is compressed. */
static int add_if_installed(void *data, char *line, char *end __maybe_unused)
{
	const struct installed *wanted = data;
	char module[NAME_MAX + 1], pattern[PATH_MAX];
	char *ending = strstr(line, ".ko");
	int err;

	if (!ending)
		return 0;
	ending[strlen(".ko")] = '\0';
	if (!name_module(module, line) || strcmp(module, wanted->module))
		return 0;
	snprintf(pattern, sizeof(pattern), "/usr/lib/debug/lib/modules/%s/%s*", wanted->kernel.release, line);
	err = add_matches(wanted->search, wanted->root, pattern, module);
	snprintf(pattern, sizeof(pattern), "/lib/modules/%s/%s", wanted->kernel.release, line);
	return err ?: add_matches(wanted->search, wanted->root, pattern, module) ?: 1;
}

int search_add_running(struct search *search, const char *root, const char *module, const char *id)
{
	struct installed wanted = { .search = search, .root = root, .module = module };
	char path[PATH_MAX];

	if (!strcmp(module, VMLINUX))
		return add_vmlinuxes(search, root) ?: add_by_id(search, root, module, id);
	uname(&wanted.kernel);
	snprintf(path, sizeof(path), "/lib/modules/%s/modules.dep", wanted.kernel.release);
	return file_each_line(path, add_if_installed, &wanted) == -ENOMEM ? -ENOMEM :
	       add_by_id(search, root, module, id);
}

const char *search_module(const struct search *search, size_t nth)
{
	const struct candidates *known;

	map_for_each(known, &search->modules)
		if (!nth--)
			return known->module;
	return NULL;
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
