// SPDX-License-Identifier: GPL-2.0-or-later
/* The keys of causes and interrupts, in rows and in events; and the flags of a trace's entries. */
#include "fixture.h"
#include "trace/abi.h"

TestSuite(notes, .fini = fixture_free);

#define CAUSE "cause=low+0x1/0x9\\x20[bat] cause_kind=work cause_hops=2 cause_task=a\\x20b cause_pid=7 "
#define WORDS "work queued by low [bat], in a b (7)\n"
#define HOLD "hold: watch=clk object=c id=1 action=acquire old=0 new=1 effective=1 "

static void expect_table(unsigned int by, const char *part)
{
	const char *text = squeezed_table(by);

	cr_expect(strstr(text, part), "no '%s' in:\n%s", part, text);
}

static void feed_flagged(const char *flags, const char *event)
{
	char line[512];

	snprintf(line, sizeof(line), "              sh-10      [000] %s     1.000000: %s\n", flags, event);
	feed(line);
}

Test(notes, every_kind_of_row_and_event_has_a_cause)
{
	static const char *const inputs[] = {
		"probe=p target=p count=1 sum=0 " CAUSE "caller=f\n",
		"watch=clk object=c value=1 winner=1 age_ns=1 effective=1 " CAUSE "caller=f\n",
		"watch=clk holds=1 held_ns=1 winning_ns=1 longest_ns=1 unchanged=0 stray=0 " CAUSE "caller=f\n",
		CPU0 "call: probe=p value=0 " CAUSE "caller=f\n",
		CPU0 "call: probe=p value=0 later=1 " CAUSE "later_still=1 caller=f stack=p;f\n",
		CPU0 "freq_qos_user_setting: cid=0 type=2 value=1 " CAUSE "caller=f\n",
		CPU0 HOLD CAUSE "caller=f\n",
		CPU0 WC_MOMENT_EVENT ": at=start watch=clk object=c value=1 winner=1 age_ns=1 id=1 effective=1 "
			CAUSE "caller=f\n",
	};

	for (size_t i = 0; i < ARRAY_SIZE(inputs); i++) {
		feed(inputs[i]);
		expect_table(DEFAULT_KEYS, WORDS);
		expect_table(DEFAULT_KEYS, " f");
		cr_expect_null(strstr(squeezed_table(KEY_EVENT | KEY_CALLER), "low"));
		fixture_free();
	}
}

Test(notes, a_cause_is_not_carried_over_to_the_next_event)
{
	feed(CPU0 "call: probe=p value=0 context=nmi handler=h " CAUSE "caller=f\n"
	     CPU0 "call: probe=p value=0 caller=g\n");
	expect_table(DEFAULT_KEYS, " f nmi: h " WORDS " 1 50.0% g sh\n");
}

Test(notes, no_text_in_a_cause_is_taken_for_the_caller)
{
	feed(CPU0 "call: probe=p value=0 cause=x cause_kind=work cause_task=(caller cause_stack=a<-b caller=f\n");
	cr_expect_str_eq(only_caller(), "f");
}

Test(notes, keys_that_make_no_sense_leave_the_line_unread)
{
	static const char *const lines[] = {
		CPU0 "call: probe=p value=0 cause= caller=f\n",
		CPU0 "call: probe=p value=0 cause=x caller=f\n",
		CPU0 "call: probe=p value=0 context= handler=h caller=f\n",
		CPU0 "call: probe=p value=0 cause=x cause_kind=work cause_hops=-1 caller=f\n",
		CPU0 "call: probe=p value=0 cause=x cause_kind=work cause_pid=one caller=f\n",
		CPU0 "call: probe=p value=0 cause=x+0x1/0x9 cause_kind=wo",
		"probe=p target=p count=1 sum=0 cause=x cause_kind=work cause_cut=yes caller=f\n",
		"table=pending used=1 size=1 lost=-1\n",
	};

	for (size_t i = 0; i < ARRAY_SIZE(lines); i++) {
		feed(lines[i]);
		cr_expect(result.unread == 1 && !map_count(&report.profile.cells), "%s", lines[i]);
		fixture_free();
	}
}

Test(notes, a_kind_of_a_later_module_is_still_shown)
{
	feed("probe=p target=p count=1 sum=0 cause=x cause_kind=tasklet cause_context=fiq caller=f\n");
	expect_table(DEFAULT_KEYS, " f handed over by x, in fiq: ?\n");
}

Test(notes, more_distinct_notes_than_the_cache_holds_keep_their_own_causes)
{
	char *text;
	size_t len;
	FILE *out = open_memstream(&text, &len);

	for (int i = 0; i < 10000; i++)
		fprintf(out, CPU0 "call: probe=p value=0 cause=x cause_kind=work cause_task=t cause_pid=%d caller=f\n",
			i % 5000);
	fclose(out);
	feed(text);
	free(text);
	cr_expect_eq(map_count(&report.profile.cells), 5000);
	expect_table(DEFAULT_KEYS, " 2 0.0% f sh work queued by x, in t (4999)\n");
}

Test(notes, the_flags_of_an_entry_mark_an_interrupt)
{
	static const char *const flags[][2] = {
		{ "d.h1.", " hardirq: ?\n" }, { "d.H1.", " hardirq: ?\n" }, { "..s1.", " softirq: ?\n" },
		{ "d.z1.", " nmi: ?\n" }, { "d.Z1.", " nmi: ?\n" }, { "bN.1.", " sh 10\n" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(flags); i++) {
		report.keep = KEY_PID;
		feed_flagged(flags[i][0], "kmalloc: call_site=f+0x1/0x9 ptr=0");
		expect_table(KEY_PID, flags[i][1]);
		fixture_free();
	}
}

Test(notes, a_breakpoint_is_not_taken_for_an_nmi)
{
	static const char *const events[] = {
		"mine: (f+0x1/0x9 <- g)", "call: probe=p value=0 caller=f", HOLD "caller=f",
	};

	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		feed_flagged("d.Z1.", events[i]);
		expect_table(KEY_TASK, " sh\n");
		fixture_free();
	}
	feed_flagged("d.Z1.", "call: probe=p value=0 context=nmi handler=h caller=f");
	expect_table(KEY_TASK, " nmi: h\n");
}

Test(notes, a_stack_is_joined_to_an_event_in_an_interrupt)
{
	report.keep = KEY_STACK;
	feed("sh-10 [000] d.h1. 1.0: call: probe=p value=0 context=hardirq handler=h caller=f\n"
	     "sh-10 [000] d.h1. 1.0: <stack trace>\n => p\n => f\n => h\n");
	cr_expect_str_eq(render(format_named("folded"), DEFAULT_KEYS | KEY_TASK), "hardirq: h;h;f;p 1\n");
}

Test(notes, a_merged_hold_has_no_cause)
{
	feed(CPU0 "hold: watch=clk object=c id=1 action=merge old=0 new=1 effective=1 " CAUSE "caller=f\n");
	expect_table(DEFAULT_KEYS, "1 f held for");
	cr_expect_null(strstr(squeezed_table(DEFAULT_KEYS), "low"));
}
