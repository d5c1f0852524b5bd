// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/strangers.h"

#define RECORD_INSTEAD \
	"; record with 'whocalled record FUNCTION --stack', or give the output of 'perf record -g' and 'perf script'"

static const struct {
	const char *magic, *advice;
} files[] = {
	{ "\3757zXZ", "this is compressed with xz; pipe it through xzcat" },
	{ "\x28\xb5\x2f\xfd", "this is compressed with zstd; pipe it through zstdcat" },
	{ "BZh9", "this is compressed with bzip2; pipe it through bzcat" },
	{ "PK\3\4", "this is a zip archive; pipe the trace in it through unzip -p" },
	{ "PERFILE", "this is a perf.data; pipe it through: perf script -i" },
};

const char *strangers_advise_on_file(struct span head)
{
	for (size_t i = 0; i < ARRAY_SIZE(files); i++)
		if (span_starts(head, files[i].magic))
			return files[i].advice;
	return NULL;
}

/* The raw option prints "PID CPU TIME ...", and the hex option the same in hex. */
static bool is_raw(const char *p)
{
	u64 n;

	for (int i = 0; i < 3; i++)
		if (!take_hex(&p, &n) || !take(&p, " "))
			return false;
	return true;
}

/* "Attaching 1 probe...", "@[" or "@name[" */
static bool is_bpftrace(const char *p)
{
	if (take(&p, "Attaching ") || take(&p, "Attached "))
		return is_digit(*p) && strstr(p, " probe");
	if (!take(&p, "@"))
		return false;
	p = skip_name(p);
	return *p == '[' || *p == ':';
}

/* Its banner, the indented count below a stack, or a folded stack with its count. */
static bool is_bcc(const char *line)
{
	const char *p = skip_spaces(line), *count = p > line ? p : strrchr(p, ' ');

	if (starts_with(p, "Tracing ") && strstr(p, "Hit Ctrl-C"))
		return true;
	if (!count || (p == line && !strchr(p, ';')))
		return false;
	count = skip_spaces(count);
	return *count && !count[strspn(count, DIGITS)];
}

const char *strangers_advise_on_line(const char *line)
{
	if (strstr(line, "\xc2\xa0"))
		return "it has no-break spaces, as text copied from a web page does; pipe it through: sed 's/\\xc2\\xa0/ /g'";
	if (is_bpftrace(skip_spaces(line)))
		return "it is the output of bpftrace, whose maps are not read" RECORD_INSTEAD;
	if (is_bcc(line))
		return "it looks like the output of a bcc or bpftrace tool, whose maps are not read" RECORD_INSTEAD;
	if (is_raw(skip_spaces(line)))
		return "it was saved with ftrace's raw or hex option, which prints no names; save it again after: echo 0 | tee options/raw options/hex";
	return NULL;
}
