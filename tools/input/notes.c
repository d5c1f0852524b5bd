// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/notes.h"
#include "input/values.h"

/* The cache is emptied when it is full, so that memory does not grow with the trace. */
#define MAX_KNOWN_NOTES 4096

struct known_notes {
	struct notes notes;
	char text[];
};

static int read_interrupt(struct reader *reader, struct span context, struct span handler,
			  struct task **interrupt)
{
	struct site *site;
	int err;

	if (!context.len)
		return -EBADMSG;
	err = reader_site(reader, handler.len ? handler : span_of(WC_UNKNOWN), &site);
	if (err)
		return err;
	*interrupt = names_interrupt(&reader->report->names, context, site->function);
	return *interrupt ? 0 : -ENOMEM;
}

static int read_cause_task(struct reader *reader, struct fields *fields, struct cause *cause)
{
	struct span context = fields_find(fields, "cause_context");
	struct span comm = fields_find(fields, "cause_task");
	int pid = fields_int_or(fields, "cause_pid", NO_PID);

	if (context.at)
		return read_interrupt(reader, context, fields_find(fields, "cause_handler"), &cause->task);
	if (!comm.at)
		return 0;
	cause->pid = pid;
	cause->task = names_task(&reader->report->names, comm);
	return cause->task ? 0 : -ENOMEM;
}

/* Reads the keys that a cause has only if its hand-off was seen. */
static int read_handoff(struct reader *reader, struct fields *fields, struct span kind,
			struct cause *cause)
{
	struct site *frames[SLOT_FRAMES];
	struct origin origin = { .caller = cause->site, .frames = frames };
	struct span stack = fields_find(fields, "cause_stack");
	s64 hops = fields_number_or(fields, "cause_hops", 0);
	struct report *report = reader->report;
	int err = read_cause_task(reader, fields, cause);

	cause->cut = !!fields_number_or(fields, "cause_cut", 0);
	if (err || fields->invalid || hops < 0 || hops > UINT16_MAX)
		return err ?: -EBADMSG;
	cause->hops = hops;
	cause->kind = names_text(&report->names, kind);
	if (!cause->kind)
		return -ENOMEM;
	if (stack.len && (report->keep & KEY_STACK))
		err = reader_stack(reader, stack, &origin, SLOT_FRAMES);
	return err ?: report_place_cause(report, &origin, cause);
}

static int read_cause(struct reader *reader, struct fields *fields, struct span symbol,
		      struct cause **result)
{
	struct span kind = fields_find(fields, "cause_kind");
	struct report *report = reader->report;
	struct cause cause = { .pid = NO_PID };
	int err;

	if (!symbol.len || (!kind.len && !span_is(symbol, WC_UNKNOWN)))
		return -EBADMSG;
	err = reader_site(reader, symbol, &cause.site) ?:
	      (kind.len ? read_handoff(reader, fields, kind, &cause) : 0);
	if (err)
		return err;
	report->has_causes[report->side] = true;
	*result = cause_intern(&report->causes, &cause);
	return *result ? 0 : -ENOMEM;
}

int notes_from_fields(struct reader *reader, struct fields *fields, struct notes *notes)
{
	struct span context = fields_find(fields, "context"), cause = fields_find(fields, "cause");
	int err = 0;

	*notes = (struct notes){};
	if (context.at)
		err = read_interrupt(reader, context, fields_find(fields, "handler"), &notes->interrupt);
	return err ?: cause.at ? read_cause(reader, fields, cause, &notes->cause) : 0;
}

static int parse_text(struct reader *reader, struct span text, struct notes *notes)
{
	char *copy = strndup(text.at, text.len);
	struct fields fields;
	int err;

	if (!copy)
		return -ENOMEM;
	err = fields_parse(&fields, (char *)skip_spaces(copy), copy + strlen(copy)) ?
	      notes_from_fields(reader, &fields, notes) : -EBADMSG;
	free(copy);
	return err;
}

int notes_read(struct reader *reader, struct span text, struct slot *slot)
{
	struct known_notes *known;
	struct notes notes;
	int err;

	if (!text.len)
		return 0;
	known = map_find(&reader->notes, text.at, text.len);
	if (!known) {
		err = parse_text(reader, text, &notes);
		if (err)
			return err;
		if (map_count(&reader->notes) == MAX_KNOWN_NOTES)
			map_free(&reader->notes);
		known = map_intern(&reader->notes, struct known_notes, text, text.at, text.len);
		if (!known)
			return -ENOMEM;
		known->notes = notes;
	}
	slot->interrupt = known->notes.interrupt;
	slot->record.cause = known->notes.cause;
	return 0;
}

/* Where the keys of an interrupt or a cause begin in @text, or else its end. */
static const char *find_notes(struct span text)
{
	for (struct span rest = text, word; (word = span_split(&rest, ' ')).at;)
		if (span_starts(word, "context=") || span_starts(word, "cause="))
			return word.at;
	return span_end(text);
}

/* Values differ from one event to the next, so they are kept out of the cache of notes. */
int notes_read_values(struct reader *reader, struct span text, struct slot *slot)
{
	const char *start = text.len ? find_notes(text) : text.at;
	int err = 0;

	if (start - text.at > 1 || reader->has_legend)
		err = values_read_event(reader, span_between(text.at, start), slot);
	return err ?: notes_read(reader, span_between(start, span_end(text)), slot);
}

#define INTERRUPT_ROW(id, name) { IN_##id, name },

struct task *notes_flagged_interrupt(struct reader *reader, enum irq_context irq)
{
	static const struct {
		enum irq_context irq;
		const char *name;
	} contexts[] = { WC_INTERRUPTS(INTERRUPT_ROW) };

	for (size_t i = 0; !reader->flagged[irq] && i < ARRAY_SIZE(contexts); i++)
		if (contexts[i].irq == irq)
			read_interrupt(reader, span_of(contexts[i].name), (struct span){}, &reader->flagged[irq]);
	return reader->flagged[irq];
}
