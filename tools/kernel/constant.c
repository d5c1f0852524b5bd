// SPDX-License-Identifier: GPL-2.0-or-later
#include <signal.h>

#include "kernel/constant.h"
#include "kernel/functions.h"
#include "kernel/naming.h"
#include "kernel/suggest.h"
#include "util/quantity.h"
#include "util/row.h"

/* Bytes of names in a message. */
#define MOST_LISTED 400

struct constant {
	const struct scope *scope;
	const struct wc_clause *clause;
	struct operand *operand;
	struct naming naming;
	struct words *words;
	char text[WC_MAX_LINE];	/* without its quotes and escapes */
};

static bool is_equality(const struct constant *constant)
{
	return constant->clause->comparison == WC_EQ || constant->clause->comparison == WC_NE;
}

static int format_duration(const struct constant *constant)
{
	struct quantity duration;

	if (quantity_parse(constant->text, &duration) && duration.number >= 0 &&
	    (!duration.dimension || duration.dimension == DIMENSION_NS)) {
		words_add(constant->words, "%lld", duration.number);
		return 0;
	}
	return fail(constant->scope->error, -EINVAL, "a duration is whole nanoseconds, or has one of the units ns, us, ms, s, min and h, as in 1.5ms; not '%s'",
		    constant->text);
}

static int match_symbol(void *name, const char *symbol, const char *module __maybe_unused)
{
	return !strcmp(symbol, name) || is_copy_of(symbol, name);
}

static int offer_symbol(void *suggest, const char *symbol, const char *module __maybe_unused)
{
	suggest_offer(suggest, symbol);
	return 0;
}

static bool is_symbol(const char *name)
{
	return symbols_each(match_symbol, (void *)name) > 0;
}

/* Quotes the text, with an escape for each byte that could end a word or a line. */
static void add_quoted(const struct constant *constant)
{
	words_add(constant->words, "\"");
	for (const u8 *p = (const u8 *)constant->text; *p; p++)
		words_add(constant->words, "%s", row_escape(*p, "\";#").text);
	words_add(constant->words, "\"");
}

static int format_text(const struct constant *constant)
{
	const struct scope *scope = constant->scope;
	const char *text = constant->text;
	struct suggest suggest = { .wanted = text };

	if (!is_equality(constant) && constant->clause->comparison != WC_GLOB)
		return fail(scope->error, -EINVAL, "'%s' is text, which takes ==, != or ~", constant->operand->text);
	if (*constant->clause->constant.text != '"' && (*text == '\'' || strpbrk(text, " \t|")))
		return fail(scope->error, -EINVAL, "a string such as %s goes in double quotes", text);
	if (constant->operand->form == FORM_SYMBOL && is_equality(constant) && !scope->waits &&
	    strcmp(text, "NULL") && strcmp(text, WC_UNKNOWN) && !is_symbol(text)) {
		fail(scope->error, -ESRCH, "the kernel has no symbol '%s'", text);
		symbols_each(offer_symbol, &suggest);
		suggest_append(&suggest, scope->error);
		return -ESRCH;
	}
	add_quoted(constant);
	return 0;
}

static int format_as(const struct constant *constant, enum form form)
{
	return operand_read_as(constant->scope, constant->operand, form) ?: format_text(constant);
}

/* The name of a signal such as SIGKILL, in @name. Signals are macros, so BTF lacks them. */
static const char *signal_name(int number, char name[static WC_MAX_NAME])
{
	snprintf(name, WC_MAX_NAME, "SIG%s", sigabbrev_np(number) ?: "");
	return sigabbrev_np(number) ? name : "";
}

static bool find_signal(const char *name, s64 *value)
{
	char text[WC_MAX_NAME];

	for (int number = 1; number < NSIG; number++) {
		if (!strcmp(signal_name(number, text), name)) {
			*value = number;
			return true;
		}
	}
	return false;
}

static bool find_in(const struct wc_name_table *table, const char *name, s64 *value)
{
	return wc_name_find(table, (struct wc_slice){ name, strlen(name) }, value);
}

/* Finds the one name in an enum that ends with "_NAME": NO_SOCKET for SKB_DROP_REASON_NO_SOCKET. */
static bool find_by_ending(const struct wc_name_table *table, const char *name, s64 *value)
{
	size_t len = strlen(name), matches = 0;

	for (unsigned int i = 0; i < table->count && !table->are_flags; i++) {
		struct wc_slice text = table->of[i].text;

		if (text.len > len && text.text[text.len - len - 1] == '_' &&
		    !memcmp(text.text + text.len - len, name, len)) {
			*value = table->of[i].number;
			matches++;
		}
	}
	return matches == 1;
}

