// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/cells.h"

/* Several times the cells of the longest text. */
#define CELLS_A_READ	2048

/* A record that lacks only its pid and its value. */
struct text {
	int size;
	char data[];
};

struct call_cursor {
	struct cursor cursor;		/* must be first, for casts from struct cursor */
	struct cell_reader *reader;
	int buffer;
	struct wc_cell task;
	const struct wc_cell *next, *end;	/* the cells that were read, and not yet used */
	struct wc_cell cells[CELLS_A_READ];
	struct text *texts[WC_CHANNEL_TEXTS];
};

int cells_read_format(struct cell_reader *reader, const char *format, struct error *error)
{
	static const char *const names[NR_CALL_FIELDS] = {
		[WC_TEXT_PROBE] = "probe", [WC_TEXT_CALLER] = "caller", [WC_TEXT_STACK] = "stack",
		[WC_TEXT_NOTES] = "notes", [CALL_VALUE] = "value", [CALL_HAS_STACK] = "has_stack",
	};
	bool is_whole = !raw_find_fields(format, names, reader->offsets, NR_CALL_FIELDS, &reader->layout);

	for (int i = 0; i < NR_CALL_FIELDS; i++)
		is_whole &= !!reader->offsets[i];
	return is_whole ? 0 : fail(error, -EPROTO, "the module's call event lacks a field; is it of another version?");
}

static int protocol_error(struct cell_reader *reader)
{
	return fail(reader->error, -EPROTO, "cannot understand the module's events; is it of another version?");
}

/* Finds the strings that follow @cell. A probe goes by its target, which the user knows. */
static int find_strings(struct cell_reader *reader, const struct wc_cell *cell, struct span *strings)
{
	const char *at = (const char *)(cell + 1), *target;
	char name[WC_MAX_NAME];

	for (int i = 0; i < WC_NR_TEXT_STRINGS; at += cell->lens[i++])
		strings[i] = (struct span){ at, cell->lens[i] };
	*(char *)mempcpy(name, strings[WC_TEXT_PROBE].at, MIN(strings[WC_TEXT_PROBE].len, sizeof(name) - 1)) = '\0';
	target = session_target(reader->session, name);
	if (!target)
		return protocol_error(reader);
	strings[WC_TEXT_PROBE] = span_of(target);
	return 0;
}

static int define_text(struct cell_reader *reader, const struct wc_cell *cell, struct text **slot)
{
	struct raw_entry entry = { .type = reader->layout.type, .flags = cell->flags | WC_FLAG_IRQS_OFF };
	struct span strings[WC_NR_TEXT_STRINGS];
	size_t at = reader->layout.fixed_size, size = at;
	int err = find_strings(reader, cell, strings);
	struct text *text;

	if (err)
		return err;
	for (int i = 0; i < WC_NR_TEXT_STRINGS; i++)
		size += strings[i].len + 1;
	size = roundup(size, sizeof(u32));
	text = realloc(*slot, sizeof(*text) + size);
	if (!text)
		return -ENOMEM;
	*slot = text;
	text->size = (int)size;

	memcpy(text->data, &entry, sizeof(entry));
	memcpy(text->data + reader->offsets[CALL_HAS_STACK], &(u32){ !!strings[WC_TEXT_STACK].len }, sizeof(u32));
	memset(text->data + size - sizeof(u32), 0, sizeof(u32));
	for (int i = 0; i < WC_NR_TEXT_STRINGS; at += strings[i++].len + 1) {
		memcpy(text->data + reader->offsets[i], &(u32){ (strings[i].len + 1) << 16 | at }, sizeof(u32));
		*(char *)mempcpy(text->data + at, strings[i].at, strings[i].len) = '\0';
	}
	return 0;
}

/* Reads more cells, and keeps those that are not used yet. Returns false if none came. */
static bool read_cells(struct call_cursor *from)
{
	struct cell_reader *reader = from->reader;
	size_t kept = from->end - from->next;
	ssize_t got;

	from->next = memmove(from->cells, from->next, kept * sizeof(*from->cells));
	got = channel_read(reader->fd, from->buffer, from->cells + kept, CELLS_A_READ - kept, reader->error);
	from->end = from->next + kept + MAX(got, 0);
	reader->err = reader->err ?: (int)MIN(got, 0);
	return got > 0;
}

/* Moves to the next cell if that is a call. */
static inline bool use_call(struct call_cursor *from)
{
	struct tep_record *record = &from->cursor.record;
	const struct wc_cell *cell = from->next;
	struct text *text;

	if (cell == from->end || cell->kind != WC_CELL_CALL || cell->id >= WC_CHANNEL_TEXTS)
		return false;
	text = from->texts[cell->id];
	if (!text)
		return false;
	from->next++;
	record->data = text->data;
	record->size = text->size;
	record->ts = cell->time;
	memcpy(text->data + from->reader->offsets[CALL_VALUE], &cell->value, sizeof(cell->value));
	memcpy(text->data + offsetof(struct raw_entry, pid), &from->task.pid, sizeof(from->task.pid));
	return true;
}

static int use_other(struct call_cursor *from, const struct wc_cell *cell)
{
	struct cell_reader *reader = from->reader;

	if (cell->kind == WC_CELL_TEXT && cell->id < WC_CHANNEL_TEXTS)
		return define_text(reader, cell, &from->texts[cell->id]);
	if (cell->kind == WC_CELL_TASK) {
		from->task = *cell;
		return 0;
	}
	if (cell->kind != WC_CELL_LOST)
		return protocol_error(reader);
	from->cursor.record.missed_events += (s64)cell->lost;
	reader->lost += (s64)cell->lost;
	return 0;
}

/* Moves to the next call, past cells of other kinds. */
static __noinline void find_call(struct call_cursor *from)
{
	struct cell_reader *reader = from->reader;

	while (!reader->err && (from->next < from->end || read_cells(from))) {
		const struct wc_cell *cell = from->next;
		size_t cells = cell->kind == WC_CELL_TEXT ? 1 + wc_text_cells(cell) : 1;

		if (use_call(from))
			return;
		if (cells <= (size_t)(from->end - cell)) {
			from->next += cells;
			reader->err = use_other(from, cell);
		} else if (!read_cells(from)) {
			reader->err = reader->err ?: protocol_error(reader);
		}
	}
	from->cursor.record.data = NULL;
}

static void next_call(struct cursor *cursor)
{
	struct call_cursor *from = (struct call_cursor *)cursor;

	/* A loss that no call has followed yet waits for the next one. */
	if (cursor->record.data)
		cursor->record.missed_events = 0;
	if (!use_call(from))
		find_call(from);
}

static void free_texts(struct cursor *cursor)
{
	for (int i = 0; i < WC_CHANNEL_TEXTS; i++)
		free(((struct call_cursor *)cursor)->texts[i]);
}

int cells_add_cursor(struct cell_reader *reader, struct array *cursors, int buffer)
{
	struct call_cursor *from = pages_add_cursor(cursors, sizeof(*from), next_call);

	if (!from)
		return -ENOMEM;
	from->cursor.record.cpu = buffer / WC_CHANNEL_BUFFERS_A_CPU;
	from->cursor.record.priv = from->task.comm;
	from->cursor.cleanup = free_texts;
	from->reader = reader;
	from->buffer = buffer;
	from->next = from->end = from->cells;
	return 0;
}
