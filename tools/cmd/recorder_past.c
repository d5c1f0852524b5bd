// SPDX-License-Identifier: GPL-2.0-or-later
#include <sys/mman.h>
#include <unistd.h>

#include "cmd/recorder_past.h"
#include "input/input.h"
#include "output/format.h"
#include "util/clock.h"

/* Events are folded once they take this much more than the list does. */
#define SLACK_BYTES (256 << 10)

/* Each takes most of a kilobyte while the list is folded. */
#define MAX_HOLDERS (1 << 21)

static struct moments moments_at(struct past *past, u64 time)
{
	return (struct moments){ .packer = &past->packer, .time = time };
}

/* Empties the file. Events come in order of time, so they can all go to one CPU. */
static int restart(struct past *past, u64 time)
{
	struct tracedat *file = &past->file;

	file->slots.count = 0;
	file->header_slots = 0;
	packer_restart(&past->packer);
	past->since = time;
	return ftruncate(file->fd, 0) ? -errno : tracedat_begin(file);
}

static int check_count(void *data __maybe_unused, s64 holders, struct error *error)
{
	if (holders <= MAX_HOLDERS)
		return (int)MIN(holders, 0);
	return fail(error, -E2BIG, "--ring keeps the holders in memory, and takes at most %d; record without it, or with a filter",
		    MAX_HOLDERS);
}

static int end_list(struct past *past, s64 holders, struct error *error)
{
	past->fold_at = 2 * tracedat_size(&past->file) + SLACK_BYTES;
	return check_count(NULL, holders, error);
}

int past_new(struct past **result, const struct tracedat *like, u64 time, s64 since,
	     struct session *session, struct error *error)
{
	struct past *past = calloc(1, sizeof(*past));
	struct tending tending = { check_count, NULL };
	struct moments start;
	int err;

	*result = past;
	if (!past)
		return -ENOMEM;
	past->file = *like;
	past->file.slots = (struct array){};
	past->file.tasks = NULL;
	past->file.notes = "";
	past->file.nr_cpus = 1;
	past->file.fd = memfd_create(WC_NAME, MFD_CLOEXEC);
	if (past->file.fd < 0)
		return fail(error, -errno, "cannot make a file in memory for the holders: %m");
	past->packer.file = &past->file;

	start = moments_at(past, time);
	err = restart(past, time) ?:
	      end_list(past, recorder_write_start(&start, since, session, tending, error), error);
	past->read_until = time + (now_ns() - since);
	return err;
}

static int replay(struct past *past, struct report *report, u64 time, struct error *error)
{
	struct moments end = moments_at(past, time);
	struct input_result result;

	return recorder_write_end(&end, NULL, false) ?: tracedat_finish(&past->file) ?:
	       input_read_fd(report, past->file.fd, "the ring", &(struct input_options){}, &result, error);
}

/* A listed hold may be younger than the list's time, so ages are taken at *@late_ns after @time. */
static int take_snapshot(struct past *past, u64 time, char **text, s64 *late_ns, struct error *error)
{
	struct report report = { .keep = KEY_SITE | KEY_STACK | KEY_PID | KEEP_SINGLES };
	size_t len;
	FILE *out = open_memstream(text, &len);
	int err;

	if (!out)
		return -ENOMEM;
	err = lseek(past->file.fd, 0, SEEK_SET) ? -errno : replay(past, &report, time, error);
	*late_ns = elapsed((s64)time, (s64)past->read_until);
	if (report.holds.sources)
		report.holds.sources->now = (s64)time + *late_ns;
	err = err ?: snapshot_write(out, &report, &(struct layout){});
	report_free(&report);
	return fclose(out) ? -ENOMEM : err;
}

s64 past_write(struct past *past, struct moments *start, struct error *error)
{
	char *text = NULL;
	s64 late_ns = 0;
	s64 holders = take_snapshot(past, start->time, &text, &late_ns, error) ?:
		      restart(past, start->time) ?: recorder_copy_start(start, late_ns, text);

	free(text);
	return holders;
}

/* Makes the list that of @time, and drops the events. */
static int fold(struct past *past, u64 time, struct error *error)
{
	struct moments start = moments_at(past, time);

	return end_list(past, past_write(past, &start, error), error);
}

int past_add(struct past *past, const struct raw_record *record, struct error *error)
{
	struct raw_record whole = *record;
	int err;

	/* The recording counts its losses itself. */
	whole.missed = 0;
	err = moments_add_event(&past->packer, &whole);
	return err < 0 ? err : tracedat_size(&past->file) < past->fold_at ? 0 : fold(past, record->time, error);
}

void past_free(struct past *past)
{
	if (!past)
		return;
	if (past->file.fd >= 0)
		close(past->file.fd);
	packer_free(&past->packer);
	free(past->file.slots.items);
	free(past);
}
