// SPDX-License-Identifier: GPL-2.0-only
/* Parses a line's target and options. */
#include <linux/ctype.h>
#include <linux/errno.h>
#include <linux/string.h>

#include "spec.h"

#define WC_NAME_CHARS	"_.:-"
#define WC_TARGET_CHARS	"_.:$*?[]!-"
#define WC_MAX_PID	(1 << 22)
#define WC_MAX_US	60000000

enum form { FLAG, TEXT, NUMBER, MAYBE_NUMBER, OTHER };

#define AT(member) offsetof(struct wc_spec, member)

static const struct option {
	const char *name;
	enum form form;
	size_t offset;
	unsigned int min, max;
} options[WC_NR_OPTIONS] = {
	[WC_OPT_NAME]		= { "name", TEXT, AT(name) },
	[WC_OPT_LEVEL]		= { "level", NUMBER, AT(level), 0, WC_MAX_LEVEL },
	[WC_OPT_SKIP]		= { "skip", TEXT, AT(skip) },
	[WC_OPT_STACK]		= { "stack", MAYBE_NUMBER, AT(depth), 1, WC_MAX_DEPTH },
	[WC_OPT_VALUE]		= { "value", OTHER },
	[WC_OPT_BY]		= { "by", OTHER },
	[WC_OPT_IF]		= { "if", OTHER },
	[WC_OPT_PID]		= { "pid", NUMBER, AT(pid), 0, WC_MAX_PID - 1 },
	[WC_OPT_CHILDREN]	= { "children", FLAG },
	[WC_OPT_COMM]		= { "comm", TEXT, AT(comm) },
	[WC_OPT_CPU]		= { "cpu", TEXT, AT(cpus) },
	[WC_OPT_EMIT]		= { "emit", FLAG },
	[WC_OPT_TEMP]		= { "temp", FLAG },
	[WC_OPT_NOCLONES]	= { "noclones", FLAG },
	[WC_OPT_SIZE]		= { "size", NUMBER, AT(size), 1, WC_MAX_HOLDS },
	[WC_OPT_THRESHOLD]	= { "threshold", NUMBER, AT(threshold_us), 0, WC_MAX_US },
	[WC_OPT_ACQUIRE]	= { "acquire", TEXT, AT(acquire) },
	[WC_OPT_RELEASE]	= { "release", TEXT, AT(release) },
	[WC_OPT_KEY]		= { "key", OTHER, AT(key) },
	[WC_OPT_RELEASE_KEY]	= { "release_key", OTHER, AT(release_key) },
	[WC_OPT_PAST]		= { "past", FLAG },
	[WC_OPT_CAUSE]		= { "cause", FLAG },
	[WC_OPT_CALLS]		= { "calls", NUMBER, AT(calls), 1, WC_MAX_CALLS },
	[WC_OPT_WAIT]		= { "wait", FLAG },
	[WC_OPT_COUNTED]	= { "counted", FLAG },
};

static int parse_by(struct wc_spec *spec, char *text, struct wc_refusal *why)
{
	const char *word;

	while ((word = strsep(&text, ","))) {
		if (!strcmp(word, "task"))
			spec->by |= WC_BY_TASK;
		else if (!strcmp(word, "value"))
			spec->by |= WC_BY_VALUE;
		else if (!strcmp(word, "cpu"))
			spec->by |= WC_BY_CPU;
		else if (!strcmp(word, "duration"))
			spec->by |= WC_BY_DURATION;
		else
			return wc_refuse(why, -EINVAL,
					 "by= takes task, value, cpu and duration, not '%s'", word);
	}
	return 0;
}

static int parse_number(const struct option *option, const char *text, unsigned int *number,
			struct wc_refusal *why)
{
	if (kstrtouint(text, 10, number) || *number < option->min || *number > option->max)
		return wc_refuse(why, -EINVAL, "%s= takes a number from %u to %u, not '%s'",
				 option->name, option->min, option->max, text);
	return 0;
}

