// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/skipped.h"
#include "util/map.h"
#include "util/row.h"

#define MOST_NAMED 6

struct skipped {
	const struct session *session;
	struct map seen;
	struct words names;	/* the first MOST_NAMED */
	int count;
	bool cut;		/* there are more than @count */
};

static int add_name(struct skipped *skipped, struct span name)
{
	if (map_find(&skipped->seen, name.at, name.len))
		return 0;
	if (skipped->count < MOST_NAMED)
		words_add(&skipped->names, "%s%.*s", skipped->count ? ", " : "", (int)name.len, name.at);
	skipped->count++;
	return map_add(&skipped->seen, name.at, name.len, 0, 0) ? 0 : -ENOMEM;
}

static int read_row(void *data, char *line, char *end)
{
	struct skipped *skipped = data;
	const char *probe = line;
	struct fields fields;
	struct span list;
	int err = 0;

	if (!take(&probe, "probe=") || !session_target(skipped->session, probe) ||
	    !fields_parse(&fields, line, end))
		return 0;
	skipped->cut |= !!fields_number_or(&fields, "skipped_cut", 0);
	list = fields_find(&fields, "skipped");
	for (size_t at = 0; at < list.len && !err;) {
		const char *name = list.at + at, *comma = memchr(name, ',', list.len - at) ?: span_end(list);

		err = add_name(skipped, span_between(name, comma));
		at += comma - name + 1;
	}
	return err;
}

bool skipped_describe(const struct session *session, const struct request *request, struct words *line)
{
	struct skipped skipped = { .session = session };

	if (!session->probes.count)
		return false;
	if (file_each_line(WC_PROC_DIR "/stats", read_row, &skipped))
		skipped.cut = true;
	if (skipped.count > MOST_NAMED)
		words_add(&skipped.names, " and %s%d more", skipped.cut ? "over " : "",
			  skipped.count - MOST_NAMED);
	if (skipped.count)
		words_add(line, "looked past %s; --level 1%s gives the direct caller", skipped.names.text,
			  request->skip ? " without --skip" : "");
	map_free(&skipped.seen);
	return skipped.count;
}
