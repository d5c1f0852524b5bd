// SPDX-License-Identifier: GPL-2.0-only
/* Sets a probe's values up, sums the later ones, and spells them. */
#include "../base/append.h"
#include "../base/decimal.h"
#include "../base/escape.h"
#include "../count/emit.h"
#include "values.h"

#define WC_TEXT_FIELD	" text="
#define WC_CUT_FIELD	" text_cut=1"

void wc_values_add_others(struct wc_row *row, const s64 *numbers)
{
	struct wc_sum *sum = wc_row_sums(row);
	unsigned int i;

	for (i = 1; i <= row->nr_sums; i++, sum++) {
		atomic64_add(numbers[i], &sum->sum);
		wc_stretch(&sum->min, false, numbers[i]);
		wc_stretch(&sum->max, true, numbers[i]);
	}
}

static char *add_number(char *to, s64 number)
{
	char *end = to + WC_DECIMAL_SIZE, *digit = wc_decimal(end, number, true);

	while (digit < end)
		*to++ = *digit++;
	return to;
}

static char *add_text(char *to, const char *end, struct wc_key *key)
{
	size_t size, used;

	if (key->has_symbol)
		key->value = wc_text_of_symbol(wc_symbols[key->value]->text, wc_key_text(key));
	key->has_symbol = false;
	to = wc_append(to, WC_TEXT_FIELD);
	size = end - to - strlen(WC_CUT_FIELD);
	used = wc_escape(to, size, wc_key_text(key), min_t(s64, key->value, WC_MAX_TEXT),
			 WC_ESCAPE_FIELD);
	if (key->value > WC_MAX_TEXT || used + WC_ESCAPED_SIZE(1) > size)
		return wc_append(to + used, WC_CUT_FIELD);
	return to + used;
}

unsigned int wc_values_spell(const struct wc_values *values, struct wc_key *key,
			     const s64 *number, char *to, unsigned int size)
{
	char *at = wc_append_bytes(to, values->label, values->label_len);

	if (number && values->has_text)
		at = add_text(at, to + size, key);
	else if (number && values->of[0].form == WC_AS_HEX)
		at += sprintf(at, WC_TEXT_FIELD "0x%llx", *number);
	return at - to;
}

unsigned int wc_values_note_event(const struct wc_values *values, struct wc_hit *hit,
				  s64 first, const u64 *duration)
{
	char *at = hit->stack;
	unsigned int i;

	for (i = 1; i < values->count; i++) {
		at = wc_append(at, " value");
		*at++ = '1' + i;
		at = add_number(wc_append(at, "="), hit->numbers[i]);
	}
	if (duration)
		at = add_number(wc_append(at, " duration_ns="), *duration);
	i = at - hit->stack;
	return i + wc_values_spell(values, &hit->key, &first, at, WC_FIRST_NOTES_ROOM - i);
}

int wc_values_bind(struct wc_values *values, const struct wc_spec *spec, struct wc_tap *tap,
		   struct wc_refusal *why)
{
	unsigned int i, timed = 0, len = 0;
	int err;

	for (i = 0; i < spec->nr_values; i++) {
		values->of[i] = spec->values[i];
		err = wc_operand_bind(&values->of[i], tap, why);
		if (err)
			return err;
		if (i && wc_operand_is_text(&values->of[i]))
			return wc_refuse(why, -EINVAL,
					 "only the first value can be a string or a symbol");
		if (values->of[i].base == WC_BASE_DURATION && !timed)
			timed = i + 1;
	}
	values->count = spec->nr_values;
	values->has_text = wc_operand_is_text(&values->of[0]);
	wc_names_free(values->names);
	values->names = wc_operand_names(&values->of[0], tap);
	if (values->count > 1 || values->of[0].form != WC_AS_NUMBER ||
	    wc_operand_is_late(&values->of[0]))
		len = scnprintf(values->label, sizeof(values->label), " values=%s",
				spec->value_names);
	if (timed)
		len += scnprintf(values->label + len, sizeof(values->label) - len, " timed=%u",
				 timed);
	values->label_len = len;
	return 0;
}

void wc_values_cleanup(struct wc_values *values)
{
	wc_names_free(values->names);
}
