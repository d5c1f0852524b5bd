// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <tracefs.h>

#include "kernel/tracepoints.h"
#include "trace/abi.h"

const char *tracefs_folder(struct error *error)
{
	const char *folder = tracefs_tracing_dir();

	if (!folder)
		fail(error, -ENOENT, "tracefs is not mounted, and cannot be: that takes root, and a kernel with CONFIG_EVENT_TRACING");
	return folder;
}

bool tracefs_is_mounted(void)
{
	return tracefs_tracing_dir_is_mounted(false, NULL) == 1;
}

int tracefs_each_line(const char *file, line_fn visit, void *data, struct error *error)
{
	const char *folder = tracefs_folder(error);
	char path[PATH_MAX];
	int err;

	if (!folder)
		return -ENOENT;
	snprintf(path, sizeof(path), "%s/%s", folder, file);
	err = file_each_line(path, visit, data);
	return err < 0 ? fail(error, err, "cannot read %s: %s", path, strerror(-err)) : err;
}

struct visitor {
	line_fn visit;
	void *data;
};

static int visit_foreign(void *data, char *line, char *end)
{
	const struct visitor *visitor = data;

	return starts_with(line, WC_NAME ":") ? 0 : visitor->visit(visitor->data, line, end);
}

int tracepoints_each(line_fn visit, void *data, struct error *error)
{
	return tracefs_each_line("available_events", visit_foreign, &(struct visitor){ visit, data }, error);
}

/* Returns the text of the tracepoint's format file, which the caller frees; or NULL. */
static char *tracepoint_format(const char *name)
{
	const char *colon = strchr(name, ':');
	char system[WC_MAX_NAME];

	snprintf(system, sizeof(system), "%.*s", (int)(colon - name), name);
	return tracefs_event_file_read(NULL, system, colon + 1, "format", NULL);
}

int tracepoint_each_field(const char *name, field_fn visit, void *data)
{
	char *format = tracepoint_format(name);
	int err = format ? raw_each_field(format, visit, data) : -ENOENT;

	free(format);
	return err;
}

struct tag_search {
	struct span field;
	char *tag;
	size_t size;
};

static int copy_tag(void *data, const struct raw_field *field)
{
	const struct tag_search *search = data;
	const char *p = field->type, *star = strchr(p, '*');

	if (!span_is(search->field, field->name))
		return 0;
	take(&p, "const ");
	if (!star || strchr(star + 1, '*') || !(take(&p, "struct ") || take(&p, "union ")))
		return -EINVAL;
	snprintf(search->tag, search->size, "%.*s", (int)strcspn(p, " *"), p);
	return 1;
}

int tracepoint_field_tag(const char *name, struct span field, char *tag, size_t size,
			 struct error *error)
{
	int found = tracepoint_each_field(name, copy_tag, &(struct tag_search){ field, tag, size });

	if (found == -ENOENT)
		return fail(error, found, "there is no tracepoint %s", name);
	if (found <= 0)
		return fail(error, -EINVAL, "%s has no field '%.*s' that points to a struct; an offset and a type work on any, as in FIELD@8:u32",
			    name, (int)field.len, field.at);
	return 0;
}
