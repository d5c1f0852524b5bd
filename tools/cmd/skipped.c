// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/probe_stats.h"
#include "cmd/skipped.h"
#include "util/map.h"

#define MOST_NAMED 6

struct skipped {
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

static int read_row(void *data, const char *target __maybe_unused, struct fields *row)
{
	struct skipped *skipped = data;
	struct span list = fields_find(row, "skipped");
	int err = 0;

	skipped->cut |= !!fields_number_or(row, "skipped_cut", 0);
	while (list.len && !err)
		err = add_name(skipped, span_split(&list, ','));
	return err;
}

bool skipped_describe(const struct session *session, const struct request *request, struct words *line)
{
	struct skipped skipped = {};

	if (!session->probes.count)
		return false;
	if (probe_stats_each(session, read_row, &skipped))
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
