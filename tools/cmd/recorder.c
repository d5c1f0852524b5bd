// SPDX-License-Identifier: GPL-2.0-or-later
#include <sys/epoll.h>
#include <unistd.h>

#include "cmd/recorder_notes.h"
#include "util/clock.h"

/* With no watch, the instance has no events, and gives only formats and the time. */
#define UNUSED_BUFFER_KB 4

static __noinline void untag_watch(const struct recorder *recorder, const struct raw_record *record)
{
	char *name = event_string(record, recorder->events[HOLD_EVENT].offsets[EV_WATCH], &(u32){ 0 });
	char *tag = session_find_tag(recorder->session, name);

	if (tag)
		*tag = '\0';
}

static int read_formats(struct recorder *recorder, struct error *error)
{
	struct tracedat *file = &recorder->file;
	const struct {
		const char *path;
		char **text;
	} parts[] = {
		{ "events/header_page", &file->header_page },
		{ "events/header_event", &file->header_event },
		{ "events/" WC_NAME "/call/format", &file->formats[0] },
		{ "events/" WC_NAME "/hold/format", &file->formats[1] },
		{ "trace_clock", &file->clock },
	};

	for (size_t i = 0; i < ARRAY_SIZE(parts); i++) {
		*parts[i].text = instance_text(recorder->instance, parts[i].path);
		if (!*parts[i].text)
			return fail(error, -EIO, "cannot read %s of tracefs: %m", parts[i].path);
	}
	if (!event_layout_init(&recorder->events[CALL_EVENT], CALL_EVENT, file->formats[0]) ||
	    !event_layout_init(&recorder->events[HOLD_EVENT], HOLD_EVENT, file->formats[1]))
		return fail(error, -EPROTO, "the module's events lack a field; is it of another version?");
	file->formats[2] = strdup(moment_format);
	file->long_size = raw_long_size(file->header_page);
	return !file->formats[2] || file->long_size < 0 ? -ENOMEM :
	       cells_read_format(&recorder->feed.calls, file->formats[0], error);
}

/* Makes one descriptor that becomes readable when the channel or the instance does. */
static int open_sources(struct recorder *recorder, struct error *error)
{
	struct epoll_event readable = { .events = EPOLLIN };
	int channel = channel_open(error);

	if (channel < 0)
		return channel;
	recorder->feed.calls.fd = channel;
	recorder->ready_fd = epoll_create1(EPOLL_CLOEXEC);
	if (recorder->ready_fd < 0 || epoll_ctl(recorder->ready_fd, EPOLL_CTL_ADD, channel, &readable) ||
	    epoll_ctl(recorder->ready_fd, EPOLL_CTL_ADD, instance_fd(recorder->instance), &readable))
		return fail(error, -errno, "cannot wait for events: %m");
	return 0;
}

int recorder_begin(struct recorder *recorder, struct session *session, int fd, struct error *error)
{
	size_t instance_kb = recorder->has_watches ? recorder->buffer_kb : UNUSED_BUFFER_KB;
	struct tracedat *file = &recorder->file;
	struct feed *feed = &recorder->feed;
	int err = instance_create(&recorder->instance, session->token, instance_kb, error) ?:
		  open_sources(recorder, error) ?: read_formats(recorder, error) ?:
		  recorder_read_build_ids(recorder);

	if (err)
		return err;
	recorder->session = session;
	file->fd = fd;
	file->nr_cpus = instance_cpus(recorder->instance);
	file->page_size = instance_page_size(recorder->instance);
	feed->instance = recorder->instance;
	feed->long_size = file->long_size;
	feed->task_offset = recorder->events[HOLD_EVENT].offsets[EV_TASK];
	feed->merges_cpus = recorder->ring_bytes || recorder->trigger.condition;
	feed->calls.session = session;
	recorder->packers = calloc(file->nr_cpus, sizeof(*recorder->packers));
	if (!recorder->packers)
		return -ENOMEM;
	for (int cpu = 0; cpu < file->nr_cpus; cpu++)
		recorder->packers[cpu] = (struct packer){ .file = file, .cpu = cpu };
	return 0;
}

