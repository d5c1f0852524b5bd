// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/recorder_window.h"
#include "util/clock.h"

/* A watch may have a million holders. Listing them rests for this many times as long as it took. */
#define REST_FACTOR 10

int window_open(struct window *window, size_t bytes, int hold_type, u64 time, s64 since,
		struct error *error)
{
	window->hold_type = hold_type;
	window->since = time;
	if (ring_init(&window->ring, bytes, window->like->page_size))
		return fail(error, -ENOMEM, "there is not memory enough for that --ring");
	return past_new(&window->past, window->like, time, since, window->session, error);
}

static int age_oldest(struct window *window, struct error *error)
{
	struct raw_record record;

	if (!ring_pop(&window->ring, &record))
		return fail(error, -E2BIG, "an event is larger than the --ring");
	window->since = MAX(window->since, record.time);
	window->aged++;
	if (window->fresh && window->fresh->since <= record.time) {
		past_free(window->past);
		window->past = window->fresh;
		window->fresh = NULL;
	}
	return record.type == window->hold_type ? past_add(window->past, &record, error) : 0;
}

int window_add(struct window *window, const struct raw_record *record, struct error *error)
{
	window->is_doubtful |= record->missed && window->session->watches.count;
	while (!ring_has_room(&window->ring, record)) {
		int err = age_oldest(window, error);

		if (err)
			return err;
	}
	ring_push(&window->ring, record);
	return 0;
}

/* If the list cannot be read, a watch has gone, which recorder_check() reports. */
void window_tend(struct window *window)
{
	s64 since = now_ns();
	u64 time;

	if (!window->is_doubtful || window->fresh || since < window->tend_at)
		return;
	time = instance_now(window->instance);
	if (!time || past_new(&window->fresh, window->like, time, since, window->session, &(struct error){})) {
		past_free(window->fresh);
		window->fresh = NULL;
	}
	window->is_doubtful = !window->fresh;
	window->tend_at = now_ns() + REST_FACTOR * (now_ns() - since);
}

void window_free(struct window *window)
{
	ring_free(&window->ring);
	past_free(window->past);
	past_free(window->fresh);
}
