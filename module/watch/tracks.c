// SPDX-License-Identifier: GPL-2.0-only
/*
 * Remembers what each track last showed in the recording, and emits only the
 * difference when a limit settles. A recording must also show the limits that do
 * not change while it runs, so enabling an event draws every track. Perfetto enables
 * its events before it turns tracing on, so a work item retries until a trace buffer
 * has accepted the events.
 */
#include <linux/workqueue.h>

#include "../base/escape.h"
#include "../base/mutex.h"
#include "../count/emit.h"
#include "hold_txn.h"
#include "tracks.h"

#define CREATE_TRACE_POINTS
#include "../../trace/track_events.h"

#define WC_MAX_TRACKS	256
#define WC_HOLDER_ENDING ":holder"
#define WC_RETRY	(HZ / 20)

enum { VALUES, HOLDERS, NR_EVENTS };

struct track {
	u64 object;
	u32 recording[NR_EVENTS];	/* recordings[] when the value or slice was emitted */
	s64 value;
	u64 hold_id, hold_since;	/* of the open slice; the id is 0 if there is none */
	bool idle;			/* the object has no holds, so the track may be reused */
	char object_name[WC_OBJECT_NAME_SIZE];
};

/* A watch of WC_SHAPE_LIMIT has a single shard, whose lock guards this struct. */
struct wc_tracks {
	struct list_head node;		/* under mutex */
	struct wc_watch *watch;
	unsigned int count;
	bool behind;			/* no trace buffer accepted an event, so retry */
	struct track tracks[WC_MAX_TRACKS];

	/* Scratch space. */
	struct wc_event_track event;
	char name[WC_MAX_NAME + WC_ESCAPED_SIZE(WC_OBJECT_NAME_SIZE) + sizeof(WC_HOLDER_ENDING)];
	struct wc_key key;
	char holder[WC_SYMBOL_SIZE];
};

/* This mutex is taken under the tracing core's locks, so never take wc_mutex under it. */
static DEFINE_MUTEX(mutex);
static LIST_HEAD(all_tracks);
static unsigned int nr_enabled;

/* Numbers the recordings: how many times each event has been enabled. Written under mutex. */
static u32 recordings[NR_EVENTS];

static void draw_all(struct work_struct *work);
static DECLARE_DEFERRABLE_WORK(draw_work, draw_all);

static struct track *track_of(struct wc_tracks *tracks, struct wc_hold_txn *txn)
{
	const struct wc_hold *hold = wc_txn_next(txn, *txn->bucket);
	struct track *track, *spare = NULL;
	char name[WC_OBJECT_NAME_SIZE];

	for (track = tracks->tracks; track < tracks->tracks + tracks->count; track++) {
		if (track->object == txn->object)
			break;
		if (track->idle && !track->hold_id)
			spare = track;
	}
	if (track == tracks->tracks + tracks->count) {
		if (!hold)
			return NULL;
		track = tracks->count < WC_MAX_TRACKS ? &tracks->tracks[tracks->count++] : spare;
		if (!track) {
			wc_hit_stats_add(&txn->watch->entry.stats, WC_HITS_UNSENT, 1);
			return NULL;
		}
		*track = (struct track){ .object = txn->object };
	}
	track->idle = !hold;
	/* Copy the name every time: a new device may have been allocated at the same address. */
	if (hold)
		strscpy(track->object_name, wc_watch_object_name(txn->watch, hold, name),
			sizeof(track->object_name));
	return track;
}

/* Names the track WATCH:OBJECT. snprintf() would cost more than emitting the event does. */
static struct wc_event_track *describe(struct wc_tracks *tracks, const struct track *track,
				       bool is_holders)
{
	size_t len = tracks->watch->name_len;
	char *name = tracks->name;

	memcpy(name, tracks->watch->entry.spec->name, len);
	name[len++] = ':';
	len += wc_escape(name + len, WC_ESCAPED_SIZE(WC_OBJECT_NAME_SIZE), track->object_name,
			 WC_OBJECT_NAME_SIZE - 1, WC_ESCAPE_FIELD);
	if (is_holders) {
		memcpy(name + len, WC_HOLDER_ENDING, sizeof(WC_HOLDER_ENDING));
		len += strlen(WC_HOLDER_ENDING);
	}
	tracks->event.name = (struct wc_string){ name, len };
	tracks->event.scope = track - tracks->tracks;
	tracks->event.recorded = false;
	return &tracks->event;
}

static void draw_value(struct wc_tracks *tracks, struct track *track, s64 value)
{
	u32 recording = READ_ONCE(recordings[VALUES]);
	struct wc_event_track *event;

	if (track->recording[VALUES] == recording && track->value == value)
		return;
	event = describe(tracks, track, false);
	if (wc_emit_may_send(&tracks->watch->entry.stats))
		trace_limit_value(event, value);
	if (!event->recorded) {
		tracks->behind = true;
		return;
	}
	track->recording[VALUES] = recording;
	track->value = value;
}

/* The holder's function and module. The offset is left out, so Perfetto sums by function. */
static struct wc_string name_holder(struct wc_tracks *tracks, const struct wc_hold *hold)
{
	struct wc_tally *tally = tracks->watch->entry.tally;
	const char *symbol, *rest;
	size_t len, rest_len;

	wc_row_key(hold->row ?: &tally->overflow, tally, &tracks->key);
	symbol = wc_symbols[tracks->key.caller]->text;
	len = strcspn(symbol, "+ ");
	rest = strchr(symbol + len, ' ') ?: "";
	rest_len = strlen(rest);
	memcpy(tracks->holder, symbol, len);
	memcpy(tracks->holder + len, rest, rest_len + 1);
	len += rest_len;
	return (struct wc_string){ tracks->holder, len };
}

