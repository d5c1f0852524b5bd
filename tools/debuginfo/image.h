/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One vmlinux or module with debug info, of any architecture. */
#ifndef WHOCALLED_DEBUGINFO_IMAGE_H
#define WHOCALLED_DEBUGINFO_IMAGE_H

#include "debuginfo/inlines.h"
#include "model/locator.h"
#include "util/error.h"

/* Strings last as long as the image. function is NULL in the outermost frame, the site's own. */
struct source_line {
	const char *function;
	const char *file;
	u32 line;
};

struct image;

/* Reads only the build id, so it is quick. */
int image_open(struct image **image, const char *path, struct error *error);
void image_close(struct image *image);

const char *image_path(const struct image *image);

/* In hex, or "" if it has none. */
const char *image_build_id(const struct image *image);

/* Finds the DWARF, which the functions below need. -ENODATA if there is none. */
int image_load(struct image *image, struct error *error);

int image_find_inlines(struct image *image, const char *function, struct inlines *inlines);

/*
 * Fills @lines, innermost first, and returns their number: 0 if it cannot tell.
 * -ESTALE if the image has that function, but not with the site's size.
 */
int image_locate(struct image *image, const struct site *site, bool interrupted,
		 struct source_line lines[MAX_INLINES + 1]);

#endif /* WHOCALLED_DEBUGINFO_IMAGE_H */
