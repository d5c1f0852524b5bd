// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/image.h"

#ifdef HAVE_HOST_LIBS

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "debuginfo/lines.h"
#include "debuginfo/symbols.h"

#define MAX_BUILD_ID 64

struct image {
	Dwfl *dwfl;
	Dwfl_Module *module;
	Dwarf *dwarf;
	struct symbols symbols;
	struct lines lines;
	Dwarf_Addr bias;
	bool indexed;
	char build_id[2 * MAX_BUILD_ID + 1];
	char path[];
};

/* Replaces libdw's search for separate debug info, which could contact a debuginfod server. */
static int find_no_other_file(Dwfl_Module *module __maybe_unused, void **data __maybe_unused,
			      const char *name __maybe_unused, Dwarf_Addr base __maybe_unused,
			      const char *file __maybe_unused, const char *link __maybe_unused,
			      GElf_Word crc __maybe_unused, char **found __maybe_unused)
{
	return -1;
}

static int report_file(struct image *image, struct error *error)
{
	static const Dwfl_Callbacks callbacks = {
		.find_debuginfo = find_no_other_file,
		.section_address = dwfl_offline_section_address,
	};
	int fd = open(image->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

	if (fd < 0)
		return fail(error, -errno, "%s: %m", image->path);
	image->dwfl = dwfl_begin(&callbacks);
	image->module = dwfl_report_offline(image->dwfl, "", image->path, fd);
	if (!image->module) {
		close(fd);
		return fail(error, -ENOEXEC, "%s is not a vmlinux or a module: %s", image->path,
			    dwfl_errmsg(-1));
	}
	dwfl_report_end(image->dwfl, NULL, NULL);
	return 0;
}

int image_open(struct image **result, const char *path, struct error *error)
{
	struct image *image = calloc(1, sizeof(*image) + strlen(path) + 1);
	const unsigned char *id;
	GElf_Addr address;
	int err, len;

	if (!image)
		return -ENOMEM;
	strcpy(image->path, path);
	err = report_file(image, error);
	if (err) {
		image_close(image);
		return err;
	}

	len = dwfl_module_build_id(image->module, &id, &address);
	for (int i = 0; i < MIN(len, MAX_BUILD_ID); i++)
		sprintf(image->build_id + 2 * i, "%02x", id[i]);
	*result = image;
	return 0;
}

void image_close(struct image *image)
{
	if (!image)
		return;
	lines_free(&image->lines);
	symbols_free(&image->symbols);
	dwfl_end(image->dwfl);
	free(image);
}

const char *image_path(const struct image *image)
{
	return image->path;
}

const char *image_build_id(const struct image *image)
{
	return image->build_id;
}

int image_load(struct image *image, struct error *error)
{
	image->dwarf = dwfl_module_getdwarf(image->module, &image->bias);
	if (!image->dwarf)
		return fail(error, -ENODATA, "%s has no debug info; it needs a build with CONFIG_DEBUG_INFO, not stripped",
			    image->path);
	return 0;
}

int image_find_inlines(struct image *image, const char *function, struct inlines *inlines)
{
	return inlines_find(image->module, function, inlines);
}

static int index_once(struct image *image)
{
	if (image->indexed)
		return 0;
	image->indexed = true;
	return symbols_load(&image->symbols, image->module) ?: lines_load(&image->lines, image->dwarf);
}

static int locate_in(struct image *image, Dwarf_Addr start, const struct site *site,
		     bool interrupted, struct source_line lines[MAX_INLINES + 1])
{
	/* A call's return address may belong to the next line, or to another function. */
	int count = lines_find(&image->lines, start - image->bias + site->offset -
			       (site->offset && !interrupted), lines);

	/* What is inlined at a function's first byte has not been called yet. */
	if (count > 1 && !site->offset) {
		lines[0] = lines[count - 1];
		return 1;
	}
	return count;
}

static bool same_lines(const struct source_line *a, const struct source_line *b, int count)
{
	for (; count--; a++, b++)
		if (a->line != b->line || strcmp(a->file ?: "", b->file ?: "") ||
		    strcmp(a->function ?: "", b->function ?: ""))
			return false;
	return true;
}

int image_locate(struct image *image, const struct site *site, bool interrupted,
		 struct source_line lines[MAX_INLINES + 1])
{
	struct source_line twin[MAX_INLINES + 1];
	Dwarf_Addr start;
	int count, err = index_once(image) ?: symbols_find(&image->symbols, site, 0, &start);

	if (err)
		return err == -ENOENT ? 0 : err;
	count = locate_in(image, start, site, interrupted, lines);

	/*
	 * Functions with the same name and size cannot be told apart, so give a line only if
	 * all agree on it.
	 */
	for (int nth = 1; count > 0 && !symbols_find(&image->symbols, site, nth, &start); nth++)
		if (locate_in(image, start, site, interrupted, twin) != count ||
		    !same_lines(lines, twin, count))
			return 0;
	return count;
}

#endif /* HAVE_HOST_LIBS */