/* Begins a slice for @holder, or ends one if @holder is NULL. Returns true if it was recorded. */
static bool send_slice(struct wc_tracks *tracks, const struct track *track,
		       const struct wc_string *holder)
{
	struct wc_event_track *event = describe(tracks, track, true);
	static const struct wc_string nobody = { "", 0 };

	if (wc_emit_may_send(&tracks->watch->entry.stats))
		trace_limit_holder(event, holder ? 'B' : 'E', holder ?: &nobody);
	return event->recorded;
}

/* Makes the open slice @winner's, ending any other. With a NULL @winner, only ends it. */
static void draw_holder(struct wc_tracks *tracks, struct track *track, const struct wc_hold *winner)
{
	u32 recording = READ_ONCE(recordings[HOLDERS]);
	struct wc_string name;

	if (track->recording[HOLDERS] != recording)
		track->hold_id = 0;
	track->recording[HOLDERS] = recording;
	if (winner && winner->id == track->hold_id && winner->since == track->hold_since)
		return;
	if (track->hold_id && !send_slice(tracks, track, NULL))
		goto behind;
	track->hold_id = 0;
	if (!winner)
		return;
	name = name_holder(tracks, winner);
	if (!send_slice(tracks, track, &name))
		goto behind;
	track->hold_id = winner->id;
	track->hold_since = winner->since;
	return;
behind:
	tracks->behind = true;
}

/* Tied holds all win, but a track shows one slice at a time: pick the earliest winner. */
static const struct wc_hold *first_winner(const struct wc_hold_txn *txn)
{
	struct wc_hold *hold, *first = NULL;

	wc_txn_for_each(hold, txn)
		if (hold->won_at && (!first || hold->won_at <= first->won_at))
			first = hold;
	return first;
}

void wc_tracks_draw(struct wc_hold_txn *txn, s64 value)
{
	struct wc_tracks *tracks = txn->watch->tracks;
	struct track *track = track_of(tracks, txn);

	if (track && trace_limit_value_enabled())
		draw_value(tracks, track, value);
	if (track && trace_limit_holder_enabled())
		draw_holder(tracks, track, first_winner(txn));
}

static void draw_bucket(struct wc_watch *watch, unsigned int bucket)
{
	struct wc_hold_table *table = &watch->table;
	struct wc_hold_txn txn = { .watch = watch, .bucket = &table->buckets[bucket] };
	struct wc_guard *guard = wc_lock_enter(&table->shards->lock);
	const struct wc_hold *hold;

	for (hold = *txn.bucket; hold; hold = hold->next) {
		if (hold->object == txn.object || !watch->type->is_alive(hold))
			continue;
		txn.object = hold->object;
		wc_tracks_draw(&txn, wc_txn_strictest(&txn));
	}
	wc_lock_exit(&table->shards->lock, guard);
}

static void draw_all(struct work_struct *work)
{
	struct wc_tracks *tracks;
	unsigned int bucket;
	bool again;

	mutex_lock(&mutex);
	/* enable() runs just before its tracepoint goes live, so retry until that has happened. */
	again = nr_enabled > trace_limit_value_enabled() + trace_limit_holder_enabled();
	list_for_each_entry(tracks, &all_tracks, node) {
		const struct wc_hold_table *table = &tracks->watch->table;

		WRITE_ONCE(tracks->behind, false);
		for (bucket = 0; bucket < wc_hold_table_buckets(table); bucket++)
			if (READ_ONCE(table->buckets[bucket]))
				draw_bucket(tracks->watch, bucket);
		if (again || READ_ONCE(tracks->behind))
			queue_delayed_work(system_highpri_wq, &draw_work, WC_RETRY);
	}
	mutex_unlock(&mutex);
}

static int enable(unsigned int event)
{
	mutex_lock(&mutex);
	nr_enabled++;
	WRITE_ONCE(recordings[event], recordings[event] + 1);
	if (!list_empty(&all_tracks))
		queue_delayed_work(system_highpri_wq, &draw_work, 1);
	mutex_unlock(&mutex);
	return 0;
}

int wc_tracks_enable_values(void)
{
	return enable(VALUES);
}

int wc_tracks_enable_holders(void)
{
	return enable(HOLDERS);
}

void wc_tracks_disable(void)
{
	mutex_lock(&mutex);
	nr_enabled--;
	mutex_unlock(&mutex);
}

int wc_tracks_init(struct wc_watch *watch)
{
	struct wc_tracks *tracks = wc_table_alloc(1, sizeof(*tracks));

	lockdep_assert_held(&wc_mutex);
	if (!tracks)
		return -ENOMEM;
	tracks->watch = watch;
	watch->tracks = tracks;
	mutex_lock(&mutex);
	list_add_tail(&tracks->node, &all_tracks);
	mutex_unlock(&mutex);
	return 0;
}

/* An open slice would go on naming its holder after the watch has stopped following it. */
static void end_slices(struct wc_tracks *tracks)
{
	struct wc_hit *hit = wc_hit_enter();
	unsigned int i;

	for (i = 0; i < tracks->count; i++)
		draw_holder(tracks, &tracks->tracks[i], NULL);
	wc_hit_exit(hit);
}

void wc_tracks_cleanup(struct wc_watch *watch)
{
	struct wc_tracks *tracks = watch->tracks;
	bool was_last;

	lockdep_assert_held(&wc_mutex);
	if (!tracks)
		return;
	mutex_lock(&mutex);
	list_del(&tracks->node);
	was_last = list_empty(&all_tracks);
	mutex_unlock(&mutex);
	if (was_last)
		cancel_delayed_work_sync(&draw_work);
	end_slices(tracks);
	vfree(tracks);
}
