/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where one function is inlined in a vmlinux or a module, and what its inlined bodies hold. */
#ifndef WHOCALLED_DEBUGINFO_INLINES_H
#define WHOCALLED_DEBUGINFO_INLINES_H

#include "util/map.h"

/* A container, a callee or a tracepoint, and how many of the inlined calls involve it. */
struct mention {
	u32 sites;
	u32 last_site;		/* keeps one site from counting twice */
	char name[];
};

/* Zero-initialise it. Each map is of struct mention, with the most sites first. */
struct inlines {
	u32 sites;		/* inlined calls, in code that stays in memory */
	u32 init_sites;		/* those in __init and __exit code */
	bool has_copy;		/* it also exists as a function */
	struct map containers;	/* the functions that it is inlined in */
	struct map callees;	/* the functions that its inlined bodies call */
	struct map events;	/* the tracepoints in those bodies, without their systems */
};

static inline void inlines_free(struct inlines *inlines)
{
	map_free(&inlines->containers);
	map_free(&inlines->callees);
	map_free(&inlines->events);
	*inlines = (struct inlines){};
}

struct Dwfl_Module;

/* Fills the zeroed @inlines. The static build lacks this. */
int inlines_find(struct Dwfl_Module *module, const char *function, struct inlines *inlines);

#endif /* WHOCALLED_DEBUGINFO_INLINES_H */
