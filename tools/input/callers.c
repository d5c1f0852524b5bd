// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/callers.h"
#include "input/chain.h"
#include "input/symbol.h"
#include "util/scan.h"

/* What it takes to believe that the word after a field's name is a caller. */
enum proof {
	ANY_WORD,
	LONE_NAME,	/* code, or a name that no prose follows */
	C_NAME,		/* code, or such a name that has an underscore */
	ONLY_CODE,
};

/* Whether the message ends at @p, or goes on with another field. */
static bool ends_field(const char *p)
{
	if (!take(&p, " "))
		return true;
	p = skip_name(skip_spaces(p));
	return *p == '=' || *p == ':';
}

static bool is_proved(struct span symbol, enum proof proof)
{
	if (symbol_is_code(symbol))
		return true;
	return proof != ONLY_CODE && symbol_is_name(symbol) && ends_field(span_end(symbol)) &&
	       (proof == LONE_NAME || span_has(symbol, "_"));
}

/*
 * @p is just after a field's name. Returns where its value begins, or NULL if that is no caller.
 * The value must pass @proof, or @spaced if only a space comes between the two.
 */
static const char *field_value(const char *p, const char *end, enum proof proof, enum proof spaced)
{
	const char *name_end = p, *bracket;
	u64 address;

	if (!take(&p, "=")) {
		p = skip_spaces(p);
		if (take(&p, ":") || take(&p, "="))
			proof = MAX(proof, MIN(spaced, LONE_NAME));
		else if (p > name_end)
			proof = MAX(proof, spaced);
		else
			return NULL;
		p = skip_spaces(p);
	} else if (*p == ' ') {
		proof = MAX(proof, spaced);
		p = skip_spaces(p);
	}
	p += *p == '"' || *p == '(';

	/* A hist trigger prints "[address] name". */
	bracket = p;
	if (take(&bracket, "[") && take_hex(&bracket, &address) && take(&bracket, "] "))
		return bracket;
	return proof == ANY_WORD || is_proved(symbol_in_chain(p, end), proof) ? p : NULL;
}

static __always_inline const char *find_field(const char *text, const char *end, const char *name,
					      enum proof proof, enum proof spaced)
{
	const char *value = NULL;

	for (const char *p = text; !value && (p = scan_find(p, end, name)); p++)
		if (starts_word(text, p))
			value = field_value(p + strlen(name), end, proof, spaced);
	return value;
}

/* Finds the first of the fields whose names begin with "call". */
static const char *find_call_field(const char *text, const char *end, enum proof proof,
				   enum proof spaced, u32 *level)
{
	for (const char *p = text; (p = scan_find(p, end, "call"));) {
		bool is_word = starts_word(text, p);
		const char *value = NULL;

		p += strlen("call");
		*level = !starts_with(p, "er0");
		if (!is_word)
			continue;
		if (take(&p, "_site") || take(&p, "site")) {
			value = field_value(p, end, proof, LONE_NAME);
		} else if (take(&p, "ed from") || take(&p, "ed by") || take(&p, "er is ")) {
			value = field_value(p - (p[-1] == ' '), end, ONLY_CODE, ONLY_CODE);
		} else if (take(&p, "er")) {
			if (!take(&p, "_function") && !take(&p, "_func") && !take(&p, "_fn") &&
			    !take(&p, "_addr") && !take(&p, "_ip"))
				p += *p == '0' || *p == '1';
			value = field_value(p, end, proof, spaced);
		}
		if (value)
			return value;
	}
	*level = 1;
	return NULL;
}

static const char *find_location(const char *text, const char *end)
{
	const char *p = scan_find(text, end, "location=");

	if (!p || !starts_word(text, p))
		return NULL;
	p += strlen("location=");
	/* Before Linux 5.18, location= was printed as a hashed pointer. */
	return symbol_is_code(symbol_at(p, end)) || strspn(p, "0123456789abcdef") == 16 ? p : NULL;
}

/* Returns where the caller begins in the first field that is known to hold one, or NULL. */
static const char *find_known_field(const struct kind *kind, const char *text, const char *end,
				    u32 *level)
{
	enum proof proof = kind->spelling == SPELL_FREE_TEXT ? ONLY_CODE : ANY_WORD;
	enum proof spaced = kind->spelling == SPELL_FILESYSTEM ? LONE_NAME : C_NAME;

	return find_call_field(text, end, proof, spaced, level) ?: find_location(text, end) ?:
	       find_field(text, end, kind->spelling == SPELL_SP ? "sp" : "ret_ip", proof, LONE_NAME);
}

static __noinline const char *find_named_field(struct reader *reader, const char *text,
					       const char *end)
{
	const char *const *names = reader->options->caller_fields;

	for (int i = 0; i < MAX_CALLER_FIELDS && names[i]; i++) {
		const char *value = find_field(text, end, names[i], ANY_WORD, ANY_WORD);

		if (value) {
			reader->result->found_caller_fields |= BIT(i);
			return value;
		}
	}
	return NULL;
}

