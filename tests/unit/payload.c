// SPDX-License-Identifier: GPL-2.0-or-later
#include "fixture.h"

TestSuite(payload, .fini = fixture_free);

Test(payload, the_caller_is_found_in_every_spelling)
{
	static const char *const cases[][2] = {
		{ "e: a=1 caller=f+0x5c/0xa0", "f+0x5c/0xa0" },
		{ "e: caller=f+0x5c/0xa0 [mod] b=2", "f+0x5c/0xa0 [mod]" },
		{ "e: caller=f [mod] (tail)", "f [mod] (tail)" },
		{ "e: caller=?", "?" },
		{ "e: caller=\"f+0x1/0x2 [mod]\"", "f+0x1/0x2 [mod]" },
		{ "e: a=1, caller=f, caller2=g", "f" },
		{ "e: caller=f<-g<-h", "f" },
		{ "e: caller0=here caller1=f caller2=g", "f" },
		{ "e: call_site=f.part.0+0x26/0x1c0 ptr=1", "f.part.0+0x26/0x1c0" },
		{ "e: call_site=ffffffff8123abcd ptr=1", "ffffffff8123abcd" },
		{ "e:    (f+0x26) call_site=f+0x26 ptr=1", "f+0x26" },
		{ "e: cpu=1 callsite=f+0x1/0x2 func=g", "f+0x1/0x2" },
		{ "e: skbaddr=1 location=f+0x1/0x2 reason: X", "f+0x1/0x2" },
		{ "e: dev 8,1 ino 2 caller f+0x1/0x2", "f+0x1/0x2" },
		{ "e: here <- f_a <- g", "f_a" },
		{ "here: here <- f", "f" },
		{ "bprint: here: here <- f", "f" },
		{ "e: state 3 <- f+0x1/0x2 [m] and more", "f+0x1/0x2 [m]" },
		{ "e: <- f+0x1/0x2", "f+0x1/0x2" },
		{ "xfs_ilock: flags ILOCK_EXCL caller iput", "iput" },
		{ "xfs_ilock: flags ILOCK_EXCL caller xfs_f [xfs]", "xfs_f [xfs]" },
		{ "e: caller f_a", "f_a" },
		{ "e: n: 5, caller:f+0x1/0x2", "f+0x1/0x2" },
		{ "e: n: 5 caller:(f+0x1/0x2)", "f+0x1/0x2" },
		{ "e: (caller: poll)", "poll" },
		{ "e: caller: f, n: 5", "f" },
		{ "e: caller: f n: 5", "f" },
		{ "e: caller = f", "f" },
		{ "e: called from f+0x1/0x2", "f+0x1/0x2" },
		{ "e: caller is f+0x1/0x2", "f+0x1/0x2" },
		{ "xe_pm_runtime_get: dev=0 caller_function=f+0x1/0x2 [xe]", "f+0x1/0x2 [xe]" },
		{ "xchk_op_error: error -5 ret_ip f+0x1/0x2 [xfs]", "f+0x1/0x2 [xfs]" },
		{ "e: ret_ip f", "f" },
		{ "rwmmio_read: g+0x1/0x2 [m] -> f+0x3/0x4 width=32", "f+0x3/0x4" },
		{ "rwmmio_write: f+0x3/0x4 width=32", "f+0x3/0x4" },
		{ "musb_readb: f+0x1/0x2: 00000000abcdef01 + 0060: 80", "f+0x1/0x2" },
		{ "afs_call: c=00000001 GET r=2 o=1 sp=f+0x1/0x2", "f+0x1/0x2" },
		{ "fgraph_retaddr_entry: --> traced (1) <- f", "f" },
		{ "e: (f+0x6e/0xa0 <- probed) fd=3", "f+0x6e/0xa0" },
		{ "e: (probed+0x4/0x60 <ffffffff81000000>) caller=f+0x1/0x2", "f+0x1/0x2" },
		{ "traced <-f", "f" },
		{ "traced+0x4/0x8 [m] <ffffffff81000000> <-f+0x1/0x2 [m] <ffffffff82000000>",
		  "f+0x1/0x2 [m]" },
		{ "traced(a=0x1, b=2) <-f", "f" },
		{ "function:      traced <-- f", "f" },
		{ "printer+0x4/0x8: caller=f", "f" },
		/* None of these names a caller. */
		{ "e: syscaller=f", "" },
		{ "e: caller=1", "" },
		{ "e: location=home", "" },
		{ "e: the caller is busy", "" },
		{ "sched_switch: prev_comm=a caller=x prev_pid=1", "" },
		{ "tracing_mark_write: B|12|start caller=com.example a <- b", "" },
		{ "block_bio_remap: 8,0 W 100 + 8 <- (8,1) 50", "" },
		{ "sys_openat -> 0x3", "" },
		{ "e: waiting for caller thread", "" },
		{ "e: caller: not known here", "" },
		{ "e: caller: pid=5", "" },
		{ "e: called from user_space", "" },
		{ "e: g+0x1/0x2 -> f+0x3/0x4", "" },
		{ "e: sp=f+0x1/0x2", "" },
		{ "e: state link_down <- link_up", "" },
		{ "e: low <- mid <- high", "" },
		{ "e: SPK_L <- MIX_L <- DAC_L", "" },
		{ "e: rx_a <- rx_b <- rx_c (3 bytes)", "" },
		{ "e: 0xffff888000001000 <- 0xffff888000002000", "" },
		{ "e: base+0x10 <- 0xdeadbeef", "" },
		{ "snd_soc_dapm_path: *Ear Out <- Playback Switch <- DAC A", "" },
		{ "snd_soc_dapm_path:  spk_l <- mix_l <- dac_l", "" },
		{ "target_cmd_complete: iqn.2000-01.org.example:a <- LUN 000 tag 0x1", "" },
	};

	/* A line is understood one way when it is new, and another when it repeats. */
	for (size_t i = 0; i < 2 * ARRAY_SIZE(cases); i++) {
		const char *const *test = cases[i / 2];
		char text[512];

		sprintf(text, CPU0 "%s\n" CPU0 "%s\n", test[0], test[0]);
		report.keep = KEY_SITE;
		report.filter.skips = i % 2 ? (char *[]){ "none", NULL } : NULL;
		feed(text);
		cr_expect_str_eq(only_caller(), test[1], "%s gave %s", test[0], only_caller());
		cr_expect_eq(result.unread, 0, "%s", test[0]);
		fixture_free();
	}
}

