// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "debuginfo/debuginfo.h"
#include "debuginfo/image.h"

#ifndef HAVE_HOST_LIBS

int debuginfo_add_vmlinux(struct debuginfo *info, const char *path __maybe_unused,
			  struct error *error __maybe_unused)
{
	return debuginfo_begin(info);
}

int debuginfo_add_modules(struct debuginfo *info, const char *path, struct error *error)
{
	return debuginfo_add_vmlinux(info, path, error);
}

int debuginfo_begin(struct debuginfo *info __maybe_unused)
{
	return -ENOTSUP;
}

int debuginfo_find_inlines(const struct debuginfo *info __maybe_unused,
			   struct build_key key __maybe_unused, const char *function __maybe_unused,
			   struct inlines *inlines __maybe_unused, struct error *error __maybe_unused)
{
	return -ENOENT;
}

void debuginfo_free(struct debuginfo *info __maybe_unused)
{
}

#else

struct current {
	struct build *build;
	char module[];
};

struct answer {
	struct question {
		const struct site *site;
		uintptr_t interrupted;
	} key;
	const struct stack *frames;
};

static struct debuginfo *info_of(struct locator *locator)
{
	return (struct debuginfo *)((char *)locator - offsetof(struct debuginfo, locator));
}

int debuginfo_add_vmlinux(struct debuginfo *info, const char *path, struct error *error)
{
	struct image *image = NULL;
	int err = image_open(&image, path, error);

	image_close(image);
	return err ?: search_add(&info->named, VMLINUX, path);
}

int debuginfo_add_modules(struct debuginfo *info, const char *path, struct error *error)
{
	int count = search_add_modules(&info->named, path);

	if (count < 0)
		return fail(error, count, "%s: %s", path, strerror(-count));
	return count ? 0 : fail(error, -ENOENT, "%s is not a .ko file, or a folder that has one", path);
}

static int mismatch(struct error *error, const struct image *image, const struct build_key *key)
{
	return fail(error, -ESTALE, "%s is another build: its build id is %s, and the input's %s has %s",
		    image_path(image), *image_build_id(image) ? image_build_id(image) : "missing",
		    key->module, key->id);
}

/* Takes the first file of @search that is this build and has debug info. */
static int pick(struct build *build, const struct search *search, struct error *error)
{
	const struct build_key *key = &build->key;
	const char *path;
	int err = 0;

	for (size_t i = 0; (path = search_path(search, key->module, i)); i++) {
		struct image *image = NULL;
		struct error why = {};
		int result = image_open(&image, path, &why);

		if (!result && key->id && strcasecmp(key->id, image_build_id(image)))
			result = mismatch(&why, image, key);
		result = result ?: image_load(image, &why);
		if (!result) {
			build->image = image;
			return 0;
		}
		image_close(image);
		/* Report the first error, unless a later file is the right build but stripped. */
		if (!err || result == -ENODATA) {
			err = result;
			*error = why;
		}
	}
	return err;
}

/*
 * A file that the user named is an error if it does not match; one in the usual folders is
 * skipped.
 */
static int find_image(struct debuginfo *info, struct build *build)
{
	const struct build_key *key = &build->key;
	struct error ignored;
	int err;

	build->needed = true;
	info->refused = pick(build, &info->named, &info->refusal);
	if (info->refused || build->image || !key->id)
		return 0;

	err = search_add_usual(&info->usual, info->root, key->module, key->id);
	return err ?: pick(build, &info->usual, &ignored) == -ENOMEM ? -ENOMEM : 0;
}

int debuginfo_find_inlines(const struct debuginfo *info, struct build_key key, const char *function,
			   struct inlines *inlines, struct error *error)
{
	struct build build = { .key = key };
	struct search usual = {};
	struct error ignored;
	int err = pick(&build, &info->named, error);

