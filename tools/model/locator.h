/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the model asks for source lines, without knowing where they come from. */
#ifndef WHOCALLED_MODEL_LOCATOR_H
#define WHOCALLED_MODEL_LOCATOR_H

#include "model/filter.h"

/* The most functions inlined at one site. A site with more gets no source line. */
#define MAX_INLINES 63

struct locator {
	/* From now on, sites in @module are of this build. Both are from struct names. */
	int (*set_build)(struct locator *locator, const char *module, const char *id);

	/*
	 * Sets @frames to the functions that are inlined at @site, innermost first,
	 * and then the site itself, each with its line; or to NULL if that is not known.
	 * Unless it was @interrupted, a site is the address after a call.
	 */
	int (*locate)(struct locator *locator, struct site *site, bool interrupted,
		      const struct stack **frames);
};

/*
 * Gives the caller and the frames of @origin their lines, and adds what is
 * inlined in them. @at is the caller's place, as filter_find_caller() gives it.
 * The frames go to @room, which has MAX_FRAMES; with NULL, only the caller changes.
 */
int locator_expand(struct locator *locator, const struct filter *filter, struct origin *origin,
		   u32 *at, struct site **room, struct site *unknown);

#endif /* WHOCALLED_MODEL_LOCATOR_H */