static int enable_holds(struct recorder *recorder, struct error *error)
{
	const struct subject *watch;
	struct words filter = {};

	array_for_each(watch, &recorder->session->watches)
		words_add(&filter, "%swatch == \"%s\"", filter.len ? " || " : "", watch->name);
	if (filter.len == sizeof(filter.text))
		return fail(error, -E2BIG, "that is more watches than an event's filter can name");
	return filter.len ? instance_enable(recorder->instance, "hold", filter.text, error) : 0;
}

static struct moments moments_at(struct recorder *recorder, u64 time)
{
	return (struct moments){ .packer = recorder->packers, .time = time, .pid = getpid() };
}

/* @holders is what wrote them returned. A failure that has no message is the file's. */
static int note_start(struct recorder *recorder, s64 holders, const struct error *error)
{
	recorder->first_holds = MAX(holders, 0);
	if (holders < 0 && !*error->text)
		recorder->write_error = (int)holders;
	return (int)MIN(holders, 0);
}

/* Reading millions of holders takes longer than the buffers last. */
static int drain_meanwhile(void *recorder, s64 holders __maybe_unused, struct error *error)
{
	int more = recorder_drain(recorder, error);

	return MIN(more, 0);
}

static int list_holders(struct recorder *recorder, struct moments *start, s64 since, struct error *error)
{
	if (!recorder->ring_bytes) {
		/* The list has pages of its own, as events are written meanwhile. */
		struct packer packer = { .file = &recorder->file };
		s64 holders;

		start->packer = &packer;
		holders = recorder_write_start(start, since, recorder->session,
					       (struct tending){ drain_meanwhile, recorder }, error);
		start->packer = NULL;
		packer_free(&packer);
		recorder->file.opening_slots = recorder->file.slots.count;
		return note_start(recorder, holders, error);
	}
	recorder->window = (struct window){
		.session = recorder->session, .instance = recorder->instance,
		.like = &recorder->file,
	};
	return window_open(&recorder->window, recorder->ring_bytes, recorder->events[HOLD_EVENT].type,
			   start->time, since, error);
}

static int read_time(struct recorder *recorder, u64 *time, struct error *error)
{
	*time = instance_now(recorder->instance);
	return *time ? 0 : fail(error, -EIO, "cannot read the time from tracefs");
}

/* Call events are enabled last, so that the calls made by this setup are not recorded. */
int recorder_start(struct recorder *recorder, struct error *error)
{
	static const char our_name[WC_COMM_SIZE] = WC_NAME;
	struct moments start = moments_at(recorder, 0);
	int err = trigger_find_names(&recorder->trigger, recorder->session, error) ?:
		  feed_open(&recorder->feed) ?: recorder_set_notes(recorder, false);
	s64 since;

	/* Our own task sends the moments at both ends. */
	err = err ?: tasks_note(&recorder->tasks, &(struct raw_record){ .pid = start.pid, .comm = our_name });
	if (err)
		return err;
	recorder->write_error = tracedat_begin(&recorder->file);
	since = now_ns();
	return recorder->write_error ?: read_time(recorder, &start.time, error) ?: enable_holds(recorder, error) ?:
	       list_holders(recorder, &start, since, error) ?:
	       channel_start(recorder->feed.calls.fd, recorder->session, recorder->buffer_kb, error);
}

static __always_inline void pack(struct recorder *recorder, const struct raw_record *record)
{
	int is_new = moments_add_event(&recorder->packers[record->cpu], record);

	if (is_new) {
		recorder->has_new_tasks = true;
		recorder->write_error = is_new < 0 ? is_new : tasks_note(&recorder->tasks, record);
	}
}

static __noinline bool meets_trigger(struct recorder *recorder, const struct raw_record *record)
{
	enum event_kind kind = record->type == recorder->events[HOLD_EVENT].type ? HOLD_EVENT : CALL_EVENT;
	struct keyed_event event = { record, &recorder->events[kind], kind };

	if (record->type != event.layout->type || !trigger_is_met(&recorder->trigger, &event))
		return false;
	recorder->met_at = record->time;
	event_describe(&event, &recorder->met_by);
	return true;
}

/* Returns 1 if this event is the last. */
static int take_event(void *data, const struct raw_record *record)
{
	struct recorder *recorder = data;
	int err = 0;

	recorder->had_events = true;
	if (record->type == recorder->events[HOLD_EVENT].type)
		untag_watch(recorder, record);
	if (recorder->ring_bytes)
		err = window_add(&recorder->window, record, recorder->feed.error);
	else
		pack(recorder, record);
	return err ?: (recorder->trigger.condition && meets_trigger(recorder, record)) || recorder->write_error;
}

