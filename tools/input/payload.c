// SPDX-License-Identifier: GPL-2.0-or-later
#include <fnmatch.h>
#include <stdio.h>

#include "input/hold_events.h"
#include "input/notes.h"
#include "input/payload.h"
#include "input/values.h"

static const struct {
	const char *glob;
	enum kind_type type;
} kind_types[] = {
	{ "freq_qos_user_setting", KIND_FREQ },
	{ "call", KIND_CALL },
	{ "hold", KIND_HOLD },
	{ WC_MOMENT_EVENT, KIND_MOMENT },
	{ "limit_value", KIND_TRACK },
	{ "limit_holder", KIND_TRACK },
	{ "function", KIND_FUNCTION },
	{ "kernel_stack", KIND_STACK },
	{ "user_stack", KIND_USER_STACK },
	{ "tracing_mark_write", KIND_FREE_TEXT },
	{ "print", KIND_FREE_TEXT },
	{ "sched_*", KIND_FREE_TEXT },
	{ "task_*", KIND_FREE_TEXT },
	{ "signal_*", KIND_FREE_TEXT },
};

/*
 * The report splits the module's call and frequency events by probe or by limit. Each distinct
 * text before " value=" is a variant, with a struct event of its own.
 */
struct variant {
	struct event *event;
	char text[];
};

static const struct span none;

struct kind *payload_kind(struct reader *reader, struct span name)
{
	struct kind *kind = map_intern(&reader->kinds, struct kind, name, name.at, name.len);

	if (!kind || kind->event)
		return kind;

	for (size_t i = 0; i < ARRAY_SIZE(kind_types) && !kind->type; i++)
		if (!fnmatch(kind_types[i].glob, kind->name, 0))
			kind->type = kind_types[i].type;
	kind->event = report_event(reader->report, name, none, none, none);
	return kind->event ? kind : NULL;
}

struct span payload_symbol(const char *p, const char *end)
{
	const char *stop = memchr(p, ' ', end - p) ?: end;

	if (!is_name_char(*p) && *p != WC_UNKNOWN[0])
		return (struct span){ p, 0 };

	if (stop[0] == ' ' && stop[1] == '[' && is_name_char(stop[-1])) {
		const char *bracket = memchr(stop, ']', end - stop);

		if (bracket)
			stop = bracket + 1;
	}
	if (stop[0] == ' ' && stop[1] == '(')
		take(&stop, WC_TAIL_SUFFIX);
	while (stop[-1] == ',' || stop[-1] == '"' || stop[-1] == ';' ||
	       (stop[-1] == ')' && stop[-2] != 'l'))
		stop--;
	return span_between(p, stop);
}

/* As payload_symbol(), for a symbol that "<-" or "," may join to the next with no space. */
static struct span chained_symbol(const char *p, const char *end)
{
	struct span symbol = payload_symbol(p, end);
	size_t len = strcspn(p, "<,(");

	if (len < symbol.len && !starts_with(p + len - 1, WC_TAIL_SUFFIX))
		symbol.len = len;
	else if (symbol.len && span_end(symbol)[-1] == ')' && !span_has(symbol, WC_TAIL_SUFFIX))
		symbol.len--;
	return symbol;
}

/* An offset or a kernel address shows that the word is a code location, and not free text. */
static bool is_surely_code(struct span symbol)
{
	return span_has(symbol, "+0x") || starts_with(symbol.at, "0xff") ||
	       starts_with(symbol.at, "ffff");
}

/* A plain number, as in "caller=1", is a flag or a pid and not a code location. */
static bool is_plain_number(struct span symbol)
{
	return is_digit(*symbol.at) && symbol.len < 8;
}

static bool starts_word(const char *text, const char *p)
{
	return p == text || p[-1] == ' ' || p[-1] == ',' || p[-1] == '(';
}

static int push_frame(struct reader *reader, struct origin *origin, struct span symbol)
{
	int err = 0;

	if (origin->depth < SLOT_FRAMES) {
		err = reader_site(reader, symbol, &origin->frames[origin->depth]);
		origin->depth += !err;
	}
	return err;
}

