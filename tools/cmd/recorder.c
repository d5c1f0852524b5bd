// SPDX-License-Identifier: GPL-2.0-or-later
#include <unistd.h>

#include "cmd/recorder.h"
#include "cmd/recorder_ends.h"
#include "kernel/build_id.h"
#include "output/escape.h"
#include "util/clock.h"
#include "util/row.h"

/*
 * The most pages to take from one CPU in a row. Without a limit, a busy CPU would starve the
 * others, and events caused by our own writes could keep the loop going for ever.
 */
#define PAGES_A_TURN 256

struct recorded_task {
	int pid;
	bool has_events;
	char comm[16];
};

static struct recorded_task *get_task(struct recorder *recorder, int pid)
{
	return map_intern(&recorder->tasks, struct recorded_task, pid, &pid, sizeof(pid));
}

static int note_task(void *recorder, char *line, char *end __maybe_unused)
{
	struct recorded_task *task;
	const char *p = line;
	u64 pid;

	if (!take_decimal(&p, &pid) || pid > INT32_MAX || !take(&p, " ") || !strcmp(p, "<...>"))
		return 0;
	task = get_task(recorder, (int)pid);
	if (!task)
		return -ENOMEM;
	snprintf(task->comm, sizeof(task->comm), "%s", p);
	return 0;
}

/* The text of the __data_loc field at @offset, and in *@size the room that it has. */
static char *string_at(const struct raw_record *record, int offset, u32 *size)
{
	u32 place;

	memcpy(&place, record->data + offset, sizeof(place));
	*size = place >> 16;
	return record->data + (place & 0xffff);
}

/*
 * Overwrites the probe's unique name in a call event with its target. session.c padded the
 * name to fit.
 */
static void rename_probe(const struct recorder *recorder, const struct raw_record *record)
{
	u32 size;
	char *name = string_at(record, recorder->probe_offset, &size);
	const char *target = session_target(recorder->session, name);

	if (target && strlen(target) < size)
		strncpy(name, target, size);
}

static void untag_watch(const struct recorder *recorder, const struct raw_record *record)
{
	char *tag = session_find_tag(recorder->session, string_at(record, recorder->watch_offset, &(u32){ 0 }));

	if (tag)
		*tag = '\0';
}

static int note_sender(struct recorder *recorder, int pid)
{
	struct recorded_task *task = get_task(recorder, pid);

	if (!task)
		return -ENOMEM;
	/* saved_cmdlines gets a task's name only when the task leaves the CPU, so try /proc too. */
	if (!task->has_events && !*task->comm) {
		file_read(task->comm, sizeof(task->comm), "/proc/%d/comm", task->pid);
		*strchrnul(task->comm, '\n') = '\0';
	}
	task->has_events = true;
	return 0;
}

static int note_record(void *data, const struct raw_record *record)
{
	struct recorder *recorder = data;

	recorder->page_events++;
	if (record->type == recorder->call_type)
		rename_probe(recorder, record);
	else if (record->type == recorder->hold_type)
		untag_watch(recorder, record);
	return note_sender(recorder, record->pid);
}

static int note_name_field(void *data, const struct raw_field *field)
{
	struct recorder *recorder = data;

	if (!strcmp(field->name, "probe")) {
		recorder->call_type = field->event_type;
		recorder->probe_offset = field->offset;
	} else if (!strcmp(field->name, "watch")) {
		recorder->hold_type = field->event_type;
		recorder->watch_offset = field->offset;
	} else {
		return 0;
	}
	return 1;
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
	if (raw_each_field(file->formats[0], note_name_field, recorder) != 1 ||
	    raw_each_field(file->formats[1], note_name_field, recorder) != 1)
		return fail(error, -EPROTO, "the module's events lack the probe or the watch field; is it of another version?");
	file->formats[2] = strdup(moment_format);
	return file->formats[2] ? raw_layout_init(&recorder->layout, file->header_page) : -ENOMEM;
}

