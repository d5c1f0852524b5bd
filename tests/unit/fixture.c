// SPDX-License-Identifier: GPL-2.0-or-later
#include <sys/mman.h>
#include <unistd.h>

#include "fixture.h"

struct report report;
struct input_options options;
struct input_result result;
static char *rendered;

void fixture_free(void)
{
	report_free(&report);
	report = (struct report){};
	free(rendered);
	rendered = NULL;
}

int try_feed(const char *text, size_t len)
{
	int fd = memfd_create("input", 0), err;
	struct error error = {};

	cr_assert_eq(pwrite(fd, text, len, 0), (ssize_t)len);
	err = input_read_fd(&report, fd, "input", &options, &result, &error);
	close(fd);
	return err;
}

void feed(const char *text)
{
	cr_assert_str_not_empty(text);
	cr_assert_eq(try_feed(text, strlen(text)), 0, "%s", text);
}

const struct format *format_named(const char *name)
{
	const struct format *format = formats;

	while (format->name && strcmp(format->name, name))
		format++;
	cr_assert(format->name, "there is no format %s", name);
	return format;
}

const char *render(const struct format *format, unsigned int by)
{
	struct layout layout = { .by = by, .histogram = *options.value_fields };
	size_t size;
	FILE *out;

	free(rendered);
	out = open_memstream(&rendered, &size);
	cr_assert_eq(format->write(out, &report, &layout), 0);
	fclose(out);
	cr_assert_gt(size, 0, "%s printed nothing", format->name);
	return rendered;
}

const char *folded(void)
{
	return render(format_named("folded"), DEFAULT_KEYS);
}

const char *only_caller(void)
{
	const struct cell *cell = map_first(&report.profile.cells);

	cr_assert_leq(map_count(&report.profile.cells), 1);
	cr_assert(cell || report.losses[SIDE_AFTER].callerless, "no event was read");
	return cell ? cell->key.caller->text : "";
}

u32 random_below(u32 limit)
{
	static unsigned short seed[3] = { 1, 2, 3 };

	return nrand48(seed) % limit;
}

const char *squeezed_table(unsigned int by)
{
	char *text = (char *)render(format_named("table"), by), *to = text;

	for (const char *from = text; *from; from++)
		if (*from != ' ' || from[1] != ' ')
			*to++ = *from;
	*to = '\0';
	return text;
}