static int parse_option(struct wc_spec *spec, char *text, struct wc_refusal *why)
{
	const char *name = strsep(&text, "=");
	const struct option *option;
	unsigned int id;
	void *member;

	for (id = 0; id < WC_NR_OPTIONS && strcmp(options[id].name, name); id++)
		;
	if (id == WC_NR_OPTIONS)
		return wc_refuse(why, -EINVAL, "unknown option '%s'", name);
	if (spec->given & 1U << id && id != WC_OPT_VALUE)
		return wc_refuse(why, -EINVAL, "%s is given twice", name);
	spec->given |= 1U << id;
	option = &options[id];
	member = (char *)spec + option->offset;

	if (option->form == FLAG)
		return text ? wc_refuse(why, -EINVAL, "%s takes no value", name) : 0;
	if (option->form == MAYBE_NUMBER && !text) {
		*(unsigned int *)member = option->max;
		return 0;
	}
	if (!text || !*text)
		return wc_refuse(why, -EINVAL, "%s= needs a value", name);
	if (option->form == TEXT) {
		*(const char **)member = text;
		return 0;
	}
	if (option->form != OTHER)
		return parse_number(option, text, member, why);
	if (id == WC_OPT_BY)
		return parse_by(spec, text, why);
	if (id == WC_OPT_VALUE)
		return wc_spec_parse_values(spec, text, why);
	if (id == WC_OPT_IF)
		return wc_spec_parse_tests(spec, text, why);
	return wc_spec_parse_operand(member, text, why);
}

static int check_word(const char *what, const char *word, size_t len, const char *allowed,
		      struct wc_refusal *why)
{
	size_t i;

	if (!len)
		return wc_refuse(why, -EINVAL, "a %s is missing", what);
	if (len >= WC_MAX_NAME)
		return wc_refuse(why, -ENAMETOOLONG, "a %s has at most %d bytes", what,
				 WC_MAX_NAME - 1);
	for (i = 0; i < len; i++)
		if (!isascii(word[i]) || !(isalnum(word[i]) || strchr(allowed, word[i])))
			return wc_refuse(why, -EINVAL, "a %s has only letters, digits and %s",
					 what, allowed);
	return 0;
}

static int check_target(const char *target, struct wc_refusal *why)
{
	return target ? check_word("target", target, strlen(target), WC_TARGET_CHARS, why) : 0;
}

static int check_skips(const char *list, struct wc_refusal *why)
{
	unsigned int count = 0;
	size_t len;
	int err;

	for (; list; list = list[len] ? list + len + 1 : NULL) {
		if (++count > WC_MAX_SKIPS)
			return wc_refuse(why, -E2BIG, "skip= takes at most %d patterns",
					 WC_MAX_SKIPS);
		len = strcspn(list, ",");
		err = check_word("skip pattern", list, len, WC_TARGET_CHARS, why);
		if (err)
			return err;
	}
	return 0;
}

static int check(const struct wc_spec *spec, struct wc_refusal *why)
{
	if (wc_spec_has(spec, CHILDREN) && !spec->pid)
		return wc_refuse(why, -EINVAL, "children needs pid=");
	if (spec->by & WC_BY_VALUE && !wc_spec_has(spec, VALUE))
		return wc_refuse(why, -EINVAL, "by=value needs value=");
	if (spec->name != spec->target) {
		int err = check_word("name", spec->name, strlen(spec->name), WC_NAME_CHARS, why);

		if (err)
			return err;
	}
	return check_target(spec->target, why) ?: check_target(spec->acquire, why) ?:
	       check_target(spec->release, why) ?: check_skips(spec->skip, why);
}

static bool is_blank(char c)
{
	return isascii(c) && isspace(c);
}

/* The quoted strings of if= may have spaces in them. */
static size_t word_len(const char *word)
{
	bool has_strings = !strncmp(word, "if=", strlen("if="));
	const char *at;

	for (at = word; *at && !is_blank(*at); at += !!*at)
		if (has_strings && *at == '"')
			at = wc_quote_end(at);
	return at - word;
}

/* Like strsep(), for the words of a tidy line. */
static char *take_word(char **rest)
{
	char *word = *rest, *end;

	if (!word)
		return NULL;
	end = word + word_len(word);
	*rest = *end ? end + 1 : NULL;
	*end = '\0';
	return word;
}

