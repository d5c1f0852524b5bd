/* SPDX-License-Identifier: GPL-2.0-only */
/* What a function's name tells us. All of these work in any context. */
#ifndef WC_SYMBOL_NAMES_H
#define WC_SYMBOL_NAMES_H

#include <linux/bits.h>
#include <linux/glob.h>
#include <linux/types.h>

#define WC_GLOB_CHARS "*?["

/* The length of the stem of @name: the part before any compiler suffix, offset or module. */
size_t wc_name_stem(const char *name);

/* A hash of the stem of @name, or of its first @most characters if it has more. */
u32 wc_name_hash(const char *name, size_t most);

static inline u32 wc_name_stem_hash(const char *name)
{
	return wc_name_hash(name, ~(size_t)0);
}

/**
 * wc_name_matches() - Match a glob against a function's name
 * @pattern: the glob
 * @name: the name, optionally followed by an offset and a module. It is modified during
 *	  the call, and restored.
 *
 * Context: Any.
 * Return: true if @pattern matches the whole name, or the name without some or all of its
 * trailing compiler suffixes.
 */
bool wc_name_matches(const char *pattern, char *name);

/* Is the stem of @name equal to @stem? */
bool wc_name_is(const char *name, const char *stem);

enum {
	WC_NAME_COLD		= BIT(0),	/* a function's unlikely code: only jumped to */
	WC_NAME_PART		= BIT(1),	/* the part of a function that was not inlined */
	WC_NAME_CLONE		= BIT(2),	/* its arguments may differ from the source's */
	WC_NAME_TRACER		= BIT(3),	/* tracing code between a target and its hook */
	WC_NAME_WRAPPER		= BIT(4),	/* BPF trampoline: calls the function it traces */
	WC_NAME_RETURN_HOOK	= BIT(5),	/* trampoline that replaces a return address */
	WC_NAME_ENTRY		= BIT(6),	/* entry point of an interrupt or exception */
	WC_NAME_THUNK		= BIT(7),	/* jumps to a target that can change */
	WC_NAME_FILLER		= BIT(8),	/* not a function: padding, or a return thunk */
};

/* The WC_NAME_* flags of @name, which may be followed by an offset and a module. */
unsigned int wc_name_flags(const char *name);

#endif