Test(payload, chains_and_stack_fields_give_stacks)
{
	report.keep = KEY_STACK;
	feed(CPU0 "a: caller=f caller2=g caller3=0x0\n"
	     CPU0 "b: here <- f+0x1/0x2 [m] <- g\n"
	     CPU0 "rwmmio_read: g+0x1/0x2 -> f+0x3/0x4 width=32\n"
	     CPU0 "call: probe=c value=0 caller=f stack=c+0x4/0x8;f;g [m] (tail);?\n");
	cr_expect_str_eq(folded(), "g;f;a 1\ng;f [m];here;b 1\n?;g [m];f;c 1\ng;f;rwmmio_read 1\n");
}

Test(payload, the_last_value_is_the_latest_whichever_cpu_had_it)
{
	const struct tally *tally;

	*options.value_fields = "n";
	feed("sh-1 [001] 1.0: e: caller=f an=9 n=-5\n"
	     "sh-1 [001] 2.0: e: caller=f n=0x10\n"
	     "sh-1 [000] 2.0: e: caller=f n=7\n"
	     "sh-1 [000] 2.0: e: caller=f n=0000ffff\n");
	tally = &((struct cell *)map_first(&report.profile.cells))->tally;
	cr_expect(tally->count == 4 && tally->sum == 18);
	cr_expect(tally->least == -5 && tally->greatest == 16 && tally->last == 7);
}

Test(payload, a_sum_that_overflows_is_not_shown_as_a_number)
{
	*options.value_fields = "n";
	feed(CPU0 "e: caller=f n=9223372036854775807\n" CPU0 "e: caller=f n=1\n");
	cr_expect(strstr(render(format_named("table"), DEFAULT_KEYS), "overflow"));
	cr_expect_not(strstr(render(format_named("json"), DEFAULT_KEYS), "\"sum\""));
}

Test(payload, a_cut_line_never_makes_up_a_caller)
{
	static const char text[] = CPU0 "e: x=1 caller=first\n" CPU0 "e: x=1 caller=second+0x1/0x22\n";

	for (size_t len = strchr(text, '\n') + 2 - text; len < strlen(text); len++) {
		const struct cell *cell;

		cr_assert_eq(try_feed(text, len), 0);
		cr_expect(result.cut && map_count(&report.profile.cells));
		map_for_each(cell, &report.profile.cells)
			cr_expect(!strcmp(cell->key.caller->name, "first") ||
				  !strcmp(cell->key.caller->name, "second"), "cut at %zu", len);
		fixture_free();
	}
}

Test(payload, more_callers_than_the_caches_hold_are_all_counted)
{
	enum { CALLERS = 40000 };
	const struct cell *cell;
	char *text = NULL;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	for (int i = 0; i < 2 * CALLERS; i++)
		fprintf(out, "%16s-%-7d [000] ..... 1.000000: e: caller=f%d\n", "sh", i % 999, i % CALLERS);
	fclose(out);
	feed(text);
	free(text);

	cr_assert_eq(map_count(&report.profile.cells), CALLERS);
	map_for_each(cell, &report.profile.cells)
		if (cell->tally.count != 2)
			cr_assert_fail("%s", cell->key.caller->name);
}

Test(payload, a_line_that_begins_like_an_earlier_one_has_its_own_caller)
{
	static const char *const cases[][2] = {
		{ "e: callee=f caller=f", "e: callee=f caller=g" },
		{ "e: (t+0x0/0x9) n=1 caller=f", "e: (t+0x0/0x9) n=1 caller=g" },
		{ "e: (t+0x0/0x9) caller=f n=1", "e: (t+0x0/0x9) caller=g n=1" },
		{ "e: (f+0x1/0x9 <- t) n=1", "e: (g+0x1/0x9 <- t) n=1" },
		{ "e: t+0x1/0x9 <- f+0x1/0x9", "e: t+0x1/0x9 <- f+0x1/0x9 caller=g" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		const struct cell *cell;
		char text[1024];

		fixture_free();
		sprintf(text, CPU0 "%s\n" CPU0 "%s\n" CPU0 "%s\n", cases[i][0], cases[i][1], cases[i][0]);
		feed(text);
		cr_expect_eq(map_count(&report.profile.cells), 2, "%s", text);
		map_for_each(cell, &report.profile.cells)
			cr_expect_str_eq(cell->key.caller->name, cell->tally.count == 2 ? "f" : "g", "%s", text);
	}
}
