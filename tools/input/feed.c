// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/feed.h"
#include "input/pages.h"

struct cpu_feed {
	struct cursor cursor;		/* must be first, for casts from struct cursor */
	struct feed *feed;
	u64 page[];
};

static void next_page(struct cursor *cursor)
{
	struct cpu_feed *cpu = (struct cpu_feed *)cursor;
	struct feed *feed = cpu->feed;
	int got;

	while ((got = instance_read_page(feed->instance, cursor->record.cpu, cpu->page, feed->error)) > 0)
		if (pages_enter(cursor, (char *)cpu->page, feed->page_size, feed->long_size))
			return;
	feed->err = feed->err ?: got;
	cursor->record.data = NULL;
}

int feed_open(struct feed *feed, struct instance *instance, size_t long_size)
{
	feed->instance = instance;
	feed->page_size = instance_page_size(instance);
	feed->long_size = long_size;
	instance_hurry(instance);
	for (int number = 0; number < instance_cpus(instance); number++) {
		struct cpu_feed *cpu = pages_add_cursor(&feed->cursors, sizeof(*cpu) + feed->page_size, next_page);

		if (!cpu)
			return -ENOMEM;
		cpu->cursor.record.cpu = number;
		cpu->feed = feed;
	}
	return 0;
}

static int hand_over(const struct tep_record *from, record_fn visit, void *data)
{
	struct raw_record record = { .cpu = from->cpu, .time = from->ts, .missed = from->missed_events };

	raw_record_set(&record, from->data, from->size);
	return visit(data, &record);
}

int feed_read(struct feed *feed, u64 until, record_fn visit, void *data, struct error *error)
{
	struct cursor **item, *cursor;
	u64 next;
	int err = 0;

	feed->error = error;
	array_for_each(item, &feed->cursors)
		if (!(*item)->record.data)
			next_page(*item);
	while (!err && (cursor = pages_earliest(&feed->cursors, &next)) && cursor->record.ts <= until) {
		do {
			err = hand_over(&cursor->record, visit, data);
			pages_advance(cursor);
		} while (!err && cursor->record.data && cursor->record.ts <= MIN(next, until));
	}
	return err ?: feed->err;
}

void feed_free(struct feed *feed)
{
	pages_free_cursors(&feed->cursors);
}
