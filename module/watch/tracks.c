// SPDX-License-Identifier: GPL-2.0-only
/*
 * Remembers what each track last showed in the recording, and emits only the
 * difference when a limit settles. A recording must also show the limits that do
 * not change while it runs, so enabling an event draws every track. Perfetto enables
 * its events before it turns tracing on, so a work item retries until a trace buffer
 * has accepted the events.
 */
#include <linux/jhash.h>
#include <linux/workqueue.h>

#include "../base/escape.h"
#include "../base/mutex.h"
#include "tracks.h"

#define CREATE_TRACE_POINTS
#include "../../trace/track_events.h"

#define WC_HOLDER_ENDING ":holder"
#define WC_RETRY	(HZ / 20)

enum { VALUES, HOLDERS, NR_EVENTS };

/* Too large for the stack, so it borrows the hit's buffer for a stack's text. */
struct scratch {
	struct wc_event_track event;
	char name[WC_MAX_NAME + WC_ESCAPED_SIZE(WC_OBJECT_NAME_SIZE) + sizeof(WC_HOLDER_ENDING)];
	char holder[WC_SYMBOL_SIZE];
};

static_assert(sizeof(struct scratch) + sizeof(long) <= WC_STACK_SIZE);

/* This mutex is taken under the tracing core's locks, so never take wc_mutex under it. */
static DEFINE_MUTEX(mutex);
static LIST_HEAD(watches);
static unsigned int nr_enabled;

/* Numbers the recordings: how many times each event has been enabled. Written under mutex. */
static u32 recordings[NR_EVENTS];

static void draw_all(struct work_struct *work);
static DECLARE_DEFERRABLE_WORK(draw_work, draw_all);

static struct scratch *scratch_of(const struct wc_hold_txn *txn)
{
	return (void *)PTR_ALIGN(&txn->hit->stack[0], sizeof(long));
}

/* Names the track WATCH:OBJECT. snprintf() would cost more than emitting the event does. */
static struct wc_event_track *describe(const struct wc_hold_txn *txn, bool is_holders)
{
	const struct wc_label *label = &txn->record->label;
	struct scratch *scratch = scratch_of(txn);
	size_t len = txn->watch->name_len;
	char *name = scratch->name;

	memcpy(name, txn->watch->entry.spec->name, len);
	name[len++] = ':';
	len += wc_escape(name + len, WC_ESCAPED_SIZE(WC_OBJECT_NAME_SIZE), label->name,
			 WC_OBJECT_NAME_SIZE - 1, WC_ESCAPE_FIELD);
	if (is_holders) {
		memcpy(name + len, WC_HOLDER_ENDING, sizeof(WC_HOLDER_ENDING));
		len += strlen(WC_HOLDER_ENDING);
	}
	scratch->event = (struct wc_event_track){ .name = { name, len } };
	if (label->instance[0])
		scratch->event.scope = jhash(label->instance, strlen(label->instance), 0) >> 1;
	return &scratch->event;
}

static void draw_value(const struct wc_hold_txn *txn, struct wc_track *track)
{
	u32 recording = READ_ONCE(recordings[VALUES]);
	s64 value = wc_txn_effective(txn);
	struct wc_event_track *event;

	if (track->recording[VALUES] == recording && track->value == value)
		return;
	event = describe(txn, false);
	if (wc_emit_may_send(&txn->watch->entry.stats))
		trace_limit_value(event, value);
	if (!event->recorded) {
		WRITE_ONCE(txn->watch->tracks_behind, true);
		return;
	}
	track->recording[VALUES] = recording;
	track->value = value;
}

/* The holder's function and module. The offset is left out, so Perfetto sums by function. */
static struct wc_string name_holder(const struct wc_hold_txn *txn, const struct wc_claim *claim)
{
	const char *symbol = wc_watch_symbol(claim->hold.row), *rest;
	char *holder = scratch_of(txn)->holder;
	size_t len, rest_len;

