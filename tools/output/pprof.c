// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * pprof's profile.proto. A message's fields may come in any order, so each
 * string and each location is written when it is first needed.
 */
#include "model/samples.h"
#include "output/escape.h"
#include "output/format.h"
#include "util/gzip.h"

enum {
	PROFILE_TYPE = 1, PROFILE_SAMPLE, PROFILE_MAPPING, PROFILE_LOCATION, PROFILE_FUNCTION,
	PROFILE_STRING, PROFILE_DEFAULT_TYPE = 14,
};

enum { SAMPLE_LOCATION = 1, SAMPLE_VALUE, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_NUMBER = 3, LABEL_UNIT };
enum { MAPPING_ID = 1, MAPPING_FILE = 5, MAPPING_HAS_FUNCTIONS = 7 };
enum { LOCATION_ID = 1, LOCATION_MAPPING, LOCATION_LINE = 4 };
enum { FUNCTION_ID = 1, FUNCTION_NAME, FUNCTION_FILE = 4 };

enum wire_type { WIRE_VARINT = 0, WIRE_BYTES = 2 };

#define MAX_FIELD_BYTES	11
#define KERNEL_MAPPING	1

/*
 * pprof merges only profiles that have the same sample types, so every profile has all of these,
 * except that "duration" is left out if no call has one.
 */
static const struct {
	const char *name, *unit;
} types[NR_METRICS] = {
	[METRIC_CALLS] = { "calls", "count" },
	[METRIC_SUM] = { "sum", "count" },
	[METRIC_HOLDS] = { "holds", "count" },
	[METRIC_HELD_NS] = { "held", "nanoseconds" },
	[METRIC_WINNING_NS] = { "winning", "nanoseconds" },
	[METRIC_LIVE_BYTES] = { "inuse_space", "bytes" },
	[METRIC_TIME_NS] = { "duration", "nanoseconds" },
};

struct message {
	size_t len;
	u8 bytes[MAX_FIELD_BYTES * (ARRAY_SIZE(((struct sample *)0)->frames) + NR_METRICS + 20)];
};

struct numbered {
	u64 number;
	char text[];
};

struct pprof {
	struct sampler sampler;
	FILE *out;
	struct map strings, locations;
	int nr_types;
	bool has_bytes, has_time, failed;
};

static void put_varint(struct message *message, u64 value)
{
	for (; value > 0x7f; value >>= 7)
		message->bytes[message->len++] = value | 0x80;
	message->bytes[message->len++] = value;
}

static void put_number(struct message *message, u32 field, u64 value)
{
	put_varint(message, field << 3 | WIRE_VARINT);
	put_varint(message, value);
}

/* Begins a message of under 128 bytes inside @message. Returns where it starts, for end_inner(). */
static size_t begin_inner(struct message *message, u32 field)
{
	put_varint(message, field << 3 | WIRE_BYTES);
	return ++message->len;
}

static void end_inner(struct message *message, size_t start)
{
	message->bytes[start - 1] = message->len - start;
}

/* A ValueType, a Label or a Line: a message whose fields 1 and 2 are numbers. */
static void put_pair(struct message *message, u32 field, u64 first, u64 second)
{
	size_t start = begin_inner(message, field);

	put_number(message, 1, first);
	put_number(message, 2, second);
	end_inner(message, start);
}

/* Writes @message to the profile as it is, and empties it. */
static void send_fields(struct pprof *pprof, struct message *message)
{
	fwrite(message->bytes, 1, message->len, pprof->out);
	message->len = 0;
}

static void send_bytes(struct pprof *pprof, u32 field, const void *bytes, size_t len)
{
	struct message head;

	head.len = 0;
	put_varint(&head, field << 3 | WIRE_BYTES);
	put_varint(&head, len);
	send_fields(pprof, &head);
	fwrite(bytes, 1, len, pprof->out);
}

static void send_message(struct pprof *pprof, u32 field, struct message *message)
{
	send_bytes(pprof, field, message->bytes, message->len);
	message->len = 0;
}

/* Gives each distinct text an id, starting at 1. Returns true if the text is new. */
static bool number_text(struct pprof *pprof, struct map *map, const char *text, u64 *number)
{
	struct numbered *item = map_intern(map, struct numbered, text, text, strlen(text));
	bool is_new = item && !item->number;

	if (is_new)
		item->number = map_count(map);
	pprof->failed |= !item;
	*number = item ? item->number : 1;
	return is_new;
}

static u64 string_of(struct pprof *pprof, const char *text)
{
	u64 number;

	if (number_text(pprof, &pprof->strings, text, &number)) {
		char *escaped = escape_copy(text, "");

		pprof->failed |= !escaped;
		if (escaped)
			send_bytes(pprof, PROFILE_STRING, escaped, strlen(escaped));
		free(escaped);
	}
	return number - 1;
}

