/* SPDX-License-Identifier: GPL-2.0-only */
/* The operands of a probe's value=, and the fields that describe them in rows and events. */
#ifndef WC_PROBE_VALUES_H
#define WC_PROBE_VALUES_H

#include "../count/counts.h"
#include "text.h"

struct wc_values {
	struct wc_operand of[WC_MAX_VALUES];
	unsigned int count;
	bool has_text;			/* the first is a string or a symbol */
	struct wc_names *names;		/* of the first */
	unsigned int label_len;		/* 0 for one plain number */
	char label[WC_MAX_NAME + sizeof(" values= timed=N")];
};

/* In a hit. Reads value @i, which is a number, into @numbers. Returns false on a fault. */
static __always_inline bool wc_values_read(const struct wc_values *values, struct wc_hit *hit,
					   unsigned int i, s64 *numbers)
{
	if (!wc_operand_read(&values->of[i], hit))
		return false;
	numbers[i] = hit->operand;
	return true;
}

/**
 * wc_values_read_text() - Put a first value that is a string or a symbol into the hit's key
 * @values: the probe's values
 * @hit: the hit, whose key is otherwise complete
 * @depth: the key's depth for wc_counts_row(), which is moved on past any text
 *
 * Context: In a hit.
 * Return: false if memory could not be read.
 */
static __always_inline bool wc_values_read_text(const struct wc_values *values, struct wc_hit *hit,
						unsigned long *depth)
{
	const struct wc_operand *operand = &values->of[0];
	struct wc_key *key = &hit->key;
	char *text = wc_key_text(key);
	int len;

	if (operand->form == WC_AS_SYMBOL) {
		if (!wc_operand_read(operand, hit))
			return false;
		key->value = wc_pointer_symbol(hit, hit->operand);
		key->has_symbol = key->value != WC_SYMBOL_UNKEPT;
		if (likely(key->has_symbol))
			return true;
	}
	len = wc_text_read(operand, hit, text, WC_TEXT_CUT);
	if (unlikely(len < 0))
		return false;
	key->value = len;
	__builtin_memset(text + min(len, WC_MAX_TEXT), 0, sizeof(struct wc_key_pair));
	*depth = round_up(*depth, WC_PAIR_FRAMES) + DIV_ROUND_UP((unsigned int)len, sizeof(u32));
	return true;
}

/* In a hit. Adds all but the first of @numbers to the sums of @row. */
void wc_values_add_others(struct wc_row *row, const s64 *numbers);

/**
 * wc_values_spell() - Format the fields values=, timed=, text= and text_cut=
 * @values: the probe's values
 * @key: the key that has the first value's text, if that is a string or a symbol. A symbol's
 *	 id is replaced with its text.
 * @number: the first value; or NULL, to leave the text out
 * @to: receives the fields, each with a space before it
 * @size: the size of @to, well over that of the label. A text that does not fit is cut.
 *
 * Context: In a hit, or under wc_mutex.
 * Return: The length of the fields.
 */
unsigned int wc_values_spell(const struct wc_values *values, struct wc_key *key,
			     const s64 *number, char *to, unsigned int size);

/**
 * wc_values_note_event() - Write the first notes of an event to hit->stack
 * @values: the probe's values
 * @hit: the hit, whose key is complete
 * @first: the first value; the others are in hit->numbers
 * @duration: that of the call, or NULL if its return was not followed
 *
 * Context: In a hit.
 * Return: The length of the notes, for wc_emit_noted_call().
 */
unsigned int wc_values_note_event(const struct wc_values *values, struct wc_hit *hit,
				  s64 first, const u64 *duration);

/**
 * wc_values_bind() - Set up the operands of a line's value=
 * @values: zeroed at first. This may be called again while @tap is detached.
 * @spec: the parsed line, which must outlive them
 * @tap: the tap whose arguments or fields they read; not yet attached
 * @why: receives the reason for a failure
 *
 * Even after a failure, undo this with wc_values_cleanup().
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_values_bind(struct wc_values *values, const struct wc_spec *spec, struct wc_tap *tap,
		   struct wc_refusal *why);
void wc_values_cleanup(struct wc_values *values);

#endif
