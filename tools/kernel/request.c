// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>

#include "kernel/operand.h"
#include "util/span.h"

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
	       !strcmp(name, "irqs-off") || !strcmp(name, "preempt-off");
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

static void add_by(struct words *words, const struct request *request)
{
	const bool wanted[] = { request->by_task, request->by_value, request->by_cpu };
	static const char *const keys[] = { "task", "value", "cpu" };
	const char *lead = " by=";

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (wanted[i]) {
			words_add(words, "%s%s", lead, keys[i]);
			lead = ",";
		}
	}
}

static int add_operands(const struct request *request, const char *target, struct types *types,
			struct words *words, struct error *error)
{
	const struct {
		const char *option, *text, *target;
		typeof(operand_format) *format;
	} operands[] = {
		{ "key", request->key, target, operand_format },
		{ "release_key", request->release_key ?: request->key, request->release, operand_format },
		{ "value", request->value, target, operand_format },
		{ "if", request->condition, target, condition_format },
	};
	int err = 0;

	for (size_t i = 0; i < ARRAY_SIZE(operands) && !err; i++) {
		if (!operands[i].text)
			continue;
		words_add(words, " %s=", operands[i].option);
		err = operands[i].format(operands[i].text, operands[i].target, types, words, error);
	}
	return err;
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
	add_by(words, request);
	words_add(words, "%s%s%s", request->children ? " children" : "",
		  request->no_clones ? " noclones" : "", request->emit ? " emit" : "");
	return add_operands(request, target, types, words, error);
}