/* Replaces *@text with what @print prints. */
static int print_to(char **text, struct recorder *recorder,
		    void (*print)(struct recorder *recorder, FILE *out))
{
	size_t len;
	FILE *out;

	free(*text);
	*text = NULL;
	out = open_memstream(text, &len);
	if (!out)
		return -ENOMEM;
	print(recorder, out);
	return fclose(out) ? -ENOMEM : 0;
}

static void print_build_ids(struct recorder *recorder __maybe_unused, FILE *out)
{
	build_ids_print(out);
}

int recorder_begin(struct recorder *recorder, struct session *session, int fd, size_t buffer_kb,
		   struct error *error)
{
	struct tracedat *file = &recorder->file;
	int err = instance_create(&recorder->instance, session->token, buffer_kb, error) ?:
		  read_formats(recorder, error) ?: print_to(&recorder->build_ids, recorder, print_build_ids) ?:
		  print_to(&file->notes, recorder, print_build_ids);

	if (err)
		return err;
	recorder->session = session;
	file->fd = fd;
	file->long_size = recorder->layout.long_size;
	file->nr_cpus = instance_cpus(recorder->instance);
	file->page_size = instance_page_size(recorder->instance);
	recorder->page = malloc(file->page_size);
	recorder->write_error = tracedat_begin(file);
	return recorder->page ? recorder->write_error : -ENOMEM;
}

static int enable_calls(struct recorder *recorder, struct error *error)
{
	char filter[64];

	snprintf(filter, sizeof(filter), "probe ~ \"%s*\"", recorder->session->token);
	return recorder->session->probes.count ? instance_enable(recorder->instance, "call", filter, error) : 0;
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
	return (struct moments){ .file = &recorder->file, .page = recorder->page, .time = time, .pid = getpid() };
}

/* Call events are enabled last, so that the calls made by this setup are not recorded. */
int recorder_start(struct recorder *recorder, struct error *error)
{
	s64 since = now_ns();
	struct moments start = moments_at(recorder, instance_now(recorder->instance));
	int err;

	if (!start.time)
		return fail(error, -EIO, "cannot read the time from tracefs");
	err = note_sender(recorder, start.pid) ?: enable_holds(recorder, error);
	if (err)
		return err;
	recorder->first_holds = recorder_write_start(&start, since, recorder->session, error);
	if (recorder->first_holds < 0 && !*error->text)
		recorder->write_error = (int)recorder->first_holds;
	return (int)MIN(recorder->first_holds, 0) ?: enable_calls(recorder, error);
}

/*
 * Moves one page from @cpu's buffer to the file. Returns 1, 0 if there was none, or a negative
 * errno.
 */
static int move_page(struct recorder *recorder, int cpu, struct error *error)
{
	int err = recorder->write_error ? 0 : instance_read_page(recorder->instance, cpu, recorder->page);

	if (err <= 0)
		return err ? fail(error, err, "cannot read the buffer of CPU %d: %s", cpu, strerror(-err)) : 0;
	recorder->page_events = 0;
	err = raw_each_record(&recorder->layout, recorder->page, note_record, recorder);
	if (!err && recorder->page_events)
		recorder->write_error = tracedat_add_page(&recorder->file, cpu, recorder->page,
							  recorder->page_events);
	return err ?: 1;
}

int recorder_drain(struct recorder *recorder, struct error *error)
{
	bool more = false;

	if (instance_each_task(note_task, recorder) == -ENOMEM)
		return -ENOMEM;
	for (int cpu = 0; cpu < recorder->file.nr_cpus; cpu++) {
		int moved = 1;

		for (int i = 0; i < PAGES_A_TURN && moved > 0; i++)
			moved = move_page(recorder, cpu, error);
		if (moved < 0)
			return moved;
		more |= moved;
	}
	return more;
}

struct stats_reading {
	s64 unsent;
	FILE *inexact;
	bool has_causes;
};

