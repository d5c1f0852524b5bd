// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/recorder_ends.h"
#include "model/holds.h"
#include "util/clock.h"
#include "util/row.h"

#define ROWS_A_TURN	2048
#define IDS_A_ROW	64

struct listing {
	struct tending tending;
	struct error *error;
	s64 holders;
};

struct start {
	struct listing listing;
	struct moments *moments;
	s64 since;	/* now_ns() at the start; or 0 if every row was read late_ns after it */
	s64 late_ns;
};

struct parts {
	struct listing listing;
	FILE *out;
	struct words object;	/* how the row of ids begins that is not ended yet */
	int nr_ids;
};

static int count_holder(struct listing *listing)
{
	const struct tending *tending = &listing->tending;

	if (++listing->holders % ROWS_A_TURN || !tending->tend)
		return 0;
	return tending->tend(tending->data, listing->holders, listing->error);
}

static bool is_holders_row(const char *line)
{
	return starts_with(line, "watch=") && strstr(line, " object=");
}

static bool is_stats_row(const char *line)
{
	return starts_with(line, "watch=") && !strstr(line, " caller=");
}

/*
 * The losses in a watch's row of stats are left out: the recorder counts those at the end.
 * So is the age in a closing row, as a report adds the recording's length to the opening row's.
 */
static struct words shorten_stats(char *line, char *end, bool is_closing)
{
	static const char *const of_memory[] = { "held", "grown", "began", "missing" };
	struct words row = {};
	struct fields fields;
	struct span name;

	if (!fields_parse(&fields, line, end))
		return row;
	name = fields_text(&fields, "watch");
	words_add(&row, "watch=%.*s listed=%lld filtered=%lld age_ns=%lld lost=0", (int)name.len, name.at,
		  fields_number_or(&fields, "listed", 0), fields_number_or(&fields, "filtered", 0),
		  is_closing ? 0 : fields_number_or(&fields, "age_ns", 0));
	for (size_t i = 0; i < ARRAY_SIZE(of_memory); i++) {
		struct span value = fields_find(&fields, of_memory[i]);

		if (value.at)
			words_add(&row, " %s=%.*s", of_memory[i], (int)value.len, value.at);
	}
	return row;
}

static int write_first_row(void *data, char *line, char *end)
{
	struct start *start = data;
	char lead[64];

	if (!is_holders_row(line))
		return !is_stats_row(line) ? 0 :
		       moments_add(start->moments, "at=start ", shorten_stats(line, end, false).text);
	snprintf(lead, sizeof(lead), "at=start late_ns=%lld ", start->since ? now_ns() - start->since : start->late_ns);
	return moments_add(start->moments, lead, line) ?: count_holder(&start->listing);
}

s64 recorder_write_start(struct moments *moments, s64 since, struct session *session,
			 struct tending tending, struct error *error)
{
	struct start start = { .listing = { tending, error, 0 }, .moments = moments, .since = since };
	int err = moments_add(moments, "at=start", "") ?:
		  session_read(session, SESSION_HOLDERS, write_first_row, &start, error) ?:
		  packer_flush(moments->packer);

	return err ?: start.listing.holders;
}

s64 recorder_copy_start(struct moments *moments, s64 late_ns, const char *snapshot)
{
	struct start start = { .moments = moments, .late_ns = late_ns };
	int err = moments_add(moments, "at=start", "") ?:
		  text_each_line(snapshot, strlen(snapshot), write_first_row, &start) ?:
		  packer_flush(moments->packer);

	return err ?: start.listing.holders;
}

static void end_ids(struct parts *parts)
{
	if (parts->nr_ids)
		fputc('\n', parts->out);
	parts->nr_ids = 0;
}

/* A module may leave millions of holds, so neighbours on one object share a row. */
static void keep_unloaded(struct parts *parts, const char *line, const char *id)
{
	int len = (int)((strstr(line, " value=") ?: id) - line);

	if (parts->nr_ids == IDS_A_ROW || !span_is((struct span){ line, len }, parts->object.text))
		end_ids(parts);
	if (parts->nr_ids++) {
		fputc(',', parts->out);
	} else {
		parts->object.len = 0;
		words_add(&parts->object, "%.*s", len, line);
		fprintf(parts->out, "%s unloaded_ids=", parts->object.text);
	}
	id += strlen(" id=");
	fwrite(id, 1, strcspn(id, " "), parts->out);
}

static void keep_row(struct parts *parts, const char *row)
{
	end_ids(parts);
	fprintf(parts->out, "%s\n", row);
}

static int keep_part(void *data, char *line, char *end)
{
	struct parts *parts = data;
	const char *id;

	if (!is_holders_row(line)) {
		if (is_stats_row(line) && strstr(line, " grown="))
			keep_row(parts, shorten_stats(line, end, true).text);
		return 0;
	}
	id = strstr(line, " id=");
	if (!id || strstr(id, " lock="))
		keep_row(parts, line);
	else if (strstr(id, " unloaded=1 "))
		keep_unloaded(parts, line, id);
	return count_holder(&parts->listing);
}

/* Events tell all there is about sleeps and sections. */
static bool may_have_parts(const struct session *session)
{
	const struct subject *watch;

	array_for_each(watch, &session->watches)
		if (watch_style_of(watch->name) != STYLE_BLOCKED &&
		    watch_kind_of(watch->name)->combine != WC_COMBINE_LONGEST)
			return true;
	return false;
}

char *recorder_read_parts(struct session *session, struct tending tending)
{
	struct error error = {};
	char *text = NULL;
	size_t len;
	struct parts parts = { .listing = { tending, &error, 0 }, .out = open_memstream(&text, &len) };
	int err;

	if (!parts.out)
		return NULL;
	err = may_have_parts(session) ? session_read(session, SESSION_HOLDERS, keep_part, &parts, &error) : 0;
	end_ids(&parts);
	err = err ?: ferror(parts.out);
	if (!fclose(parts.out) && !err)
		return text;
	free(text);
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
