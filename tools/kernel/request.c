// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>

#include "kernel/clauses.h"
#include "kernel/values.h"

/* If the text does not fit, words->len becomes sizeof(words->text), which callers check. */
void words_add(struct words *words, const char *format, ...)
{
	size_t room = sizeof(words->text) - words->len;
	va_list args;
	int len;

	va_start(args, format);
	len = vsnprintf(words->text + words->len, room, format, args);
	va_end(args);
	words->len += MIN((size_t)len, room);
}

bool is_plain_word(const char *text, const char *punctuation)
{
	for (const char *p = text; *p; p++)
		if (!is_name_char(*p) && !strchr(punctuation, *p))
			return false;
	return *text && *text != '-';
}

bool watch_filters_tasks(const char *name, const struct request *request)
{
	return request->acquire || !strcmp(name, "memory") || !strcmp(name, "blocked") ||
	       !strcmp(name, "locks") || !strcmp(name, "irqs-off") || !strcmp(name, "preempt-off");
}

/* Probe lines have no quoting, so a byte that would end the word becomes the wildcard "?". */
static void add_comm(struct words *words, const char *comm)
{
	words_add(words, " comm=");
	for (const u8 *p = (const u8 *)comm; *p; p++)
		words_add(words, "%c", *p <= ' ' || *p == 0x7f ? '?' : *p);
}

static void add_text(struct words *words, const char *option, const char *text)
{
	if (text)
		words_add(words, " %s=%s", option, text);
}

static void add_number(struct words *words, const char *option, u32 number, bool given)
{
	if (given)
		words_add(words, " %s=%u", option, number);
}

static void add_by(struct words *words, const struct request *request, bool by_duration)
{
	const bool wanted[] = { request->by_task, request->by_value, request->by_cpu, by_duration };
	static const char *const keys[] = { "task", "value", "cpu", "duration" };
	const char *lead = " by=";

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (wanted[i]) {
			words_add(words, "%s%s", lead, keys[i]);
			lead = ",";
		}
	}
}

/* A key is a number, even if it is a string's address. */
static int add_key(const struct scope *scope, const char *option, const char *text, struct words *words)
{
	struct operand operand;
	int err;

	if (!text)
		return 0;
	err = operand_parse(scope, text, false, &operand);
	words_add(words, " %s=", option);
	operand_print(&operand, words);
	operand_free(&operand);
	return err;
}

static int add_operands(const struct scope *scope, const struct request *request, struct words *words)
{
	struct scope release = *scope;
	bool has_duration = false;
	int err;

	release.target = request->release;
	err = add_key(scope, "key", request->key, words) ?:
	      add_key(&release, "release_key", request->release_key ?: request->key, words) ?:
	      values_format(scope, request, words, &has_duration);
	add_by(words, request, has_duration);
	if (err || !request->nr_conditions)
		return err;
	words_add(words, " if=");
	return clauses_format(scope, request->conditions, request->nr_conditions, words);
}

bool request_has_value(const struct request *request, const char *word)
{
	for (u32 i = 0; i < request->nr_values; i++)
		if (strstr(request->values[i], word))
			return true;
	return false;
}

void request_format_stack(const struct request *request, struct words *words)
{
	if (request->depth == WC_MAX_DEPTH)
		words_add(words, " stack");
	else
		add_number(words, "stack", request->depth, request->depth);
	if (request->cause)
		words_add(words, " cause");
}

int request_format(const struct request *request, const char *target, struct types *types,
		   struct words *words, struct error *error)
{
	add_text(words, "acquire", request->acquire);
	add_text(words, "release", request->release);
	if (request->counted)
		words_add(words, " counted");
	add_number(words, "level", request->level, request->has_level);
	add_text(words, "skip", request->skip);
	if (request->past)
		words_add(words, " past");
	request_format_stack(request, words);
	add_number(words, "pid", request->pid, request->has_pid);
	if (request->comm)
		add_comm(words, request->comm);
	add_text(words, "cpu", request->cpus);
	add_number(words, "size", request->size, request->size);
	add_number(words, "threshold", request->threshold_us, request->has_threshold);
	add_number(words, "calls", request->calls, request->calls);
	words_add(words, "%s%s%s%s", request->children ? " children" : "",
		  request->no_clones ? " noclones" : "", request->emit ? " emit" : "",
		  request->wait ? " wait" : "");
	return add_operands(&(struct scope){ target, types, request->wait, error }, request, words);
}
