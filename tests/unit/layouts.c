// SPDX-License-Identifier: GPL-2.0-or-later
/* The forms of other tools' text that the samples in tests/cli/data/logs lack. */
#include "fixture.h"

#define KERNEL " ([kernel.kallsyms])\n"

TestSuite(layouts, .fini = fixture_free);

/* "EVENT CALLER TASK PID COUNT" for each row, in the order that they were counted. */
static const char *rows_of(const char *text)
{
	static char rows[1024];
	const struct cell *cell;
	char *p = rows;

	fixture_free();
	report.keep = KEY_PID | KEY_STACK;
	feed(text);
	*p = '\0';
	map_for_each(cell, &report.profile.cells)
		p += sprintf(p, "%s %s %s %d %lld\n", cell->key.event->key.name, cell->key.caller->text,
			     cell->key.task ? cell->key.task->comm : "-", cell->key.pid, cell->tally.count);
	return rows;
}

static void expect_rows(const char *text, const char *expected, s64 unread)
{
	const char *rows = rows_of(text);

	cr_expect_str_eq(rows, expected, "%sgave:\n%s", text, rows);
	cr_expect_eq(result.unread, unread, "%s", text);
}

Test(layouts, function_graph_has_callers_only_with_retaddr)
{
	expect_rows(" 1)               |  a() { /* <-f+0x1/0x2 */\n"
		    " 1)   0.500 us    |    b [m](n=0x1); /* <-a+0x1/0x2 [m] ret=0x0 */\n"
		    " 1)   0.500 us    |    c(); /* <-return_to_handler+0x0/0x40 */\n"
		    " 1)   0.500 us    |    d(); /* = 0x0 */\n"
		    " 1)   ==========> |\n"
		    " 1) # 1000.500 us |  } /* a ret=0x0 */\n",
		    "a f - -1 1\nb a [m] - -1 1\nc ? - -1 1\n", 0);
	cr_expect_eq(report.losses[SIDE_AFTER].callerless, 1);
	expect_rows("# tracer: function_graph\na() { /* <-f+0x1/0x2 */\n  /* e: caller=g */\n}\n",
		    "a f - -1 1\ne g - -1 1\n", 0);
	expect_rows("# 1000.500 us |  a(); /* <-f+0x1/0x2 */\n", "a f - -1 1\n", 0);
}

Test(layouts, function_graph_follows_switches_of_tasks)
{
	expect_rows(" ------------------------------------------\n"
		    " 1)     sh-10      =>    a-b-11\n"
		    " ------------------------------------------\n\n"
		    " 1)               |  /* e: caller=f flags=A|B */\n"
		    " 0)               |  /* e: caller=g */\n"
		    " 1)    cat-12     |  d.h1. |               |  /* e: caller=h */\n",
		    "e g - -1 1\ne f a-b 11 1\ne h hardirq: ? -1 1\n", 0);
}

Test(layouts, a_message_in_function_graph_is_free_text)
{
	expect_rows(" 0)  | /* B|12|caller=x a <- b */\n 0)  | /* called from f+0x1/0x2 */\n",
		    "print f - -1 1\n", 0);
}

Test(layouts, a_stack_finds_its_comment_past_the_functions_that_saved_it)
{
	expect_rows(" 0)               |  /* e: x=1 */\n"
		    " 0)   0.500 us    |  stack_trace_save();\n"
		    "              sh-10      [000] ..s1.     1.000000: <stack trace>\n => here\n => f\n",
		    "e f softirq: ? -1 1\n", 0);
}

Test(layouts, pstore_has_a_caller_on_each_line)
{
	expect_rows("CPU:1 ts:70 ffffffff81000000  ffffffff81001000  a [m] <- f+0x1/0x2 [m]\n"
		    "0 c0100000  c0101000  b <- g+0x1/0x2\n"
		    "CPU:1 [LOST 2 EVENTS]\n",
		    "a f [m] - -1 1\nb g - -1 1\n", 0);
	cr_expect(report.losses[SIDE_AFTER].lost == 2 && !result.has_times);
}