static int read_field(struct reader *reader, struct slot *slot, const char *p, const char *end,
		      u32 level)
{
	struct origin *origin = &slot->record.origin;
	struct span symbol = symbol_at(p, end);
	const char *rest = span_end(symbol);
	int err;

	if (!symbol.len || symbol_is_number(symbol))
		return rest == reader->cut_at ? -ENODATA : 0;

	/* A symbol that is in the table already need not be validated again. */
	origin->caller = level ? reader_known_site(reader, symbol) : NULL;
	if (origin->caller && !reader->needs_frames)
		return 0;

	origin->caller = NULL;
	slot->has_stack = take(&rest, " stack=");
	err = chain_read(reader, origin, p, end, level);
	if (err || !slot->has_stack || !reader->needs_frames)
		return err;
	return reader_stack(reader, span_between(rest, end), origin, SLOT_FRAMES);
}

/* For SPELL_FIRST. */
static __noinline int read_first_words(struct reader *reader, struct origin *origin,
				       const char *text, const char *end)
{
	struct span outer = symbol_at(text, end), inner;
	const char *p = span_end(outer);
	int err;

	if (!symbol_is_code(outer))
		return 0;
	/* With nothing after it, the first symbol may be one of two, of which the second was cut. */
	if (reader->cut_at && end - p <= (ssize_t)strlen(" -> "))
		return -ENODATA;
	if (!take(&p, " -> "))
		return reader_site(reader, outer, &origin->caller);

	inner = symbol_at(p, end);
	err = inner.len ? reader_site(reader, inner, &origin->frames[0]) : -EBADMSG;
	err = err ?: reader_site(reader, outer, &origin->frames[1]);
	if (err)
		return err;
	origin->caller = origin->frames[0];
	origin->first_level = 1;
	origin->depth = 2;
	return 0;
}

/* No other machine has its kernel's code in the last 2 GB of 64 bits. */
static bool is_x86_address(const char *p)
{
	u64 address;

	take(&p, "0x");
	return take_hex(&p, &address) && address >= 0xffffffff80000000;
}

/* A probe's event begins with "(function+0x4/0x60)", or "(caller+0x1b/0x20 <- function)". */
static __noinline int read_probe_point(struct reader *reader, struct slot *slot, const char **text,
				       const char *end)
{
	struct span symbol = symbol_in_chain(*text + 1, end);
	const char *p = span_end(symbol), *close = strchr(p, ')');
	int err = 0;

	if (!close || !symbol_is_code(symbol))
		return 0;
	/* For kmem events, trace-cmd and perf name the call site in these brackets: that is no probe. */
	if (starts_with(close, ") call_site=")) {
		if (!reader->options->kallsyms && !symbol_has_offset(symbol_at(strchr(close, '=') + 1, end)))
			return reader_site(reader, symbol, &slot->record.origin.caller);
		return 0;
	}
	*text = skip_spaces(close + 1);
	slot_doubt_nmi(slot);

	if (chain_take_link(&p)) {
		struct span second = symbol_in_chain(p, end);
		/* trace-cmd prints bare hex, and the function first. */
		bool reversed = !span_has(symbol, "0x");

		err = reader_site(reader, reversed ? second : symbol, &slot->record.origin.caller);
		symbol = reversed ? symbol : second;
	} else {
		slot->stack_start = START_AT_PROBE;
		if (is_x86_address(symbol.at))
			reader->join.machine = SITE_X86;
	}
	if (!err && symbol.len)
		err = reader_site(reader, symbol, &slot->point);
	if (slot->point && (slot->point->flags & SITE_ADDRESS))
		slot->point = NULL;
	return err;
}

__flatten int callers_read(struct reader *reader, struct slot *slot, const struct kind *kind,
			   const char *text, const char *end)
{
	struct origin *origin = &slot->record.origin;
	const char *p = NULL;
	u32 level = 1;
	int err = *text == '(' ? read_probe_point(reader, slot, &text, end) : 0;

	if (err)
		return err;
	if (*reader->options->caller_fields)
		p = find_named_field(reader, text, end);
	if (!p) {
		if (origin->caller || kind->spelling == SPELL_NEVER)
			return 0;
		if (kind->spelling == SPELL_FIRST)
			return read_first_words(reader, origin, text, end);
		p = find_known_field(kind, text, end, &level);
	}
	return p ? read_field(reader, slot, p, end, level) :
		   chain_read_arrows(reader, origin, kind, text, end);
}

__noinline int callers_read_function(struct reader *reader, struct slot *slot, const char *text,
				     const char *end)
{
	struct span symbol = symbol_in_chain(text, end);
	const char *p = strstr(span_end(symbol), "<-");
	const struct kind *kind;
	int err;

	err = symbol.len ? reader_site(reader, symbol, &slot->point) : -EBADMSG;
	if (err)
		return err;
	kind = kind_of(reader, span_of(slot->point->name));
	if (!kind)
		return -ENOMEM;
	slot->record.event = kind->event;

	if (!p || !chain_take_link(&p))
		return 0;
	symbol = symbol_at(p, end);
	return symbol.len ? reader_site(reader, symbol, &slot->record.origin.caller) : 0;
}

bool callers_may_be_in(const struct reader *reader, const struct kind *kind, const char *format)
{
	const char *const *names = reader->options->caller_fields;

	for (int i = 0; i < MAX_CALLER_FIELDS && names[i]; i++)
		if (strstr(format, names[i]))
			return true;
	return kind->spelling == SPELL_FIRST || kind->spelling == SPELL_SP ||
	       (kind->spelling != SPELL_NEVER &&
		(strstr(format, "call") || strstr(format, "ret_ip") || strstr(format, "<-")));
}
