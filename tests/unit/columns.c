// SPDX-License-Identifier: GPL-2.0-or-later
#include "fixture.h"
#include "input/columns.h"

TestSuite(columns, .fini = fixture_free);

Test(columns, every_layout_gives_task_cpu_and_time)
{
	static const struct {
		const char *line;
		enum clock clock;
		s64 time;
	} cases[] = {
		{ "              sh-143     [003] d..1.    27.777026: e: x=1 y=2", CLOCK_NS, 27777026000 },
		{ "              sh-143     [003] ..... 1234567.000001: e: x=1", CLOCK_NS, 1234567000001000 },
		{ "              sh-143     [003] ..... 1700000000.5: e: x", CLOCK_NS, 1700000000500000000 },
		{ "              sh-143     [003]     27.777026: e: x", CLOCK_NS, 27777026000 },
		{ "              sh-143     (    140) [003] ....    27.777026: e: x", CLOCK_NS, 27777026000 },
		{ "sh-143 (-----) [003] dnh6   27.777026: e: x", CLOCK_NS, 27777026000 },
		{ "              sh-143     [003] .....  83991921749: e: x", CLOCK_TICKS, 83991921749 },
		{ "              sh-143   [003]1003120014000: e: x", CLOCK_TICKS, 1003120014000 },
		{ "      sh-143       3..... 39070us*: e: x", CLOCK_NS, 39070000 },
		{ "      sh-143       3d.h1.    5us : e: x", CLOCK_NS, 5000 },
		{ "      sh-143     3.....    27.777026123: e:   x", CLOCK_NS, 27777026123 },
		{ "one:              sh-143   [003]    27.777026: (+12)   e:   x", CLOCK_NS, 27777026000 },
		{ "[   30.123456]       sh-143       3d....   12us : e: x", CLOCK_NS, 12000 },
		{ "c3       sh-143       3d....   12us : e: x", CLOCK_NS, 12000 },
		{ "              sh     143   3 0 00000000 00000001 [000003e8] 0.001ms (+0.002ms): e: x",
		  CLOCK_NS, 1000000 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct span line = span_of(cases[i].line);
		struct columns got = {};

		cr_assert(columns_parse_padded(line, &got) || columns_parse_loose(line, &got), "%s", line.at);
		cr_expect(span_is(got.comm, "sh"), "%s", line.at);
		cr_expect_eq(got.context.origin.pid, 143, "%s", line.at);
		cr_expect_eq(got.context.origin.cpu, 3, "%s", line.at);
		cr_expect_eq(got.context.origin.clock, cases[i].clock, "%s", line.at);
		cr_expect_eq(got.context.origin.time, cases[i].time, "%s", line.at);
		cr_expect(starts_with(got.event, "e: "), "%s", line.at);
	}
}

Test(columns, timestamps_of_any_width_are_exact)
{
	for (int i = 0; i < 5000; i++) {
		s64 seconds = random_below(1U << random_below(31)), micros = random_below(1000000);
		struct columns got = {};
		char line[128];

		sprintf(line, "%16s-1       [000] ..... %5lld.%06lld: event: x=1", "sh", seconds, micros);
		cr_assert(columns_parse_padded(span_of(line), &got), "%s", line);
		cr_assert_eq(got.context.origin.time, seconds * NSEC_PER_SEC + micros * NSEC_PER_USEC);
	}
}

static void expect_task(const char *comm)
{
	const struct cell *cell;
	char line[128], text[512];

	sprintf(line, "%16s-77      [002] .....     5.000000: e: caller=f+0x1/0x2\n", comm);
	sprintf(text, "%s%s", line, line);
	report.keep = KEY_PID;
	feed(text);

	cell = map_first(&report.profile.cells);
	cr_assert(cell && cell->tally.count == 2 && cell->key.pid == 77, "%s", text);
	cr_assert_str_eq(cell->key.task->comm, skip_spaces(comm));
	cr_assert_eq(result.unread, 0, "%s", text);
	fixture_free();
}

Test(columns, a_task_may_have_any_name)
{
	static const char alphabet[] = "ab -[]():.019#=>\xc3\xa9";

	expect_task("a-1 [0] 1.0: b:");
	expect_task("two\nlines");
	expect_task("a\x20\nb\ncdefghij");
	expect_task("");
	for (int i = 0; i < 300; i++) {
		char comm[16] = "";

		for (u32 len = random_below(16); len--;)
			comm[len] = alphabet[random_below(sizeof(alphabet) - 1)];
		expect_task(comm);
	}
}
