/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a user asks of a probe or a watch, and the words that say it to the module. */
#ifndef WHOCALLED_KERNEL_REQUEST_H
#define WHOCALLED_KERNEL_REQUEST_H

#include "trace/abi.h"
#include "util/error.h"

struct types;

/* An option that the user did not give is NULL or 0. */
struct request {
	char *skip;
	/* Operands are in C's syntax, or the module's. All the conditions must hold. */
	const char *values[WC_MAX_VALUES], *conditions[WC_MAX_TESTS];
	u32 nr_values, nr_conditions;
	const char *comm, *cpus;
	const char *acquire, *release, *key, *release_key;
	u32 level, depth, pid, size, threshold_us, calls;
	bool has_level, has_threshold, has_pid;
	bool children, no_clones, counted, emit, cause, past, wait;
	bool by_task, by_value, by_cpu;
};

/* Options, each with a space before it. */
struct words {
	char text[WC_MAX_LINE];
	size_t len;
};

__printf(2, 3) void words_add(struct words *words, const char *format, ...);

/* Whether @text is safe as one word of a probe line: only name characters and @punctuation. */
bool is_plain_word(const char *text, const char *punctuation);

#define TARGET_PUNCTUATION "_.:$*?[]!-"

static inline bool is_pattern(const char *target)
{
	return __builtin_strpbrk(target, "*?[");
}

/*
 * Whether the watch accepts pid= and comm=. Watches of devices do not, as they must see every
 * task.
 */
bool watch_filters_tasks(const char *name, const struct request *request);

/* Whether some --value has @word in it. */
bool request_has_value(const struct request *request, const char *word);

/* Adds only the options that a running watch can gain: stack and cause. */
void request_format_stack(const struct request *request, struct words *words);

/* @target is the function or tracepoint that the values and the conditions are read at. */
int request_format(const struct request *request, const char *target, struct types *types,
		   struct words *words, struct error *error);

#endif /* WHOCALLED_KERNEL_REQUEST_H */