/* Moves past " <- ", " caller2=" or " parent=", and the " <address>" of sym-addr before it. */
static bool take_link(const char **cursor)
{
	const char *p = *cursor;
	u64 n;

	p += strspn(p, " ,\"");
	if (p[0] == '<' && p[1] != '-')
		p = skip_spaces(strchrnul(p, ' '));

	if (take(&p, "<-"))
		p += strspn(p, "- ");
	else if (take(&p, "parent=") || (take(&p, "caller") && take_decimal(&p, &n) && take(&p, "=")))
		take(&p, "\"");
	else
		return false;
	*cursor = p;
	return true;
}

/* Reads the symbols that follow each other from @p on. The first is at @level. */
static int read_chain(struct reader *reader, struct origin *origin, const char *p, const char *end,
		      u32 level)
{
	int err = 0;

	origin->first_level = level;
	do {
		struct span symbol = chained_symbol(p, end);

		/* __builtin_return_address() gives 0 past the end of the stack. */
		if (!symbol.len || is_plain_number(symbol))
			break;
		err = push_frame(reader, origin, symbol);
		p = span_end(symbol);
	} while (!err && take_link(&p));

	if (origin->depth + level > 1)
		origin->caller = origin->frames[1 - level];
	if (origin->depth < 2) {
		origin->depth = 0;
		origin->first_level = 0;
	}
	return origin->caller && err == -ENODATA ? 0 : err;
}

/* Returns where the value of the first field that holds a caller begins, or NULL. */
static const char *find_caller_field(const char *text, const char *end, bool strict, u32 *level)
{
	const char *p = text;

	for (p = starts_with(p, "call") ? p : strstr(p, "call"); p; p = strstr(p, "call")) {
		bool word = starts_word(text, p), doubtful = strict;

		p += strlen("call");
		*level = !starts_with(p, "er0=");
		if (take(&p, "er ") || take(&p, "er: "))
			doubtful = true;
		else if (!take(&p, "_site=") && !take(&p, "er=") && !take(&p, "site=") &&
			 !take(&p, "er0=") && !take(&p, "er1="))
			continue;
		take(&p, "\"");
		if (word && (!doubtful || is_surely_code(payload_symbol(p, end))))
			return p;
	}

	*level = 1;
	p = strstr(text, "location=");
	if (!p || !starts_word(text, p))
		return NULL;
	p += strlen("location=");
	/* Before Linux 5.18, location= was printed as a hashed pointer. */
	return is_surely_code(payload_symbol(p, end)) ||
	       strspn(p, "0123456789abcdef") == 16 ? p : NULL;
}

/* Returns where the symbol before the first "<-" begins, or NULL. */
static const char *find_chain(const char *text, const char *end, bool strict)
{
	const char *p = strstr(text, "<-");

	if (!p)
		return NULL;
	while (p > text && p[-1] == ' ')
		p--;
	if (p > text && p[-1] == ']')
		p = memrchr(text, ' ', p - text) ?: text;
	while (p > text && (is_name_char(p[-1]) || p[-1] == '+' || p[-1] == '/'))
		p--;
	return is_digit(*p) || strict ? (is_surely_code(payload_symbol(p, end)) ? p : NULL) : p;
}

static int read_caller_field(struct reader *reader, struct slot *slot, const char *p,
			     const char *end, u32 level)
{
	struct origin *origin = &slot->record.origin;
	struct span symbol = payload_symbol(p, end);
	const char *rest = span_end(symbol);
	int err;

	if (!symbol.len || is_plain_number(symbol))
		return rest == reader->cut_at ? -ENODATA : 0;

	/* A symbol that is in the table already need not be validated again. */
	origin->caller = level ? reader_known_site(reader, symbol) : NULL;
	if (origin->caller && !reader->needs_frames)
		return 0;

	origin->caller = NULL;
	slot->has_stack = take(&rest, " stack=");
	err = read_chain(reader, origin, p, end, level);
	if (err || !slot->has_stack || !reader->needs_frames)
		return err;
	return reader_stack(reader, span_between(rest, end), origin, SLOT_FRAMES);
}

