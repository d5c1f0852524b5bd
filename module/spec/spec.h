/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Parses a line written to /proc/whocalled/probes. The parser does not depend on the
 * running kernel, and is also compiled into user-space tests.
 */
#ifndef WC_SPEC_SPEC_H
#define WC_SPEC_SPEC_H

#include "../../common/condition.h"
#include "../base/refusal.h"

enum wc_option {
	WC_OPT_NAME, WC_OPT_LEVEL, WC_OPT_SKIP, WC_OPT_STACK, WC_OPT_VALUE, WC_OPT_BY,
	WC_OPT_IF, WC_OPT_PID, WC_OPT_CHILDREN, WC_OPT_COMM, WC_OPT_CPU, WC_OPT_EMIT,
	WC_OPT_TEMP, WC_OPT_NOCLONES, WC_OPT_SIZE, WC_OPT_THRESHOLD, WC_OPT_ACQUIRE,
	WC_OPT_RELEASE, WC_OPT_KEY, WC_OPT_RELEASE_KEY, WC_OPT_PAST, WC_OPT_CAUSE,
	WC_OPT_CALLS, WC_OPT_WAIT, WC_OPT_COUNTED, WC_NR_OPTIONS
};

#define WC_OPT(name)	(1U << WC_OPT_##name)
#define WC_OPTS_TASK	(WC_OPT(PID) | WC_OPT(CHILDREN) | WC_OPT(COMM) | WC_OPT(CPU))
#define WC_OPTS_SHARED	(WC_OPT(STACK) | WC_OPT(CAUSE) | WC_OPT(TEMP))
#define WC_OPTS_CALLER	(WC_OPT(LEVEL) | WC_OPT(SKIP) | WC_OPTS_SHARED)

enum { WC_BY_TASK = 1, WC_BY_VALUE = 2, WC_BY_CPU = 4, WC_BY_DURATION = 8 };

struct wc_type {
	u8 size;	/* in bytes; 0 if none was given */
	bool is_signed;
};

enum wc_form { WC_AS_NUMBER, WC_AS_HEX, WC_AS_STRING, WC_AS_SYMBOL };

/* What an operand's name turns out to be, once its target is known. */
enum wc_base {
	WC_BASE_INTEGER,	/* an argument, or an integer field */
	WC_BASE_ARRAY,		/* a field that is an array of char */
	WC_BASE_DATA_LOC,	/* a field that says where in the record a string is */
	WC_BASE_REL_LOC,	/* the same, counted from the field's end */
	WC_BASE_RETVAL,
	WC_BASE_DURATION,
};

struct wc_operand {
	const char *field;	/* a field's name, "retval" or "duration"; NULL for an argument */
	u8 arg;			/* counted from 0 */
	u8 nr_derefs;
	struct wc_type type;	/* for a string or a symbol, that of the pointer to it */
	s32 derefs[WC_MAX_DEREFS];
	s32 addend;		/* from the pointer to a string that lies inside a struct */
	u8 form;		/* enum wc_form */
	/* Where the base is in the hit's data, and its type: see wc_operand_bind(). */
	u8 base;		/* enum wc_base */
	u16 offset;
	u16 length;		/* of an array */
	struct wc_type source;
	bool is_word;		/* a 64-bit source with no dereference: one load reads it */
	u64 mask, sign;		/* the bits of @type, and its sign bit or 0 */
};

static inline bool wc_operand_is_text(const struct wc_operand *operand)
{
	return operand->form >= WC_AS_STRING;
}

/* Is it known only once the function has returned? */
static inline bool wc_operand_is_late(const struct wc_operand *operand)
{
	return operand->base >= WC_BASE_RETVAL;
}

struct wc_test {
	struct wc_operand operand;
	enum wc_comparison comparison;
	const char *text;	/* the constant, with no quotes or escapes */
	s64 constant;		/* its value, if @is_number */
	bool is_number;
	bool is_quoted;
	u8 next[2];		/* as in struct wc_clause */
};