/* Copies @line to spec->line and spec->words, with one space between words. */
static int tidy(struct wc_spec *spec, const char *line, size_t len, struct wc_refusal *why)
{
	char *out = spec->words, *at = memcpy(out + len + 1, line, len);
	const char *end = at + len;
	size_t left;

	for (spec->line = at; at < end;) {
		if (is_blank(*at)) {
			at++;
			continue;
		}
		if (out > spec->words)
			*out++ = ' ';
		for (left = word_len(at) ?: 1; left; left--) {
			if (isascii(*at) && !isprint(*at))
				return wc_refuse(why, -EINVAL, "the line has a control byte in it");
			*out++ = *at++;
		}
	}
	memcpy(spec->line, spec->words, out - spec->words + 1);
	return 0;
}

int wc_spec_parse(struct wc_spec *spec, const char *line, size_t len, struct wc_refusal *why)
{
	char *rest = spec->words, *word;
	int err;

	err = tidy(spec, line, len, why);
	if (err || !*rest || *rest == '#')
		return err;
	word = take_word(&rest);
	if (*word == '-') {
		spec->kind = WC_SPEC_REMOVE;
		spec->name = word + 1;
		return rest ? wc_refuse(why, -EINVAL, "-NAME takes no options") : 0;
	}
	if (!strcmp(word, "watch")) {
		spec->kind = WC_SPEC_WATCH;
		spec->name = take_word(&rest) ?: "";
	} else {
		spec->kind = WC_SPEC_PROBE;
		spec->target = word;
		spec->name = word;
	}
	while ((word = take_word(&rest))) {
		err = parse_option(spec, word, why);
		if (err)
			return err;
	}
	return check(spec, why);
}

int wc_spec_allow(const struct wc_spec *spec, u32 allowed, struct wc_refusal *why)
{
	unsigned int id;

	for (id = 0; id < WC_NR_OPTIONS; id++)
		if (spec->given & ~allowed & 1U << id)
			return wc_refuse(why, -EINVAL, "%s does not apply to %s", options[id].name,
					 spec->kind == WC_SPEC_WATCH ? "this watch" : "a probe");
	return 0;
}

/* Whether the word of @len bytes is stack, stack=N, cause or temp. */
static bool is_amendable(const char *word, size_t len)
{
	return (len == strlen("temp") && !strncmp(word, "temp", len)) ||
	       (len == strlen("cause") && !strncmp(word, "cause", len)) ||
	       (strcspn(word, "= ") == strlen("stack") && !strncmp(word, "stack", strlen("stack")));
}

/* The rest of a watch's line, in which each option has a space before it. */
static char *options_of(const struct wc_spec *spec)
{
	return spec->line + strlen("watch ") + strlen(spec->name);
}

/* @word begins with its space. */
static bool has_option(const struct wc_spec *spec, const char *word, size_t len)
{
	const char *at;

	for (at = options_of(spec); *at; at++)
		if (!strncmp(at, word, len) && (!at[len] || at[len] == ' '))
			return true;
	return false;
}

bool wc_spec_can_share(const struct wc_spec *a, const struct wc_spec *b)
{
	const char *word;
	size_t len;

	if (a->kind != WC_SPEC_WATCH || b->kind != WC_SPEC_WATCH || strcmp(a->name, b->name) ||
	    (a->given ^ b->given) & ~WC_OPTS_SHARED)
		return false;
	for (word = options_of(a); *word; word += len + 1) {
		len = word_len(word + 1);
		if (!is_amendable(word + 1, len) && !has_option(b, word, len + 1))
			return false;
	}
	return true;
}

void wc_spec_amend(struct wc_spec *spec, unsigned int depth, bool cause, bool temp)
{
	char *word = options_of(spec), *out = word;
	size_t len;

	for (; *word; word += len + 1) {
		len = word_len(word + 1);
		if (is_amendable(word + 1, len))
			continue;
		memmove(out, word, len + 1);
		out += len + 1;
	}
	if (depth == WC_MAX_DEPTH)
		out += snprintf(out, WC_SPEC_GROWTH, " stack");
	else if (depth)
		out += snprintf(out, WC_SPEC_GROWTH, " stack=%u", depth);
	snprintf(out, sizeof(" cause temp"), "%s%s", cause ? " cause" : "", temp ? " temp" : "");
}