static bool find_gfp(struct types *types, const char *name, s64 *value)
{
	struct naming gfp = {};
	bool found = strstr(name, "GFP_") && !naming_find_gfp(&gfp, types) && find_in(&gfp.table, name, value);

	naming_free(&gfp);
	return found;
}

/* The names that need no search of the kernel. */
static bool find_near(const struct constant *constant, const char *name, s64 *value)
{
	if (find_in(&constant->naming.table, name, value) || find_signal(name, value))
		return true;
	*value = !strcmp(name, "true");
	return *value || !strcmp(name, "false") || !strcmp(name, "NULL");
}

/* A name is the operand's own before it is that of any other enum, or of a symbol. */
static bool find_name(const struct constant *constant, const char *name, s64 *value)
{
	const struct operand *operand = constant->operand;
	struct types *types = constant->scope->types;

	/* Any word but NULL and an error pointer such as -ENOENT may be the pointer's text. */
	if (operand->natural && !operand->is_cast && *constant->text != '-' && strcmp(name, "NULL"))
		return false;
	if (find_near(constant, name, value))
		return true;
	/* The event that is awaited may give the name to another number than BTF does. */
	if (operand->field_error == -EINVAL || (operand->field_error && constant->scope->waits))
		return false;
	return find_by_ending(&constant->naming.table, name, value) || find_gfp(types, name, value) ||
	       types_enumerator(types, &(struct type){}, span_of(name), value);
}

static bool may_be_symbol(const struct constant *constant)
{
	const struct operand *operand = constant->operand;

	return is_equality(constant) && !constant->naming.table.count &&
	       (!operand->size || operand->size == sizeof(void *));
}

static int refuse_name(const struct constant *constant, const char *name)
{
	const struct wc_name_table *table = &constant->naming.table;
	const struct scope *scope = constant->scope;
	struct suggest suggest = { .wanted = name };
	struct words names = {};
	char text[WC_MAX_NAME];

	for (unsigned int i = 0; i < table->count; i++) {
		snprintf(text, sizeof(text), "%.*s", (int)table->of[i].text.len, table->of[i].text.text);
		suggest_offer(&suggest, text);
	}
	if (!suggest.count) {
		for (int number = 1; number <= WC_LAST_ERRNO; number++)
			suggest_offer(&suggest, wc_errno_name(number) ?: "");
		for (int number = 1; number < NSIG; number++)
			suggest_offer(&suggest, signal_name(number, text));
	}
	if (!suggest.count && may_be_symbol(constant))
		symbols_each(offer_symbol, &suggest);
	if (!suggest.count)
		naming_list(&constant->naming, MOST_LISTED, &names);

	if (table->count)
		fail(scope->error, -EINVAL, "'%s' is not a name for a value of %s%s%s", name,
		     constant->operand->text, names.len ? "; it has" : "", names.text);
	else
		fail(scope->error, -EINVAL, "'%s' is not an integer, an errno, a signal%s or an enum's constant in BTF, which has no macros",
		     name, may_be_symbol(constant) ? ", a symbol" : "");
	suggest_append(&suggest, scope->error);
	return -EINVAL;
}

/* Returns -ENOENT, with *@name at the name, if @term is a name that stands for no number. */
static int read_term(const struct constant *constant, char *term, u64 *bits, const char **name)
{
	const struct operand *operand = constant->operand;
	const char *p = skip_spaces(term);
	bool negative = take(&p, "-");
	char *end = strchr(term, '\0');
	s64 value;

	*name = p = skip_spaces(p);
	while (end > p && end[-1] == ' ')
		*--end = '\0';
	if (!is_plain_word(p, ""))
		return fail(constant->scope->error, -EINVAL, "'%s' is compared with '%s', which is not an integer, a name, or several joined by |",
			    operand->text, constant->text);
	if (is_digit(*p)) {
		errno = 0;
		value = (s64)strtoull(p, &end, 0);
		if (errno || *end)
			return fail(constant->scope->error, -EINVAL, "'%s' is not an integer of 64 bits%s", p,
				    *end ? ", and only a duration takes a unit" : "");
	} else if (!find_name(constant, p, &value)) {
		return -ENOENT;
	} else if (!value && constant->clause->comparison == WC_AND && !strchr(constant->text, '|')) {
		return fail(constant->scope->error, -EINVAL, "%s is 0 in this kernel, so & never finds it; use ==", p);
	} else if (negative && operand->size && operand->size < sizeof(value) && !operand->is_signed) {
		return fail(constant->scope->error, -EINVAL, "'%s' is unsigned, and so never -%s; read it as :s%u",
			    operand->text, p, CHAR_BIT * operand->size);
	}
	*bits |= negative ? -(u64)value : (u64)value;
	return 0;
}