static int move_events(struct recorder *recorder, u64 until, struct error *error)
{
	int err = recorder->met_at || recorder->write_error ? 0 :
		  feed_read(&recorder->feed, until, take_event, recorder, error);

	return MIN(err, 0);
}

/* Keeps the header of the unfinished file fit to be read, in case this process is killed. */
static int update_header(struct recorder *recorder)
{
	struct tracedat *file = &recorder->file;
	int err;

	if ((!recorder->has_new_tasks && recorder->unsent_in_header == recorder->unsent) ||
	    recorder->header_is_full || !file->events)
		return 0;
	recorder->unsent_in_header = recorder->unsent;
	recorder->has_new_tasks = false;
	err = tasks_text(&recorder->tasks, &file->tasks) ?: recorder_set_notes(recorder, false);
	recorder->header_is_full = !err && tracedat_update(file);
	return err;
}

int recorder_drain(struct recorder *recorder, struct error *error)
{
	u64 until = recorder->ended_at;

	recorder->had_events = false;
	return (until ? 0 : read_time(recorder, &until, error)) ?:
	       move_events(recorder, until, error) ?: update_header(recorder) ?:
	       recorder->had_events || feed_has_records(&recorder->feed);
}

int recorder_check(struct recorder *recorder)
{
	window_tend(&recorder->window);
	return recorder_read_stats(recorder);
}

static int save_window(struct recorder *recorder, struct error *error)
{
	struct window *window = &recorder->window;
	struct moments start = moments_at(recorder, window->since);
	int err = note_start(recorder, past_write(window->past, &start, error), error);
	struct raw_record record;

	while (!err && !recorder->write_error && ring_pop(&window->ring, &record))
		pack(recorder, &record);
	return recorder->write_error ? 0 : err;
}

/*
 * Holders are read while their events are still on, since reading makes the module correct its
 * table. Calls are off by then, so that those of the reading are not recorded.
 */
static int stop(struct recorder *recorder, struct error *error)
{
	struct moments end;
	char *parts;
	int err;

	err = channel_stop(recorder->feed.calls.fd, error);
	parts = recorder_read_parts(recorder->session, (struct tending){ drain_meanwhile, recorder });
	instance_stop(recorder->instance);
	recorder->ended_at = instance_now(recorder->instance) + NSEC_PER_USEC;
	err = err ?: drain_meanwhile(recorder, 0, error);
	recorder->lost = feed_lost(&recorder->feed);

	err = err ?: recorder_read_stats(recorder) ?: recorder->ring_bytes ? save_window(recorder, error) : 0;
	for (int cpu = 0; cpu < recorder->file.nr_cpus; cpu++)
		recorder->write_error = recorder->write_error ?: packer_flush(&recorder->packers[cpu]);

	if (recorder->met_at)
		recorder->ended_at = recorder->met_at + NSEC_PER_USEC;
	end = moments_at(recorder, recorder->ended_at);
	/* A recording that was cut short ends at its last event, as nothing later is known. */
	if (!err && !recorder_is_cut(recorder))
		recorder->write_error = recorder_write_end(&end, parts, recorder->met_at);
	free(parts);
	return err;
}

int recorder_finish(struct recorder *recorder, struct error *error)
{
	struct tracedat *file = &recorder->file;
	int err = stop(recorder, error) ?: tasks_text(&recorder->tasks, &file->tasks) ?:
		  recorder_set_notes(recorder, true);

	if (err)
		return err;
	err = tracedat_finish(file);
	recorder->write_error = err ?: recorder->write_error ?: file->dropped_for;
	return err;
}

void recorder_free(struct recorder *recorder)
{
	if (recorder->ready_fd >= 0)
		close(recorder->ready_fd);
	if (recorder->feed.calls.fd >= 0)
		close(recorder->feed.calls.fd);
	instance_remove(recorder->instance);
	tracedat_free(&recorder->file);
	for (int cpu = 0; recorder->packers && cpu < recorder->file.nr_cpus; cpu++)
		packer_free(&recorder->packers[cpu]);
	free(recorder->packers);
	feed_free(&recorder->feed);
	window_free(&recorder->window);
	trigger_free(&recorder->trigger);
	map_free(&recorder->tasks);
	free(recorder->build_ids);
	free(recorder->inexact);
}
