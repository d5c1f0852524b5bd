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
	int err = 0;

	*rows = (struct html_rows){ .by = layout->by };
	if (shows_counts(report, layout))
		err = view_build(&rows->view, report, layout->by, layout->order);
	if (shows_holds(report, layout))
		err = err ?: holders_build(&rows->holders, report, layout->by, sorts_holds_by_count(layout));
	return err ?: number_rows(&rows->numbers, &rows->view.rows) ?:
	       number_rows(&rows->numbers, &rows->holders.rows) ?:
	       number_rows(&rows->numbers, &rows->holders.totals);
}

void html_rows_free(struct html_rows *rows)
{
	view_free(&rows->view);
	holders_free(&rows->holders);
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
	if (sample->row)
		return number_of(rows, view_row_of(&rows->view, &sample->row->cell->key, rows->by), number);
	if (sample->holder)
		return number_of(rows, holders_row_of(&rows->holders, sample->holder->examples[0], rows->by), number);
	return number_of(rows, holders_total_of(&rows->holders, sample->total->key, rows->by), number);
}

static int count_age(struct map *buckets, struct age_key key, s64 count)
{
	struct age_bucket *bucket = map_intern(buckets, struct age_bucket, key, &key, sizeof(key));

	if (!bucket)
		return -ENOMEM;
	bucket->count = add_clamped(bucket->count, count);
	return 0;
}

/* Of a batch, only the ages of the oldest and the youngest are known. */
static int count_hold(struct map *buckets, struct html_rows *rows, const struct hold *hold)
{
	s64 now = hold->object->key.source->now;
	struct age_key oldest = { .bucket = time_bucket(elapsed(hold->since, now)) }, youngest;
	int err = number_of(rows, holders_row_of(&rows->holders, hold, rows->by), &oldest.row);

	youngest = (struct age_key){ oldest.row, time_bucket(elapsed(add_clamped(hold->since, hold->spread_ns), now)) };
	if (oldest.bucket == youngest.bucket)
		return err ?: count_age(buckets, oldest, hold_count(hold));
	return err ?: count_age(buckets, oldest, 1) ?: count_age(buckets, youngest, 1);
}

int html_rows_print_ages(FILE *out, struct html_rows *rows, const struct report *report)
{
	const struct age_bucket *bucket;
	const struct object *object;
	const struct hold *hold;
	struct map buckets = {};
	int err = 0;

	map_for_each(object, &report->holds.objects) {
		if (!map_count(&rows->holders.rows) || !watch_is_memory(object->key.watch) ||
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
