/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files that may be a module's debug info. Only a build id can tell which one is. */
#ifndef WHOCALLED_DEBUGINFO_SEARCH_H
#define WHOCALLED_DEBUGINFO_SEARCH_H

#include "util/array.h"
#include "util/error.h"
#include "util/map.h"

#define VMLINUX "vmlinux"

/* The candidate paths for each module, by its name. A zeroed struct is empty. */
struct search {
	struct map modules;
	bool has_usual;
};

int search_add(struct search *search, const char *module, const char *path);

/* Adds a module's file, or all those below a folder. Returns how many. */
int search_add_modules(struct search *search, const char *path);

/* Adds the files in the usual debug folders under @root that may be this build of @module. */
int search_add_usual(struct search *search, const char *root, const char *module, const char *id);

/* The same for the running kernel. It walks no folder, so it is quick enough for every run. */
int search_add_running(struct search *search, const char *root, const char *module, const char *id);

/* The @nth module that has a path, or NULL. */
const char *search_module(const struct search *search, size_t nth);

/* The @nth path of @module, or NULL. */
const char *search_path(const struct search *search, const char *module, size_t nth);

void search_free(struct search *search);

#endif /* WHOCALLED_DEBUGINFO_SEARCH_H */