/* Each location has a function of its own, under the same number. pprof merges equal ones. */
static u64 location_of(struct pprof *pprof, const struct frame *frame)
{
	const struct site *site = frame->site;
	bool has_line = site && site->file;
	struct message message;
	u64 id;

	if (!number_text(pprof, &pprof->locations, frame->text, &id))
		return id;

	message.len = 0;
	put_number(&message, FUNCTION_ID, id);
	put_number(&message, FUNCTION_NAME,
		   string_of(pprof, has_line ? site->function->text : frame->text));
	put_number(&message, FUNCTION_FILE, string_of(pprof, has_line ? site->file : ""));
	send_message(pprof, PROFILE_FUNCTION, &message);

	put_number(&message, LOCATION_ID, id);
	put_number(&message, LOCATION_MAPPING, KERNEL_MAPPING);
	put_pair(&message, LOCATION_LINE, id, has_line ? site->line : 0);
	send_message(pprof, PROFILE_LOCATION, &message);
	return id;
}

static void put_label(struct pprof *pprof, struct message *message, const char *key, const char *text)
{
	u64 name = string_of(pprof, key);

	put_pair(message, SAMPLE_LABEL, name, string_of(pprof, text));
}

static void put_bucket(struct pprof *pprof, struct message *message, s64 ns)
{
	u64 key = string_of(pprof, "bucket"), unit = string_of(pprof, "nanoseconds");
	size_t start = begin_inner(message, SAMPLE_LABEL);

	put_number(message, LABEL_KEY, key);
	put_number(message, LABEL_NUMBER, ns);
	put_number(message, LABEL_UNIT, unit);
	end_inner(message, start);
}

static int send_sample(struct sampler *sampler, const struct sample *sample)
{
	struct pprof *pprof = (struct pprof *)sampler;
	const s64 *metrics = sample->metrics[SIDE_AFTER];
	struct message message;

	message.len = 0;
	for (u32 i = sample->depth; i--;)
		put_number(&message, SAMPLE_LOCATION, location_of(pprof, &sample->frames[i]));
	for (int i = 0; i < pprof->nr_types; i++)
		put_number(&message, SAMPLE_VALUE, metrics[i]);
	if (sample->event)
		put_label(pprof, &message, "event", sample->event);
	put_label(pprof, &message, "caller", sample->caller->name);
	if (sample->cause)
		put_label(pprof, &message, "cause", sample->cause->site->name);
	if (sample->cause && sample->cause->task)
		put_label(pprof, &message, "cause_task", task_name(sample->cause->task));
	if (sample->bucket_ns >= 0)
		put_bucket(pprof, &message, sample->bucket_ns);
	send_message(pprof, PROFILE_SAMPLE, &message);

	pprof->has_bytes |= !!metrics[METRIC_LIVE_BYTES];
	pprof->has_time |= !!metrics[METRIC_HELD_NS];
	return pprof->failed ? -ENOMEM : 0;
}

static void send_header(struct pprof *pprof, enum metric shown)
{
	struct message message = {};

	put_number(&message, MAPPING_ID, KERNEL_MAPPING);
	put_number(&message, MAPPING_FILE, string_of(pprof, "[kernel]"));
	put_number(&message, MAPPING_HAS_FUNCTIONS, true);
	send_message(pprof, PROFILE_MAPPING, &message);

	for (int i = 0; i < pprof->nr_types; i++) {
		u64 name = string_of(pprof, types[i].name);

		put_pair(&message, PROFILE_TYPE, name, string_of(pprof, types[i].unit));
	}
	put_number(&message, PROFILE_DEFAULT_TYPE, string_of(pprof, types[shown].name));
	send_fields(pprof, &message);
}

static int send_profile(struct pprof *pprof, const struct report *report, const struct layout *layout)
{
	bool counts = shows_counts(report, layout);
	int err;

	string_of(pprof, "");
	err = (counts ? samples_of_calls(&pprof->sampler, report) : 0) ?:
	      (shows_holds(report, layout) ? samples_of_holds(&pprof->sampler, report) : 0);

	if (counts)
		send_header(pprof, metric_of(layout->order));
	else
		send_header(pprof, pprof->has_bytes ? METRIC_LIVE_BYTES :
				   pprof->has_time ? METRIC_HELD_NS : METRIC_HOLDS);
	return err ?: pprof->failed ? -ENOMEM : 0;
}

int pprof_write(FILE *out, const struct report *report, const struct layout *layout)
{
	struct pprof pprof = {
		.sampler = { send_sample, layout->by, layout->order, true, false },
		.nr_types = report->has_durations || layout->order == ORDER_TIME ? NR_METRICS : METRIC_TIME_NS,
	};
	char *bytes = NULL;
	size_t len;
	int err;

	pprof.out = open_memstream(&bytes, &len);
	if (!pprof.out)
		return -ENOMEM;
	err = send_profile(&pprof, report, layout);
	err = fclose(pprof.out) ? -ENOMEM : err ?: gzip_write(out, bytes, len);

	map_free(&pprof.strings);
	map_free(&pprof.locations);
	free(bytes);
	return err;
}