	if (!err && !build.image && key.id) {
		err = search_add_running(&usual, info->root ?: "", key.module, key.id) ?:
		      pick(&build, &usual, &ignored) == -ENOMEM ? -ENOMEM : 0;
		search_free(&usual);
	}
	if (!build.image)
		return err ?: -ENOENT;
	err = image_find_inlines(build.image, function, inlines);
	image_close(build.image);
	return err;
}

static struct build *current_build(const struct debuginfo *info, const char *module)
{
	const struct current *current = map_find(&info->current, module, strlen(module));

	return current ? current->build : NULL;
}

/* Returns NULL if memory runs out. */
static struct build *make_current(struct debuginfo *info, struct build_key key)
{
	struct current *current = map_intern(&info->current, struct current, module, key.module,
					     strlen(key.module));

	if (!current)
		return NULL;
	current->build = map_intern(&info->builds, struct build, key, &key, sizeof(key));
	return current->build;
}

static int set_build(struct locator *locator, const char *module, const char *id)
{
	struct debuginfo *info = info_of(locator);
	struct build *old = current_build(info, module);
	struct build_key key = { module, id };

	/*
	 * A build id can follow sites of its module in the input, so check the image already
	 * in use.
	 */
	if (old && old->image && !old->key.id && !old->vouched && !info->refused) {
		old->vouched = !strcasecmp(id, image_build_id(old->image));
		if (old->vouched)
			return 0;
		info->refused = mismatch(&info->refusal, old->image, &key);
	}
	return make_current(info, key) ? 0 : -ENOMEM;
}

static struct build *build_of(struct debuginfo *info, const struct site *site)
{
	const char *module = *site->module ? site->module : VMLINUX;

	return current_build(info, module) ?: make_current(info, (struct build_key){ module, NULL });
}

static int ask(struct debuginfo *info, struct image *image, struct site *site, struct answer *answer)
{
	struct source_line lines[MAX_INLINES + 1];
	struct site *frames[MAX_INLINES + 1];
	int count = image_locate(image, site, answer->key.interrupted, lines);

	if (count <= 0)
		return count;
	for (int i = 0; i < count; i++) {
		frames[i] = names_located(info->names, site, lines[i].function, lines[i].file,
					  lines[i].line);
		if (!frames[i])
			return -ENOMEM;
	}
	answer->frames = names_stack(&info->names->stacks, &(struct stack){ .depth = count }, frames);
	return answer->frames ? 0 : -ENOMEM;
}

static int locate(struct locator *locator, struct site *site, bool interrupted,
		  const struct stack **frames)
{
	struct debuginfo *info = info_of(locator);
	struct question key = { site, interrupted };
	struct build *build = build_of(info, site);
	struct answer *answer;
	int err = 0;

	if (!build)
		return -ENOMEM;
	if (!build->needed && !info->refused)
		err = find_image(info, build);
	if (err || !build->image || info->refused)
		return err;

	answer = map_find(&build->answers, &key, sizeof(key));
	if (!answer) {
		answer = map_intern(&build->answers, struct answer, key, &key, sizeof(key));
		if (!answer)
			return -ENOMEM;
		err = ask(info, build->image, site, answer);
	}
	/* With no build id, a function whose size differs shows that this is the wrong build. */
	if (err == -ESTALE && !build->key.id && !build->vouched)
		info->refused = fail(&info->refusal, err, "%s is another build: it does not have %s with that size",
				     image_path(build->image), site->text);
	*frames = answer->frames;
	return err == -ESTALE ? 0 : err;
}

int debuginfo_begin(struct debuginfo *info)
{
	info->locator = (struct locator){ set_build, locate };
	return 0;
}

void debuginfo_free(struct debuginfo *info)
{
	struct build *build;

	map_for_each(build, &info->builds) {
		image_close(build->image);
		map_free(&build->answers);
	}
	map_free(&info->builds);
	map_free(&info->current);
	search_free(&info->named);
	search_free(&info->usual);
}

#endif /* HAVE_HOST_LIBS */
