// SPDX-License-Identifier: GPL-2.0-or-later
#include <jansson.h>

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

static const char sample[] =
	"# whocalled 1\n# build-id module=vmlinux id=abc\n"
	CPU0 "freq_qos_user_setting: cid=0 type=2 value=400000 caller=f+0x1/0x2 [m]\n"
	CPU1 "p: (probed+0x0/0x1) n=12 caller=g caller2=h\n"
	CPU1 "<stack trace>\n => probed\n => g\n => el1h_64_irq\n"
	CPU0 "call: probe=c value=-3 caller=f (tail) stack=c;f (tail);?\n"
	CPU0 "traced <-parent\nCPU:1 [LOST 2 EVENTS]\n"
	CPU0 "hold: watch=clk object=a\\x20b id=1 action=get old=0 new=1 effective=2 caller=f\n"
	CPU1 "hold: watch=freq-qos object=p/min id=2 action=update old=1 new=5 effective=9 caller=f\n"
	"probe=c target=t count=9223372036854775807 sum=4 min=1 max=3 task=\\x1b pid=1 caller=f stack=t;f\n"
	"probe=c hook=perf exact=0 age_ns=5 lost=1\n"
	"watch=memory object=o value=64 winner=1 age_ns=7 winning_ns=7 effective=64 caller=f\n"
	"watch=clk holds=1 held_ns=2 winning_ns=2 longest_ns=2 unchanged=0 stray=0 caller=f\n";

static void check_every_format(const char *input)
{
	for (const struct format *format = formats; format->name; format++) {
		const char *text = render(format, DEFAULT_KEYS | (report.keep & ~KEEP_HISTORY));
		json_t *json;

		for (const char *p = text; *p && !(format->flags & FORMAT_BINARY); p++) {
			/* The page's own source is indented with tabs. */
			if (*p == '\n' && !strcmp(format->name, "html"))
				p += strspn(p + 1, "\t");
			else if ((u8)*p < ' ' && *p != '\n')
				cr_assert_fail("%s printed a control for:\n%s", format->name, input);
		}
		if (strcmp(format->name, "json"))
			continue;
		json = json_loads(text, 0, NULL);
		cr_assert(json, "bad JSON for:\n%s", input);
		json_decref(json);
	}
}

Test(output, damaged_input_gives_sound_output_or_an_error)
{
	static const char bytes[] = "\n =;:<->()[]\"?+/\\x09\x1b\xff";

	for (int round = 0; round < 400; round++) {
		char text[sizeof(sample)];
		size_t len = sizeof(sample) - 1;
		int err;

		memcpy(text, sample, sizeof(sample));
		for (u32 changes = random_below(12); changes--;) {
			size_t at = random_below(len), gap = random_below(MIN(len - at, 12));

			if (round % 2) {
				text[at] = bytes[random_below(sizeof(bytes))];
			} else {
				memmove(text + at, text + at + gap, len + 1 - at - gap);
				len -= gap;
			}
		}
		report.keep = round % 3 ? KEY_STACK | KEY_SITE | KEY_PID | KEY_VALUE | KEEP_HISTORY : 0;
		options.value_field = round % 5 ? NULL : "n";
		err = try_feed(text, len - random_below(2) * random_below(len));
		cr_assert(!err || err == -EPROTO, "error %d for:\n%s", err, text);
		if (!err)
			check_every_format(text);
		fixture_free();
	}
}