enum wc_spec_kind { WC_SPEC_BLANK, WC_SPEC_REMOVE, WC_SPEC_PROBE, WC_SPEC_WATCH };

/* A parsed line. The option strings point into @words, and are NULL if not given. */
struct wc_spec {
	enum wc_spec_kind kind;
	u32 given;		/* mask of the WC_OPT() bits of the options on the line */
	const char *name, *target, *skip, *comm, *cpus, *acquire, *release;
	unsigned int level, depth, by, pid, size, threshold_us, calls, nr_tests, nr_values;
	struct wc_operand values[WC_MAX_VALUES], key, release_key;
	char value_names[WC_MAX_NAME];	/* the values as given, with commas between them */
	struct wc_test tests[WC_MAX_TESTS];
	char *line;		/* as given, with one space between words */
	char words[];
};

#define wc_spec_has(spec, option) ((spec)->given & WC_OPT(option))

/* What wc_spec_amend() can add to a line. */
#define WC_SPEC_GROWTH	sizeof(" stack=NN cause")

/* The size to allocate, zeroed, for a line of @len bytes. */
static inline size_t wc_spec_size(size_t len)
{
	return sizeof(struct wc_spec) + 2 * (len + 1) + WC_SPEC_GROWTH;
}

/**
 * wc_spec_parse() - Parse a probe, watch or removal line
 * @spec: the result; wc_spec_size(@len) zeroed bytes
 * @line: the text, which need not be NUL-terminated
 * @len: its length
 * @why: receives the reason on failure
 *
 * An empty line or a comment gives WC_SPEC_BLANK.
 *
 * Context: Any.
 * Return: 0 or a negative errno.
 */
int wc_spec_parse(struct wc_spec *spec, const char *line, size_t len, struct wc_refusal *why);

/**
 * wc_spec_allow() - Refuse a line that has options which do not apply to it
 * @spec: the parsed line
 * @allowed: mask of the WC_OPT() bits that apply
 * @why: receives the reason on failure
 *
 * Context: Any.
 * Return: 0 or -EINVAL.
 */
int wc_spec_allow(const struct wc_spec *spec, u32 allowed, struct wc_refusal *why);

/**
 * wc_spec_can_share() - Check whether one watch can serve two lines
 * @a: a parsed line
 * @b: another
 *
 * Context: Any.
 * Return: true if both are watches, and differ at most in stack=, cause, temp and the order
 * of options.
 */
bool wc_spec_can_share(const struct wc_spec *a, const struct wc_spec *b);

/**
 * wc_spec_amend() - Change the stack=, cause and temp of a watch's line
 * @spec: the parsed line; only its line changes, which hits never read
 * @depth: frames to keep, no fewer than before
 * @cause: true, if the line had cause
 * @temp: false, unless the line had temp
 *
 * Context: Any. Nothing may read @spec->line meanwhile.
 */
void wc_spec_amend(struct wc_spec *spec, unsigned int depth, bool cause, bool temp);

/**
 * wc_spec_parse_operand() - Parse an operand, such as "arg1@8:u32"
 * @operand: the result, zeroed by the caller; it may point into @text
 * @text: the operand, which is split in place
 * @why: receives the reason on failure
 *
 * Context: Any.
 * Return: 0 or a negative errno.
 */
int wc_spec_parse_operand(struct wc_operand *operand, char *text, struct wc_refusal *why);

/**
 * wc_spec_parse_values() - Add the operands of one value=
 * @spec: receives the operands, which may point into @text
 * @text: operands with commas between them, which are split in place
 * @why: receives the reason on failure
 *
 * Context: Any.
 * Return: 0 or a negative errno.
 */
int wc_spec_parse_values(struct wc_spec *spec, char *text, struct wc_refusal *why);

/**
 * wc_spec_parse_tests() - Parse the value of if=
 * @spec: receives the comparisons, which may point into @text
 * @text: the condition, which is split in place
 * @why: receives the reason on failure
 *
 * Context: Any.
 * Return: 0 or a negative errno.
 */
int wc_spec_parse_tests(struct wc_spec *spec, char *text, struct wc_refusal *why);

#endif