static int note_stats(void *data, char *line, char *end)
{
	struct stats_reading *stats = data;
	struct fields fields;
	struct span probe, name;

	if (starts_with(line, PENDING_ROW)) {
		if (stats->has_causes)
			fprintf(stats->inexact, "%s\n", line);
		return 0;
	}
	if (!fields_parse(&fields, line, end))
		return 0;
	stats->unsent += fields_number_or(&fields, "lost", 0) + fields_number_or(&fields, "unsent", 0);
	if (fields_number_or(&fields, "exact", 1))
		return 0;
	probe = fields_find(&fields, "probe");
	name = probe.at ? probe : fields_find(&fields, "watch");
	/* A report takes a recording's length from its events, and its losses from another note. */
	fprintf(stats->inexact, "%s=%.*s exact=0 gaps=%lld age_ns=0 lost=0\n", probe.at ? "probe" : "watch",
		(int)name.len, name.at, fields_number_or(&fields, "gaps", 0));
	return 0;
}

int recorder_check(struct recorder *recorder)
{
	struct stats_reading stats = { .has_causes = recorder->has_causes };
	struct error error = {};
	size_t len;
	int err;

	free(recorder->inexact);
	recorder->inexact = NULL;
	stats.inexact = open_memstream(&recorder->inexact, &len);
	if (!stats.inexact)
		return -ENOMEM;
	err = session_read(recorder->session, SESSION_STATS, note_stats, &stats, &error);
	if (err && !*recorder->broken.text)
		fail(&recorder->broken, err, "%s", error_text(&error, err));
	/* A probe that has gone takes its count of losses with it. */
	recorder->unsent = MAX(recorder->unsent, stats.unsent);
	return fclose(stats.inexact) ? -ENOMEM : 0;
}

static void print_tasks(struct recorder *recorder, FILE *out)
{
	const struct recorded_task *task;

	map_for_each(task, &recorder->tasks) {
		if (!task->has_events || !task->pid || !*skip_spaces(task->comm))
			continue;
		fprintf(out, "%d ", task->pid);
		escape_print(out, task->comm, "");
		fputc('\n', out);
	}
}

static void print_notes(struct recorder *recorder, FILE *out)
{
	char *now = NULL, *rest;

	fputs(recorder->build_ids, out);
	rest = print_to(&now, recorder, print_build_ids) ? NULL : now;
	for (const char *line; (line = strsep(&rest, "\n"));)
		if (!strstr(recorder->build_ids, line))
			fprintf(out, "%s\n", line);
	free(now);
	fprintf(out, "# losses lost=%lld gaps=%d unread=0 overrun=%lld\n", recorder->unsent,
		recorder_is_cut(recorder), recorder->lost);
	fputs(recorder->inexact, out);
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

	instance_disable(recorder->instance, "call");
	parts = recorder_read_parts(recorder->session);
	instance_stop(recorder->instance);
	end = moments_at(recorder, instance_now(recorder->instance) + NSEC_PER_USEC);
	do
		err = recorder_drain(recorder, error);
	while (err > 0);
	recorder->lost = instance_lost(recorder->instance);

	/* A recording that was cut short ends at its last event, as nothing later is known. */
	err = err ?: recorder_check(recorder);
	if (!err && !recorder_is_cut(recorder))
		recorder->write_error = recorder_write_end(&end, parts);
	free(parts);
	return err;
}

int recorder_finish(struct recorder *recorder, struct error *error)
{
	struct tracedat *file = &recorder->file;
	int err = stop(recorder, error) ?: print_to(&file->tasks, recorder, print_tasks) ?:
		  print_to(&file->notes, recorder, print_notes);

	if (err)
		return err;
	err = tracedat_finish(file);
	recorder->write_error = err ?: recorder->write_error ?: file->dropped_for;
	return err;
}

void recorder_free(struct recorder *recorder)
{
	instance_remove(recorder->instance);
	tracedat_free(&recorder->file);
	raw_layout_free(&recorder->layout);
	map_free(&recorder->tasks);
	free(recorder->build_ids);
	free(recorder->inexact);
	free(recorder->page);
}
