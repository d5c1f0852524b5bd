// SPDX-License-Identifier: GPL-2.0-or-later
/* The names that an event's format gives to a field called f, and how numbers are spelled. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "common/print_format.h"
#include "kernel/request.h"

/* Returns " NAME=HEX" for each name. The format is copied, so that a read past its end is caught. */
static const char *names_in(const char *format, size_t len)
{
	static struct words words;
	char *copy = strndup(format, len);
	struct wc_name_table table = { .of = calloc(wc_format_room(copy), sizeof(*table.of)) };

	words = (struct words){};
	wc_format_names(&(struct wc_format_query){ .format = copy, .field = { "f", 1 } }, &table);
	for (unsigned int i = 0; i < table.count; i++)
		words_add(&words, " %.*s=%llx", (int)table.of[i].text.len, table.of[i].text.text,
			  table.of[i].number);
	free(table.of);
	free(copy);
	return words.text;
}

#define names_are(arguments, names) cr_expect_str_eq(names_in("\"%s, (\\\"\", " arguments, SIZE_MAX), names)

#define FLAGS	"((REC->f) ? __print_flags(REC->f & ((0x40 + 1) * 2 - 3), \"|\", " \
		"{( unsigned long)((( gfp_t)0x3u) & ~(( gfp_t)1)), \"A\"}, {((1UL)) << (2 + 1), \"B\"}, " \
		"{0x80, \"MASKED\"}) : \"none\")"

Test(print_format, values_are_constant_expressions)
{
	names_are(FLAGS, " A=2 B=8 none=0");
	names_are("REC->g, __print_symbolic(REC->f, { -1, \"LOW  \" }, { 010 | 1 << 1 ^ 3, \"a, b}\" })",
		  " LOW=ffffffffffffffff a, b}=9");
	names_are("__print_symbolic_u64((u64)REC->f, { 0x8000000000000000ULL >> 1, \"TOP\" })",
		  " TOP=4000000000000000");
}

Test(print_format, an_entry_that_cannot_be_worked_out_is_left_out)
{
	names_are("__print_symbolic(REC->f, { (1 << AN_ENUM), \"A\" }, { 4 / 2, \"B\" }, { 1 || 2, \"C\" }, "
		  "{ 3, \"D\" \"E\" }, { 08, \"F\" }, { 5, \"GOOD\" }, { -1, ((void *)0) })", " GOOD=5");
}

Test(print_format, a_table_that_is_not_of_the_field_alone_gives_no_names)
{
	names_are("__print_symbolic(REC->ff, { 1, \"A\" })", "");
	names_are("__print_symbolic(REC->f >> 4, { 1, \"A\" })", "");
	names_are("__print_flags(1 << REC->f, \"|\", { 2, \"A\" })", "");
	names_are("__print_symbolic(REC->f + REC->g, { 1, \"A\" })", "");
	names_are("REC->g ? __print_symbolic(REC->f, { 1, \"A\" }) : \"B\"", "");
	names_are("__print_symbolic(REC->f, { 1, \"A\" }), __print_symbolic(REC->f, { 1, \"B\" })", "");
}

Test(print_format, a_format_that_is_cut_or_too_deep_gives_no_wrong_name)
{
	static const char whole[] = "\"%s\", " FLAGS;
	struct words deep = {};

	for (size_t len = 0; len < sizeof(whole); len++) {
		const char *names = names_in(whole, len);

		cr_expect(!strncmp(names, " A=2 B=8 none=0", strlen(names)), "%zu: %s", len, names);
	}
	words_add(&deep, "\"\", __print_symbolic(REC->f, { ");
	for (int i = 0; i < 3000; i++)
		words_add(&deep, "~");
	words_add(&deep, "1, \"DEEP\" }, { 2, \"NEXT\" })");
	cr_expect_str_eq(names_in(deep.text, deep.len), " NEXT=2");
}

static const char *spelled(const struct wc_name_table *table, s64 number, size_t size)
{
	static char text[64];

	return wc_name_spell(table, number, text, size) ? text : "";
}

Test(print_format, flags_that_do_not_fit_stay_in_the_hex)
{
	struct wc_name names[] = { { { "BOTH", 4 }, 3 }, { { "ONE", 3 }, 1 }, { { "A_LONG_NAME", 11 }, 4 } };
	struct wc_name_table table = { names, ARRAY_SIZE(names), .are_flags = true };

	cr_expect_str_eq(spelled(&table, 7, 64), "BOTH|A_LONG_NAME");
	cr_expect_str_eq(spelled(&table, 0x15, 30), "ONE|0x14");
	cr_expect_str_eq(spelled(&table, 0x10, 64), "");
	cr_expect_str_eq(spelled(&table, 0, 64), "");
}

Test(print_format, each_errno_has_the_name_that_libc_gives_it)
{
	struct wc_name_table table = { .has_errnos = true };

	for (int number = 1; number <= EHWPOISON; number++)
		cr_expect_str_eq(wc_errno_name(number) ?: "", strerrorname_np(number) ?: "");
	cr_expect_str_eq(spelled(&table, -512, 64), "-ERESTARTSYS");
	cr_expect_str_eq(spelled(&table, EINVAL, 64), "");
	cr_expect_str_eq(spelled(&table, INT64_MIN, 64), "");
	cr_expect_str_eq(spelled(&table, -EINVAL, strlen("-EINVAL")), "");
}