/* A probe's event begins with "(function+0x4/0x60)", or "(caller+0x1b/0x20 <- function)". */
static int read_probe_point(struct reader *reader, struct slot *slot, const char **text,
			    const char *end)
{
	struct span symbol = chained_symbol(*text + 1, end);
	const char *p = span_end(symbol), *close = strchr(p, ')');
	int err = 0;

	/* For kmem events, trace-cmd prints the call site in these brackets: that is no probe. */
	if (!close || !is_surely_code(symbol) || starts_with(close, ") call_site="))
		return 0;
	*text = skip_spaces(close + 1);
	slot_doubt_nmi(slot);

	if (take_link(&p)) {
		struct span second = chained_symbol(p, end);
		/* trace-cmd prints bare hex, and the function first. */
		bool reversed = !span_has(symbol, "0x");

		err = reader_site(reader, reversed ? second : symbol, &slot->record.origin.caller);
		symbol = reversed ? symbol : second;
	}
	if (!err && symbol.len)
		err = reader_site(reader, symbol, &slot->point);
	if (slot->point && (slot->point->flags & SITE_ADDRESS))
		slot->point = NULL;
	return err;
}

static int read_callers(struct reader *reader, struct slot *slot, const char *text,
			const char *end, bool strict)
{
	const char *p;
	u32 level;

	if (*text == '(') {
		int err = read_probe_point(reader, slot, &text, end);

		if (err || slot->record.origin.caller)
			return err;
	}

	p = find_caller_field(text, end, strict, &level);
	if (p)
		return read_caller_field(reader, slot, p, end, level);
	p = find_chain(text, end, strict);
	return p ? read_chain(reader, &slot->record.origin, p, end, 0) : 0;
}

static __always_inline int read_value(struct reader *reader, const char *name, struct tally *tally,
				      const char *text)
{
	size_t len = strlen(name);

	for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
		const char *p = at + len;
		s64 value;

		if (!starts_word(text, at) || (*p != '=' && *p != ' ' && *p != ':'))
			continue;
		p = skip_spaces(p + 1);
		/* Hex with no prefix, as in a pointer, is not to be taken for decimal. */
		if ((p[0] == '0' && is_digit(p[1])) || !take_integer(&p, &value) || is_name_char(*p))
			continue;
		if (p == reader->cut_at)
			return -ENODATA;
		tally_set_value(tally, value);
		break;
	}
	return 0;
}

static __noinline int read_values(struct reader *reader, struct slot *slot, const char *text)
{
	const char *const *names = reader->options->value_fields;
	struct tally tallies[WC_MAX_VALUES];
	int err = 0;

	for (int i = 0; i < WC_MAX_VALUES && names[i] && !err; i++) {
		tallies[i] = (struct tally){ .count = 1 };
		err = read_value(reader, names[i], &tallies[i], text);
	}
	return err ?: values_of_fields(reader, tallies, slot);
}

struct event *payload_freq_event(struct reader *reader, s64 cid, s64 type)
{
	char object[64];

	if (type == WC_FREQ_MIN || type == WC_FREQ_MAX)
		snprintf(object, sizeof(object), "cid%lld/%s", cid, type == WC_FREQ_MIN ? "min" : "max");
	else
		snprintf(object, sizeof(object), "cid%lld/type%lld", cid, type);
	return report_event(reader->report, span_of("freq_qos_user_setting"), none, span_of(object),
			    span_of(UNIT_KHZ));
}

static int name_variant(struct reader *reader, struct variant *variant, enum kind_type type)
{
	const char *p = variant->text;
	s64 cid, limit;

	if (type == KIND_CALL && take(&p, "probe="))
		variant->event = report_event(reader->report, span_of(p), none, none, none);
	else if (take(&p, "cid=") && take_integer(&p, &cid) && take(&p, " type=") &&
		 take_integer(&p, &limit))
		variant->event = payload_freq_event(reader, cid, limit);
	else
		return 0;
	return variant->event ? 0 : -ENOMEM;
}

