// SPDX-License-Identifier: GPL-2.0-or-later
#include "fixture.h"
#include "output/escape.h"
#include "output/units.h"

TestSuite(output, .fini = fixture_free);

Test(output, only_printable_utf8_passes_unescaped)
{
	char *text = escape_copy("n\xc3\xa9\x1b[2J\n\xc2\x9b\xe2\x80\xae\xed\xa0\x80\xc0\xaf;\xc3", ";");

	cr_expect_str_eq(text,
			 "n\xc3\xa9\\x1b[2J\\x0a\\xc2\\x9b\\xe2\\x80\\xae\\xed\\xa0\\x80\\xc0\\xaf\\x3b\\xc3");
	free(text);
}

Test(output, values_and_times_read_naturally)
{
	cr_expect_str_eq(value_label(1804800, "kHz").text, "1804.8 MHz");
	cr_expect_str_eq(value_label(-1, "kHz").text, "default");
	cr_expect_str_eq(value_label(INT32_MAX, "kHz").text, "no limit");
	cr_expect_str_eq(value_label(-1, "").text, "-1");
	cr_expect_str_eq(value_label(1536, "B").text, "1.5 KiB");
	cr_expect_str_eq(duration_label(850).text, "850 ns");
	cr_expect_str_eq(duration_label(41200 * NSEC_PER_MSEC).text, "41 s");
	cr_expect_str_eq(duration_label(5400 * NSEC_PER_SEC).text, "1.5 h");
}

Test(output, buckets_cover_every_value_once)
{
	s64 least, greatest, next = INT64_MIN;

	for (int i = 0; i < NR_BUCKETS; i++) {
		bucket_bounds(i, &least, &greatest);
		cr_assert(least == next && greatest >= least, "bucket %d", i);
		next = add_clamped(greatest, 1);
	}
	cr_expect_eq(greatest, INT64_MAX);
}