	if (!claim->hold.row && claim->owner[0])
		return (struct wc_string){
			holder,
			wc_escape(holder, WC_SYMBOL_SIZE, claim->owner, WC_OWNER_SIZE,
				  WC_ESCAPE_FIELD),
		};
	len = strcspn(symbol, "+ ");
	rest = strchr(symbol + len, ' ') ?: "";
	rest_len = strlen(rest);
	memcpy(holder, symbol, len);
	memcpy(holder + len, rest, rest_len + 1);
	return (struct wc_string){ holder, len + rest_len };
}

/* Begins a slice for @holder, or ends one if @holder is NULL. Returns true if it was recorded. */
static bool send_slice(const struct wc_hold_txn *txn, const struct wc_string *holder)
{
	struct wc_event_track *event = describe(txn, true);
	static const struct wc_string nobody = { "", 0 };

	if (wc_emit_may_send(&txn->watch->entry.stats))
		trace_limit_holder(event, holder ? 'B' : 'E', holder ?: &nobody);
	if (!event->recorded)
		WRITE_ONCE(txn->watch->tracks_behind, true);
	return event->recorded;
}

/* Makes the open slice @winner's, ending any other. With a NULL @winner, only ends it. */
static void draw_holder(const struct wc_hold_txn *txn, struct wc_track *track,
			const struct wc_claim *winner)
{
	u32 recording = READ_ONCE(recordings[HOLDERS]);
	struct wc_string name;

	if (track->recording[HOLDERS] != recording)
		track->hold_id = 0;
	track->recording[HOLDERS] = recording;
	if (winner && winner->hold.id == track->hold_id && winner->hold.since == track->hold_since)
		return;
	if (track->hold_id && !send_slice(txn, NULL))
		return;
	track->hold_id = 0;
	if (!winner)
		return;
	name = name_holder(txn, winner);
	if (!send_slice(txn, &name))
		return;
	track->hold_id = winner->hold.id;
	track->hold_since = winner->hold.since;
}

void wc_tracks_draw(struct wc_hold_txn *txn, void *unused)
{
	struct wc_limit *limit = &txn->record->limit;

	wc_lock_assert_held(&txn->shard->lock);
	if (trace_limit_value_enabled())
		draw_value(txn, &limit->track);
	/* Tied holds all win, but a track shows one slice at a time: the oldest one's. */
	if (trace_limit_holder_enabled())
		draw_holder(txn, &limit->track, limit->winner);
}

static void draw_all(struct work_struct *work)
{
	struct wc_watch *watch;
	bool again;

	mutex_lock(&mutex);
	/* enable() runs just before its tracepoint goes live, so retry until that has happened. */
	again = nr_enabled > trace_limit_value_enabled() + trace_limit_holder_enabled();
	list_for_each_entry(watch, &watches, tracks_node) {
		WRITE_ONCE(watch->tracks_behind, false);
		wc_objects_for_each(watch, wc_tracks_draw, NULL);
		if (again || READ_ONCE(watch->tracks_behind))
			queue_delayed_work(system_highpri_wq, &draw_work, WC_RETRY);
	}
	mutex_unlock(&mutex);
}

static int enable(unsigned int event)
{
	mutex_lock(&mutex);
	nr_enabled++;
	WRITE_ONCE(recordings[event], recordings[event] + 1);
	if (!list_empty(&watches))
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

void wc_tracks_start(struct wc_watch *watch)
{
	lockdep_assert_held(&wc_mutex);
	mutex_lock(&mutex);
	list_add_tail(&watch->tracks_node, &watches);
	mutex_unlock(&mutex);
}

/* An open slice would go on naming its holder after the watch has stopped following it. */
static void end_slice(struct wc_hold_txn *txn, void *unused)
{
	draw_holder(txn, &txn->record->limit.track, NULL);
}

void wc_tracks_stop(struct wc_watch *watch)
{
	bool was_last;

	lockdep_assert_held(&wc_mutex);
	if (!watch->tracks_node.next)
		return;
	mutex_lock(&mutex);
	list_del(&watch->tracks_node);
	was_last = list_empty(&watches);
	mutex_unlock(&mutex);
	if (was_last)
		cancel_delayed_work_sync(&draw_work);
	wc_objects_for_each(watch, end_slice, NULL);
}
