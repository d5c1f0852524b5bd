// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <tracefs.h>

#include "common/condition.h"
#include "common/print_format.h"
#include "kernel/tracepoints.h"

#define PRINT_FORMAT "\nprint fmt: \""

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

struct field_search {
	struct span name;
	struct event_field *found;
};

static int copy_field(void *data, const struct raw_field *field)
{
	const struct field_search *search = data;
	struct event_field *found = search->found;

	if (!span_is(search->name, field->name))
		return 0;
	snprintf(found->type, sizeof(found->type), "%s", field->type);
	found->size = field->size;
	found->is_signed = field->is_signed;
	found->is_string = field->is_string;
	return 1;
}

/* Whether @print_format has a %ps or a %pS whose argument is just the field. */
static bool prints_symbol(const char *print_format, struct span field)
{
	const char *argument = print_format, *end = wc_quote_end(print_format);

	for (const char *p = print_format; argument && (p = memchr(p, '%', end - p)); p += p < end) {
		const char *name;

		if (*++p == '%')
			continue;
		/* A width or a precision that is a star takes an argument of its own. */
		for (; *p && strchr("#-+ .*0123456789", *p); p++)
			if (*p == '*' && argument)
				argument = wc_format_next(argument);
		argument = argument ? wc_format_next(argument) : NULL;
		if (!argument || !take(&p, "p") || !strchr("sSfF", *p))
			continue;
		name = skip_spaces(argument + strspn(argument, "( "));
		if (take(&name, "void *)"))
			name += strspn(name, "( ");
		if (take(&name, "REC->") && !strncmp(name, field.at, field.len) &&
		    strchr(",)\n", *skip_spaces(name + field.len)))
			return true;
	}
	return false;
}

static int read_field(struct event_field *field, const char *format, struct span name)
{
	const char *print_format = strstr(format, PRINT_FORMAT);
	int found = raw_each_field(format, copy_field, &(struct field_search){ name, field });

	if (found <= 0)
		return found ?: -EINVAL;
	field->print_format = strdup(print_format ? print_format + strlen(PRINT_FORMAT) - 1 : "\"\"");
	if (!field->print_format)
		return -ENOMEM;
	field->is_symbol = prints_symbol(field->print_format, name);
	return 0;
}

int tracepoint_field(const char *tracepoint, struct span name, struct event_field *field)
{
	char *format = tracepoint_format(tracepoint);
	int err = format ? read_field(field, format, name) : -ENOENT;

	free(format);
	return err;
}

struct span event_field_tag(const struct event_field *field, const char *keyword)
{
	const char *p = field->type;

	take(&p, "const ");
	return take(&p, keyword) && take(&p, " ") ? (struct span){ p, strcspn(p, " *") } : (struct span){};
}
