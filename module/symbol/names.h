/* SPDX-License-Identifier: GPL-2.0-only */
/* What a function's name tells us. All of these work in any context. */
#ifndef WC_SYMBOL_NAMES_H
#define WC_SYMBOL_NAMES_H

#include <linux/bits.h>
#include <linux/glob.h>
#include <linux/types.h>

#define WC_GLOB_CHARS "*?["

/* The length of @name without compiler suffixes, offset or module. */
size_t wc_name_stem(const char *name);

/* Does the glob @pattern match @name, whole or less some of its suffixes? */
bool wc_name_matches(const char *pattern, char *name);

/* Is @name, less its suffixes, @stem? */
bool wc_name_is(const char *name, const char *stem);

enum {
	WC_NAME_COLD		= BIT(0),	/* the unlikely half of a function: never called */
	WC_NAME_PART		= BIT(1),	/* the half that was not inlined */
	WC_NAME_CLONE		= BIT(2),	/* may take other arguments than the source's */
	WC_NAME_TRACER		= BIT(3),	/* stands between a hook and its target */
	WC_NAME_WRAPPER		= BIT(4),	/* a BPF trampoline, which calls its own caller */
	WC_NAME_RETURN_HOOK	= BIT(5),	/* takes the place of a return address */
	WC_NAME_ENTRY		= BIT(6),	/* where an interrupt or exception comes in */
	WC_NAME_THUNK		= BIT(7),	/* jumps to somewhere that can change */
	WC_NAME_FILLER		= BIT(8),	/* no function: padding, or a return thunk */
};

/* The flags above for @name, which an offset and a module may follow. */
unsigned int wc_name_flags(const char *name);

#endif