/* @name is the part of the constant that stands for no number. */
static int format_other_name(const struct constant *constant, const char *name)
{
	const struct operand *operand = constant->operand;
	bool is_alone = !strcmp(name, constant->text);

	if (operand->natural && !operand->is_cast && is_alone)
		return format_as(constant, operand->natural);
	/* The module knows an event's names once it has the event. */
	if (operand->field_error) {
		for (const char *p = constant->text; *p; p++)
			if (is_name_char(*p) || *p == '|' || *p == '-')
				words_add(constant->words, "%c", *p);
		return 0;
	}
	if (is_alone && may_be_symbol(constant) && is_symbol(name)) {
		add_quoted(constant);
		return operand_read_as(constant->scope, constant->operand, FORM_SYMBOL);
	}
	return refuse_name(constant, name);
}

static int format_number(const struct constant *constant)
{
	char terms[sizeof(constant->text)], *rest = memcpy(terms, constant->text, sizeof(terms));
	const char *name = NULL;
	u64 bits = 0;
	int err = 0;

	/* An event's own name may have a | in it. */
	if (strchr(terms, '|') && find_in(&constant->naming.table, terms, (s64 *)&bits))
		rest = NULL;
	while (rest && !err)
		err = read_term(constant, strsep(&rest, "|"), &bits, &name);
	if (!err)
		words_add(constant->words, "%lld", (s64)bits);
	return err == -ENOENT ? format_other_name(constant, name) : err;
}

/* The operand is a number so far, and the constant is in quotes or is a glob. */
static int format_quoted(const struct constant *constant)
{
	const struct operand *operand = constant->operand;
	s64 value;

	if (constant->naming.table.count && constant->clause->comparison != WC_GLOB) {
		if (!find_in(&constant->naming.table, constant->text, &value))
			return refuse_name(constant, constant->text);
		words_add(constant->words, "%lld", value);
		return 0;
	}
	if (operand->is_cast)
		return fail(constant->scope->error, -EINVAL, "'%s' is read as a number; text needs :str or :sym",
			    operand->text);
	if (operand->points_to_record && !operand->natural)
		return fail(constant->scope->error, -EINVAL, "'%s' points to a struct, and not to text; name a member, or add :sym",
			    operand->text);
	if (operand->field_error) {
		add_quoted(constant);
		return 0;
	}
	return format_as(constant, operand->natural ?: FORM_STRING);
}

static int format_any(struct constant *constant)
{
	const struct operand *operand = constant->operand;
	const char *text = constant->text;
	int err;

	if (operand->form == FORM_DURATION && constant->clause->comparison != WC_GLOB)
		return format_duration(constant);
	if (operand->form == FORM_DURATION)
		return fail(constant->scope->error, -EINVAL, "a duration is a number, and ~ is for text");
	if (operand->form != FORM_STRING && is_digit(text[*text == '-']) && !strchr(text, '|') &&
	    !wc_clause_has_text(constant->clause))
		return format_number(constant);
	if (operand_is_text(operand))
		return format_text(constant);

	err = naming_find(&constant->naming, constant->scope->types, operand);
	if (err)
		return err;
	/* A bare word such as /etc/passwd cannot be a number. */
	if (wc_clause_has_text(constant->clause) ||
	    ((operand->natural || operand->field_error) && !is_plain_word(text + (*text == '-'), "| ")))
		return format_quoted(constant);
	return format_number(constant);
}

int constant_format(const struct scope *scope, const struct wc_clause *clause, struct operand *operand,
		    struct words *words)
{
	struct constant constant = { .scope = scope, .clause = clause, .operand = operand, .words = words };
	const char *problem = clause->constant.len < sizeof(constant.text) ?
			      wc_constant_text(clause->constant, constant.text) : "it is too long";
	int err;

	if (problem)
		return fail(scope->error, -EINVAL, "the constant for '%s' cannot be read: %s", operand->text, problem);
	err = format_any(&constant);
	naming_free(&constant.naming);
	return err;
}
