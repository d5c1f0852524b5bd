// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/feed.h"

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
		if (pages_enter(cursor, (char *)cpu->page, instance_page_size(feed->instance), feed->long_size))
			return;
	feed->err = feed->err ?: got;
	cursor->record.data = NULL;
}

static int add_holds(struct feed *feed, int number)
{
	struct cpu_feed *cpu = pages_add_cursor(&feed->cursors, sizeof(*cpu) + instance_page_size(feed->instance),
						next_page);

	if (!cpu)
		return -ENOMEM;
	cpu->cursor.record.cpu = number;
	cpu->feed = feed;
	return 0;
}

int feed_open(struct feed *feed)
{
	int err = 0;

	for (int cpu = 0; cpu < instance_cpus(feed->instance) && !err; cpu++) {
		err = feed->calls.session->watches.count ? add_holds(feed, cpu) : 0;
		/* Read the channel even with no probes: after a watch goes, it stays ready until it is read. */
		for (int i = 0; i < WC_CHANNEL_BUFFERS_A_CPU; i++)
			err = err ?: cells_add_cursor(&feed->calls, &feed->cursors, cpu * WC_CHANNEL_BUFFERS_A_CPU + i);
	}
	return err;
}

static int hand_over(const struct feed *feed, const struct tep_record *from, record_fn visit, void *data)
{
	struct raw_record record = {
		.cpu = from->cpu, .time = from->ts, .missed = from->missed_events,
		.comm = from->priv ?: (char *)from->data + feed->task_offset,
	};

	raw_record_set(&record, from->data, from->size);
	return visit(data, &record);
}

static int merge(const struct feed *feed, const struct array *cursors, u64 until, record_fn visit,
		 void *data)
{
	struct cursor **item, *cursor;
	u64 next;
	int err = 0;

	array_for_each(item, cursors)
		if (!(*item)->record.data)
			(*item)->refill(*item);
	while (!err && (cursor = pages_earliest(cursors, &next)) && cursor->record.ts <= until) {
		do {
			err = hand_over(feed, &cursor->record, visit, data);
			pages_advance(cursor);
		} while (!err && cursor->record.data && cursor->record.ts <= MIN(next, until));
	}
	return err;
}

int feed_read(struct feed *feed, u64 until, record_fn visit, void *data, struct error *error)
{
	size_t all = feed->cursors.count, step = feed->merges_cpus ? all : all / instance_cpus(feed->instance);
	int err = 0;

	feed->error = feed->calls.error = error;
	for (size_t i = 0; i < all && !err; i += step)
		err = merge(feed, &(struct array){ .items = (struct cursor **)feed->cursors.items + i, .count = step },
			    until, visit, data);
	return err ?: feed->err ?: feed->calls.err;
}

bool feed_has_records(const struct feed *feed)
{
	return pages_earliest(&feed->cursors, &(u64){ 0 });
}

s64 feed_lost(struct feed *feed)
{
	return instance_lost(feed->instance) + feed->calls.lost;
}

void feed_free(struct feed *feed)
{
	pages_free_cursors(&feed->cursors);
}