/* Whether an event's text has a key that belongs between its value and its caller. */
static inline bool has_notes(struct span text)
{
	/* "text=" is also how "context=" ends. */
	return span_starts(text, "context=") || span_starts(text, "cause=") || span_has(text, "values=") ||
	       span_has(text, "duration_ns=") || span_has(text, "text=") || span_has(text, "cause=");
}

/* Reads the keys between an event's value and its caller, and moves @text past them. */
static __noinline int read_notes(struct reader *reader, struct slot *slot, enum kind_type type,
				 char **text)
{
	struct span notes = { *text, 0 };

	if (!starts_with(notes.at, "call")) {
		char *stop = strstr(*text, " caller=");

		if (!stop)
			return has_notes(span_of(notes.at)) ? -EBADMSG : 0;
		if (has_notes(span_between(notes.at, stop))) {
			notes.len = stop - notes.at;
			*text = stop + 1;
		}
	}
	return type == KIND_CALL ? notes_read_call(reader, notes, slot) : notes_read(reader, notes, slot);
}

/* Leaves @text alone if the event has one of the module's names but not its fields. */
static int read_own_event(struct reader *reader, struct slot *slot, enum kind_type type, char **text)
{
	struct record *record = &slot->record;
	const char *p = strstr(*text, " value=");
	struct variant *variant;
	s64 value;

	if (!p)
		return 0;
	variant = map_intern(&reader->variants, struct variant, text, *text, p - *text);
	if (!variant || (!variant->event && name_variant(reader, variant, type)))
		return -ENOMEM;

	p += strlen(" value=");
	if (!variant->event || !take_integer(&p, &value))
		return 0;
	record->event = variant->event;
	if (*variant->event->key.unit)
		tally_set_freq(&record->tally, value);
	else
		tally_set_value(&record->tally, value);
	*text = (char *)skip_spaces(p);
	slot_doubt_nmi(slot);
	if (starts_with(*text, "caller=") && !reader->has_legend)
		return 0;
	return read_notes(reader, slot, type, text);
}

int payload_read_function(struct reader *reader, struct slot *slot, const char *text,
			  const char *end)
{
	struct span symbol = chained_symbol(text, end);
	const char *p = strstr(span_end(symbol), "<-");
	const struct kind *kind;
	int err;

	err = symbol.len ? reader_site(reader, symbol, &slot->point) : -EBADMSG;
	if (err)
		return err;
	kind = payload_kind(reader, span_of(slot->point->name));
	if (!kind)
		return -ENOMEM;
	slot->record.event = kind->event;

	if (!p || !take_link(&p))
		return 0;
	symbol = payload_symbol(p, end);
	return symbol.len ? reader_site(reader, symbol, &slot->record.origin.caller) : 0;
}

int payload_read(struct reader *reader, struct slot *slot, const struct kind *kind,
		 char *text, char *end)
{
	const char *const *fields = reader->options->value_fields;
	struct record *record = &slot->record;
	int err = 0;

	if (kind->type == KIND_HOLD && starts_with(text, "watch="))
		return hold_events_read(reader, slot, text, end);
	if (kind->type == KIND_MOMENT && starts_with(text, "at="))
		return hold_events_read_moment(reader, &record->origin, text, end);
	if (kind->type == KIND_FUNCTION)
		return payload_read_function(reader, slot, text, end);

	record->event = kind->event;
	if (kind->type == KIND_FREQ || kind->type == KIND_CALL)
		err = read_own_event(reader, slot, kind->type, &text);
	if (!err && !record->tally.flags && *fields && !record->details)
		err = fields[1] ? read_values(reader, slot, text) :
				  read_value(reader, *fields, &record->tally, text);
	return err ?: read_callers(reader, slot, text, end, kind->type == KIND_FREE_TEXT);
}
