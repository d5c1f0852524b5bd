// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <stdio.h>

#include "input/perf_script.h"

#define BLANKS		" \t"
#define MODIFIERS	"ukhIGHpPSDWebR"
#define MAX_COMM_BYTES	64	/* perf has the whole name of a kernel thread */

static const char *skip_blanks(const char *p)
{
	while (*p == ' ' || *p == '\t')
		p++;
	return p;
}

/* perf gives -1 for a task that has exited. */
static bool take_id(const char **p, int *id)
{
	*id = NO_PID;
	return take(p, "-1") || columns_take_int(p, id, INT_MAX);
}

/* "kmem:kmalloc:" has a system before the name. A sampled "cycles:ppp:" has modifiers after it. */
static const char *skip_system(const char *event, bool is_sampled)
{
	const char *name = event + strcspn(event, ": ");

	if (!take(&name, ":") || !is_name_char(*name) || (is_sampled && name[strspn(name, MODIFIERS)] == ':'))
		return event;
	return name;
}

static bool parse_after_comm(const char *p, struct columns *columns)
{
	struct origin *origin = &columns->context.origin;
	const char *after_period;
	bool has_period;
	u64 period;

	*origin = (struct origin){ .cpu = NO_CPU };
	if (!take_id(&p, &origin->pid) || (take(&p, "/") && !take_id(&p, &origin->pid)) || *p != ' ')
		return false;
	p = skip_spaces(p);
	if (take(&p, "[") && !(take_id(&p, &origin->cpu) && origin->cpu < MAX_CPUS && take(&p, "] ")))
		return false;
	p = skip_spaces(p);
	if (!columns_take_time(&p, origin) || origin->clock != CLOCK_NS || !take(&p, ": "))
		return false;

	p = skip_spaces(p);
	after_period = p;
	has_period = take_decimal(&after_period, &period) && *after_period == ' ';
	if (has_period)
		p = skip_spaces(after_period);
	columns->event = skip_system(p, has_period);
	return strchrnul(p, ' ')[-1] == ':' || starts_with(p, "PERF_RECORD_");
}

bool perf_script_parse_columns(struct span line, struct columns *columns)
{
	const char *limit = line.at + MIN(line.len, MAX_COMM_BYTES), *p = line.at;

	*columns = (struct columns){};
	while ((p += strcspn(p, BLANKS)) < limit) {
		columns->comm = span_between(line.at, p);
		p = skip_blanks(p);
		if (parse_after_comm(p, columns))
			return true;
	}
	return false;
}

void perf_script_begin_sample(struct perf_sample *sample, struct reader *reader,
			      const struct context *context)
{
	const struct slot *slot = join_last_event(reader, context);
	const struct site *caller = slot ? slot->record.origin.caller : NULL;

	*sample = (struct perf_sample){
		.is_open = true,
		.is_settled = caller && !(caller->flags & (SITE_ADDRESS | SITE_RETURN)) && !reader->needs_frames,
		.context = *context,
	};
}

/* The module in "([xfs])" or "(/lib/modules/6.1/xfs.ko.xz)". Its len is 0 for the kernel itself. */
static struct span module_of(const char *file, const char *end)
{
	const char *slash = memrchr(file, '/', end - file), *name = slash ? slash + 1 : file;
	const char *suffix = strstr(name, ".ko");

	if (suffix)
		return span_between(name, suffix);
	if (!take(&name, "[") || starts_with(name, "kernel.") || starts_with(name, "unknown]"))
		return (struct span){};
	return (struct span){ name, strcspn(name, "]") };
}

/* Spells the frame as the kernel would. */
static int find_site(struct reader *reader, u64 address, struct span symbol, struct span module,
		     struct site **site)
{
	char text[1024];

	if (!symbol.len) {
		snprintf(text, sizeof(text), "0x%llx", address);
	} else if (module.len) {
		int len = snprintf(text, sizeof(text), "%.*s [%.*s]", (int)symbol.len, symbol.at,
				   (int)module.len, module.at);

		/* A module's file may have dashes where its name has underscores. */
		for (size_t i = symbol.len; i < MIN((size_t)len, sizeof(text)); i++)
			if (text[i] == '-')
				text[i] = '_';
	} else {
		return reader_site(reader, symbol, site);
	}
	return reader_site(reader, span_of(text), site);
}

static int add_frame(struct perf_sample *sample, struct reader *reader, u64 address, const char *p,
		     const char *end)
{
	struct origin *origin = &reader->join.owner->record.origin;
	const char *file = strchrnul(p, '(');
	struct span symbol = { p, is_name_char(*p) ? strcspn(p, " ") : 0 };
	struct site *site;
	int err;

	take(&file, "(");
	/* If the line is cut before its address is whole, then nothing says what function this is. */
	err = p == reader->cut_at ? -ENODATA : find_site(reader, address, symbol, module_of(file, end), &site);
	if (err)
		return join_add_unread_frame(reader, err);

	sample->last_is_inlined = starts_with(file, "inlined)");
	/* perf leaves some of an event's own addresses as numbers. */
	if (!sample->last_is_inlined && origin->caller && (origin->caller->flags & SITE_ADDRESS) &&
	    origin->caller->offset == address)
		origin->caller = site;
	return join_add_frame(reader, site);
}

/* A kernel has the upper half of 64 bits. With 32 bits, only the name of the file tells. */
static bool is_kernels(u64 address, const char *rest)
{
	return (s64)address < 0 || strstr(rest, "([kernel.") || strstr(rest, "vmlinux") ||
	       strstr(rest, ".ko");
}

__noinline int perf_script_read_frame(struct perf_sample *sample, struct reader *reader,
				      const char *p, const char *end)
{
	struct join *join = &reader->join;
	u64 address;
	int err;

	if (*p == '\t' && sample->is_settled)
		return 0;
	p = skip_blanks(p);
	if (!take_hex(&p, &address) || (*p && *p != ' '))
		return -EBADMSG;
	if (sample->is_settled || !is_kernels(address, p))
		return 0;

	if (!sample->has_frames) {
		sample->has_frames = true;
		err = join_begin_stack(reader, &sample->context);
		if (err)
			return err;
	} else if (address == sample->last_address && (sample->last_is_inlined || join->depth == 1)) {
		/* Some kernels also give a tracepoint's own address twice. */
		join_drop_frame(reader);
	}
	sample->last_address = address;
	sample->last_is_inlined = false;
	sample->is_settled = !join_wants_frames(reader);
	return sample->is_settled ? 0 : add_frame(sample, reader, address, skip_spaces(p), end);
}
