// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/recorder_ends.h"
#include "util/clock.h"
#include "util/row.h"

struct start {
	struct moments *moments;
	s64 since;	/* now_ns() at the start; or 0 if every row was read late_ns after it */
	s64 late_ns, holders;
};

static bool is_holders_row(const char *line)
{
	return starts_with(line, "watch=") && strstr(line, " object=");
}

/* The losses in a watch's row of stats are left out: the recorder counts those at the end. */
static int write_watch(struct start *start, char *line, char *end)
{
	struct words row = {};
	struct fields fields;
	struct span name;

	if (!fields_parse(&fields, line, end))
		return 0;
	name = fields_text(&fields, "watch");
	words_add(&row, "watch=%.*s listed=%lld filtered=%lld age_ns=%lld lost=0", (int)name.len, name.at,
		  fields_number_or(&fields, "listed", 0), fields_number_or(&fields, "filtered", 0),
		  fields_number_or(&fields, "age_ns", 0));
	return moments_add(start->moments, "at=start ", row.text);
}

static int write_first_row(void *data, char *line, char *end)
{
	struct start *start = data;
	char lead[64];

	if (!is_holders_row(line))
		return starts_with(line, "watch=") && !strstr(line, " caller=") ? write_watch(start, line, end) : 0;
	start->holders++;
	snprintf(lead, sizeof(lead), "at=start late_ns=%lld ", start->since ? now_ns() - start->since : start->late_ns);
	return moments_add(start->moments, lead, line);
}

s64 recorder_write_start(struct moments *moments, s64 since, struct session *session,
			 struct error *error)
{
	struct start start = { .moments = moments, .since = since };
	int err = moments_add(moments, "at=start", "") ?:
		  session_read(session, SESSION_HOLDERS, write_first_row, &start, error) ?:
		  packer_flush(moments->packer);

	return err ?: start.holders;
}

s64 recorder_copy_start(struct moments *moments, s64 late_ns, const char *snapshot)
{
	struct start start = { .moments = moments, .late_ns = late_ns };
	int err = moments_add(moments, "at=start", "") ?:
		  text_each_line(snapshot, strlen(snapshot), write_first_row, &start) ?:
		  packer_flush(moments->packer);

	return err ?: start.holders;
}

static int keep_part(void *out, char *line, char *end __maybe_unused)
{
	if (!is_holders_row(line) || strstr(line, " id="))
		return 0;
	return fprintf(out, "%s\n", line) < 0 ? -ENOMEM : 0;
}

/* Only a watch of devices has parts. One of tasks may have millions of rows, which are not read. */
static bool may_have_parts(const struct session *session)
{
	const struct subject *watch;

	array_for_each(watch, &session->watches)
		if (!strchr(watch->name, WC_TAG_MARK) && !watch_filters_tasks(watch->name, &(struct request){}))
			return true;
	return false;
}

char *recorder_read_parts(struct session *session)
{
	char *parts = NULL;
	size_t len;
	FILE *out = open_memstream(&parts, &len);
	int err;

	if (!out)
		return NULL;
	err = may_have_parts(session) ?
	      session_read(session, SESSION_HOLDERS, keep_part, out, &(struct error){}) : 0;
	if (!fclose(out) && !err)
		return parts;
	free(parts);
	return NULL;
}

static int write_last_row(void *moments, char *line, char *end __maybe_unused)
{
	return moments_add(moments, "at=end ", line);
}

static int write_setting(void *moments, char *line, char *end)
{
	return strstr(line, " setting=") ? write_last_row(moments, line, end) : 0;
}

int recorder_write_end(struct moments *moments, const char *parts, bool is_late)
{
	return text_each_line(parts, parts ? strlen(parts) : 0, is_late ? write_setting : write_last_row, moments) ?:
	       moments_add(moments, "at=end", parts && !is_late ? " whole=1" : "") ?:
	       packer_flush(moments->packer);
}
