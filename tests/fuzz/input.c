// SPDX-License-Identifier: GPL-2.0-only
#include <jansson.h>
#include <sys/mman.h>
#include <unistd.h>

#include "input/input.h"
#include "output/format.h"
#include "properties.h"

#define EVERYTHING (KEY_STACK | KEY_SITE | KEY_PID | KEY_CPU | KEY_VALUE | KEY_TEXT)

static int read_text(struct report *report, const struct input_options *options, const char *text,
		     size_t len, struct input_result *result, struct error *error)
{
	int fd = memfd_create("input", 0), err;

	if (pwrite(fd, text, len, 0) != (ssize_t)len)
		abort();
	err = input_read_fd(report, fd, "input", options, result, error);
	close(fd);
	return err;
}

static bool has_control(const char *text, size_t len, bool is_page)
{
	for (size_t i = 0; i < len; i++) {
		/* The page's own source is indented with tabs. */
		if (text[i] == '\n')
			i += is_page ? strspn(text + i + 1, "\t") : 0;
		else if ((u8)text[i] < ' ')
			return true;
	}
	return false;
}

static bool is_json(const char *text)
{
	json_t *json = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
	bool parsed = json;

	json_decref(json);
	return parsed;
}

static s64 calls_in(const struct report *report)
{
	const struct cell *cell;
	s64 calls = 0;

	map_for_each(cell, &report->profile.cells)
		calls = add_clamped(calls, cell->tally.count);
	return calls;
}

/* Calls are in order of their start. None may end inside a later one. */
static bool calls_nest(const struct calls *calls)
{
	const struct call *list = calls->list.items;

	for (size_t i = 0; i < calls->list.count; i++) {
		const struct call *call = &list[i];
		u32 around = 0;

		for (size_t j = i; j-- && !call_thread_compare(&list[j].thread, &call->thread);) {
			if (list[j].until > call->since && list[j].until < call->until)
				return false;
			around += list[j].until >= call->until;
		}
		if (call->since > call->until || around < call->depth)
			return false;
	}
	return true;
}

static bool reads_back(const struct report *saved, const char *text, size_t len)
{
	struct report report = { .keep = saved->keep };
	struct input_options options = {};
	struct input_result result;
	struct error error;
	bool same;

	same = !read_text(&report, &options, text, len, &result, &error) && !result.unread &&
	       calls_in(&report) == calls_in(saved);
	report_free(&report);
	return same;
}

static const char *check_format(const struct report *report, const struct format *format,
				const struct layout *layout)
{
	const char *name = format->name, *broken = NULL;
	char *text;
	size_t len;
	FILE *out = open_memstream(&text, &len);
	int err = format->write(out, report, layout);

	fclose(out);
	if (err)
		broken = "a format failed";
	else if (!(format->flags & FORMAT_BINARY) && has_control(text, len, !strcmp(name, "html")))
		broken = "a format printed a control character";
	else if ((!strcmp(name, "json") || !strcmp(name, "timeline")) && !is_json(text))
		broken = "a format printed bad JSON";
	else if (!strcmp(name, "snapshot") && !reads_back(report, text, len))
		broken = "a snapshot does not read back with the same count";
	if (broken)
		fprintf(stderr, "%s:\n%.4000s\n", name, text);
	free(text);
	return broken;
}

const char *check_reading(const char *text, size_t len)
{
	struct input_options options = {
		.value_fields = { len % 5 ? NULL : "n", len % 10 ? NULL : "pid" },
		.caller_fields[0] = len % 7 ? NULL : "who",
	};
	struct report report = { .keep = len % 3 ? EVERYTHING : 0 };
	struct input_result result;
	struct error error = {};
	int err = read_text(&report, &options, text, len, &result, &error);

	report_free(&report);
	return err && !*error.text ? "it was refused with no reason" : NULL;
}

const char *check_input(const char *text, size_t len)
{
	struct report report = { .keep = len % 3 ? EVERYTHING | KEEP_HISTORY : 0 };
	struct input_options options = { .value_fields[0] = len % 5 ? NULL : "n" };
	struct layout layout = {
		.by = DEFAULT_KEYS | (report.keep & EVERYTHING),
		.histogram = *options.value_fields,
	};
	struct input_result result;
	struct error error = {};
	const char *broken = NULL;

	if (read_text(&report, &options, text, len, &result, &error))
		broken = *error.text ? NULL : "it was refused with no reason";
	else if (!calls_nest(&report.calls))
		broken = "the calls of a thread do not nest";
	else
		for (const struct format *format = formats; format->name && !broken; format++)
			broken = check_format(&report, format, &layout);
	report_free(&report);
	return broken;
}