Test(layouts, perf_script_has_optional_columns)
{
	static const char *const heads[][2] = {
		{ "sh   298 [000]    72.000100: a:e: x=1", "e f sh 298 1\n" },
		{ "Web Content  290/298   [003] 72.000100123:  a:e: x=1", "e f Web Content 298 1\n" },
		{ "      jbd2/sda-8   298    72.000100:     250000 cpu-clock:pppH: ", "cpu-clock f jbd2/sda-8 298 1\n" },
		{ "cc\t290/298 [001] 72.000100: 1000 cpu-cycles:", "cpu-cycles f cc 298 1\n" },
		{ ":-1    -1 [001] 72.000100: sched:e: x=1", "e f :-1 -1 1\n" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(heads); i++) {
		char text[512];

		sprintf(text, "%s\n\tffffffff81000001 here+0x1" KERNEL "\tffffffff81000102 f+0x2" KERNEL
			"\t    7f0000001000 read+0x3 (/lib/libc.so.6)\n\n", heads[i][0]);
		expect_rows(text, heads[i][1], 0);
		cr_expect(starts_with(folded(), "f;here;"), "%s", text);
	}
}

Test(layouts, perf_scripts_frames_are_spelled_as_the_kernels)
{
	expect_rows("sh 1 [000] 1.0: a:e: call_site=ffffffffc0000102\n"
		    "\tffffffff81000001 here+0x1" KERNEL
		    "\tffffffff81000001 here+0x1" KERNEL
		    "\tffffffffc0000102 helper+0x2 (inlined)\n"
		    "\tffffffffc0000102 f+0x2 (/lib/modules/6.1/my-mod.ko.xz)\n"
		    "\tffffffffc0000203 g+0x3 ([other])\n"
		    "\tffffffffc0000304 [unknown] ([unknown])\n"
		    "sh 1 [000] 1.0: PERF_RECORD_LOST lost 7\n",
		    "e f [my_mod] sh 1 1\n", 0);
	cr_expect_str_eq(folded(), "0xffffffffc0000304;g [other];f [my_mod];here;e 1\n");
	cr_expect_eq(report.losses[SIDE_AFTER].lost, 7);
}

Test(layouts, a_perf_sample_at_an_arm64_probe_has_no_caller)
{
	expect_rows("sh 1 [000] 1.0: probe:p: (ffff800008001000)\n"
		    "\tffff800008001000 probed+0x0" KERNEL "\tffff800008002004 g+0x4" KERNEL,
		    "p ? sh 1 1\n", 0);
}

Test(layouts, a_hist_entry_counts_its_hits)
{
	expect_rows("{ common_pid: a]b [        12], stacktrace:\n"
		    "         __kmalloc+0x10/0x20\n         f+0x10/0x20 [m]\n} hitcount:        300\n"
		    "{ delta: ~ 2^5 , stack.stacktrace         g+0x10/0x20\n         h+0x10/0x20\n"
		    ", common_pid:         13} hitcount:          2\n\tmax:         17\n"
		    "{ call_site: [ffffffff81000000] iput     } hitcount:          4\n"
		    "{ call_site: 18446744071578845184 } hitcount:          5\n\n"
		    "Totals:\n    Hits: 311\n    Entries: 4\n    Dropped: 9\n",
		    "hist f [m] a]b 12 300\nhist g - 13 2\nhist iput - -1 4\n", 0);
	cr_expect_eq(report.losses[SIDE_AFTER].lost, 9);
	cr_expect_eq(report.losses[SIDE_AFTER].callerless, 5);
}

Test(layouts, a_histogram_with_no_header_is_kept_apart_from_the_next)
{
	expect_rows("{ call_site: [ffffffff81000000] f } hitcount:          4\n"
		    "# trigger info: hist:keys=call_site.sym\n"
		    "{ call_site: [ffffffff81000000] f } hitcount:          4\n",
		    "hist f - -1 4\nhist2 f - -1 4\n", 0);
}

Test(layouts, a_hist_entry_that_is_cut_is_not_counted)
{
	static const char text[] = "{ stacktrace:\n         first+0x10/0x20\n} hitcount:        123\n";

	for (size_t len = strlen("{ stacktrace"); len < strlen(text) - 1; len++) {
		cr_assert_eq(try_feed(text, len), 0);
		cr_expect(!map_count(&report.profile.cells) && result.unread, "cut at %zu", len);
		fixture_free();
	}
	expect_rows("{ stacktrace:\n         f+0x10/0x20\n" CPU0 "e: caller=g\n", "e g sh 10 1\n", 1);
}

Test(layouts, a_sum_in_hex_is_not_taken_for_decimal)
{
	*options.value_fields = "n";
	feed("# trigger info: hist:keys=call_site.sym:vals=hitcount,n.hex:sort=hitcount\n"
	     "{ call_site: [ffffffff81000000] f } hitcount:          4  n:        100\n");
	cr_expect_str_eq(only_caller(), "f");
	cr_expect_eq(result.valued, 0);
}

Test(layouts, an_arrow_in_the_kernels_log_is_no_call)
{
	expect_rows("[    1.000000] eth0 <- switch\n[    2.000000] traced <-f\n", "traced f - -1 1\n", 1);
}

Test(layouts, a_stack_is_not_joined_across_lost_messages)
{
	expect_rows("[ 1.0] " CPU0 "a: x=1\n[ 1.0] " CPU1 "b: x=1\n[ 1.0] " CPU0 "<stack trace>\n"
		    "[ 1.0]  => here\n[ 1.0] host systemd-journald[3]: Missed 9 kernel messages\n"
		    "[ 1.0]  => far\n[ 1.0] " CPU1 "<stack trace>\n[ 1.0]  => there\n[ 1.0]  => f\n",
		    "a ? sh 10 1\nstack-trace f cat 11 1\n", 1);
	cr_expect_eq(report.losses[SIDE_AFTER].gaps, 1);
}

#define WAKER	"          <idle>-0       [000] d.h1.     2.000000: "
#define SLEPT	"sched_blocked_reason: pid=11 iowait=1 caller=f+0x1/0x2\n"

Test(layouts, a_blocked_reason_is_the_sleepers)
{
	static const char *const cases[][2] = {
		{ CPU1 "e: x=1\n" WAKER SLEPT, "cat" },
		{ WAKER SLEPT CPU1 "e: x=1\n", "cat" },
		{ WAKER SLEPT WAKER "sched_wakeup: comm=a b pid=11 prio=120 target_cpu=000\n", "a b" },
		{ "<...>-11 [001] 1.0: sched_switch: prev_comm=c prev_pid=11 prev_prio=1\n" WAKER SLEPT, "c" },
		{ WAKER SLEPT WAKER "<stack trace>\n => try_to_wake_up\n => complete\n", "<...>" },
		{ CPU1 SLEPT, "cat" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		char expected[64];

		sprintf(expected, "sched_blocked_reason f %s 11 1\n", cases[i][1]);
		expect_rows(cases[i][0], expected, 0);
		cr_expect_str_eq(folded(), "f;sched_blocked_reason 1\n");
	}
	expect_rows(WAKER "sched_blocked_reason: pid=11 iowait=0 caller=0x0\n"
		    WAKER "<stack trace>\n => try_to_wake_up\n => complete\n", "", 0);
}

Test(layouts, more_nameless_sleepers_than_can_wait_are_all_counted)
{
	char *text = NULL;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	for (int i = 0; i < 2500; i++)
		fputs(WAKER SLEPT, out);
	fclose(out);
	expect_rows(text, "sched_blocked_reason f <...> 11 2500\n", 0);
	free(text);
}
