// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/html_rows.h"

struct numbered_row {
	const void *row;
	long number;
};

struct age_bucket {
	struct age_key {
		long row;
		long bucket;
	} key;
	s64 count;
};

static int number_rows(struct map *numbers, const struct map *rows)
{
	const void *row;
	long number = 0;

	map_for_each(row, rows) {
		struct numbered_row *numbered = map_intern(numbers, struct numbered_row, row, &row, sizeof(row));

		if (!numbered)
			return -ENOMEM;
		numbered->number = number++;
	}
	return 0;
}

int html_rows_build(struct html_rows *rows, const struct report *report, const struct layout *layout)
{
	struct tables *tables = &rows->tables;

	*rows = (struct html_rows){};
	return tables_build(tables, report, layout) ?:
	       number_rows(&rows->numbers, &tables->view.rows) ?:
	       number_rows(&rows->numbers, &tables->holders.rows) ?:
	       number_rows(&rows->numbers, &tables->holders.totals);
}

void html_rows_free(struct html_rows *rows)
{
	tables_free(&rows->tables);
	map_free(&rows->numbers);
}

/* A NULL @row means that memory ran out. */
static int number_of(const struct html_rows *rows, const void *row, long *number)
{
	const struct numbered_row *numbered = map_find(&rows->numbers, &row, sizeof(row));

	*number = numbered ? numbered->number : -1;
	return row ? 0 : -ENOMEM;
}

int html_rows_find(struct html_rows *rows, const struct sample *sample, long *number)
{
	struct tables *tables = &rows->tables;
	unsigned int by = tables->layout->by;
	const void *row;

	if (sample->row)
		row = view_row_of(&tables->view, &sample->row->cell->key, by);
	else if (sample->holder)
		row = holders_row_of(&tables->holders, sample->holder->examples[0], by);
	else
		row = holders_total_of(&tables->holders, sample->total->key, by);
	return number_of(rows, row, number);
}

static int count_age(struct map *buckets, struct age_key key, s64 count)
{
	struct age_bucket *bucket = map_intern(buckets, struct age_bucket, key, &key, sizeof(key));

	if (!bucket)
		return -ENOMEM;
	bucket->count = add_clamped(bucket->count, count);
	return 0;
}

/* A batch of holds keeps only the ages of its oldest and its youngest. */
static int count_hold(struct map *buckets, struct html_rows *rows, const struct hold *hold)
{
	s64 now = hold->object->key.source->now;
	struct age_key oldest = { .bucket = time_bucket(elapsed(hold->since, now)) }, youngest;
	const struct holder_row *row = holders_row_of(&rows->tables.holders, hold, rows->tables.layout->by);
	int err = number_of(rows, row, &oldest.row);

	youngest = (struct age_key){ oldest.row, time_bucket(elapsed(add_clamped(hold->since, hold->spread_ns), now)) };
	if (oldest.bucket == youngest.bucket)
		return err ?: count_age(buckets, oldest, hold_count(hold));
	return err ?: count_age(buckets, oldest, 1) ?: count_age(buckets, youngest, 1);
}

int html_rows_print_ages(FILE *out, struct html_rows *rows)
{
	const struct report *report = rows->tables.report;
	const struct age_bucket *bucket;
	const struct object *object;
	const struct hold *hold;
	struct map buckets = {};
	int err = 0;

	map_for_each(object, &report->holds.objects) {
		if (!map_count(&rows->tables.holders.rows) || !watch_is_memory(object->key.watch) ||
		    object->key.source->timeless)
			continue;
		LIST_FOREACH(hold, &object->live, link)
			if (!hold->unexplained && holders_want_hold(&report->filter, hold))
				err = err ?: count_hold(&buckets, rows, hold);
	}
	fputs("\"ages\":[", out);
	map_for_each(bucket, &buckets)
		fprintf(out, "\n[%ld,%lld,%lld]%s", bucket->key.row, time_bucket_least(bucket->key.bucket),
			bucket->count, map_next(bucket) ? "," : "");
	fputc(']', out);
	map_free(&buckets);
	return err;
}
