/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Lists the kernel's functions from /proc/kallsyms. That is slow, so use it only to search for
 * names.
 */
#ifndef WHOCALLED_KERNEL_FUNCTIONS_H
#define WHOCALLED_KERNEL_FUNCTIONS_H

#include "kernel/request.h"
#include "util/span.h"

/* @module is "" for vmlinux. A result other than 0 ends the walk. */
typedef int (*function_fn)(void *data, const char *name, const char *module);

/* May leave out the functions that do not have @text in their names, and is the faster for it. */
int functions_each_with(const char *text, function_fn visit, void *data, struct error *error);

static inline int functions_each(function_fn visit, void *data, struct error *error)
{
	return functions_each_with("", visit, data, error);
}

/* Every symbol, of code or of data. Returns what ended the walk, or a negative errno. */
int symbols_each(function_fn visit, void *data);

/* Only the functions that ftrace can hook. Fails if the kernel has no function tracer. */
int functions_each_traceable(function_fn visit, void *data);

/* Only those that it has hooked now. This is quick, and does not mount tracefs. */
int functions_each_hooked(function_fn visit, void *data);

/* The length of @name without the compiler's suffixes, such as ".part.0". */
static inline size_t function_stem(const char *name)
{
	return strcspn(name, ".$");
}

/* Whether @symbol is @function, or one of the compiler's clones of it. */
static inline bool is_copy_of(const char *symbol, const char *function)
{
	return *symbol == *function && span_is((struct span){ symbol, function_stem(symbol) }, function);
}

/* Whether @target is a function's name as the source has it: no glob, tracepoint or clone. */
static inline bool is_source_name(const char *target)
{
	return is_plain_word(target, "") && !target[function_stem(target)];
}

#endif /* WHOCALLED_KERNEL_FUNCTIONS_H */
