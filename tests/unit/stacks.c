// SPDX-License-Identifier: GPL-2.0-or-later
#include "fixture.h"

/* What lacks_callers must be on @machine, if the right caller is @caller. */
static unsigned int lack_of(const char *caller, unsigned int machine)
{
	return strcmp(caller, "?") ? 0 : machine;
}

#define IRQ0	"              sh-10      [000] d.h1.     1.000000: "
#define STACK	"<stack trace>\n"

static void keep_stacks(void)
{
	report.keep = KEY_STACK;
}

TestSuite(stacks, .init = keep_stacks, .fini = fixture_free);

static const char *caller_with(const char *text, int level, char *skip)
{
	char *skips[2] = { skip };

	fixture_free();
	report.filter = (struct filter){
		.has_level = level >= 0, .level = level, .skips = skip ? skips : NULL,
	};
	feed(text);
	report.filter.skips = NULL;
	return only_caller();
}

Test(stacks, a_block_joins_the_event_of_its_cpu_and_context)
{
	feed(CPU0 "a: x=1\n" CPU1 "b: x=1\n" IRQ0 "c: x=1\n"
	     IRQ0 STACK " => in_c\n => calls_c\n"
	     CPU1 STACK " => in_b\n => calls_b\n"
	     CPU0 STACK " => in_a\n => calls_a\n"
	     CPU0 "<user stack trace>\n =>  <00007fb527fffad7>\n");
	cr_expect_str_eq(folded(), "calls_a;in_a;a 1\ncalls_b;in_b;b 1\ncalls_c;in_c;c 1\n");
	cr_expect_eq(result.unread, 0);
}

Test(stacks, a_block_after_a_loss_is_not_the_last_events)
{
	feed(CPU0 "a: x=1\nCPU:0 [LOST 3 EVENTS]\n" CPU0 STACK " => f\n => g\n");
	cr_expect_str_eq(folded(), "g;f;stack-trace 1\n");
	cr_expect(report.losses[0].lost == 3 && report.losses[0].callerless == 1);
}

Test(stacks, a_block_of_a_filtered_event_is_not_another_events)
{
	feed(CPU1 "kmalloc: x=1\n" CPU0 "a: x=1\n"
	     CPU0 STACK " => trace_event_raw_event_kmalloc\n => f\n => g\n");
	cr_expect_str_eq(folded(), "g;f;stack-trace 1\n");
}

Test(stacks, tracer_frames_never_count)
{
	static const char *const tracers[] = {
		" => trace_event_buffer_commit\n => trace_event_raw_event_e\n => __traceiter_e\n",
		" => kprobe_trace_func\n => kprobe_ftrace_handler\n => 0xffffffffc040a0de\n",
		" => trace_event_raw_event_synth\n => action_trace\n => event_hist_trigger\n => event_triggers_call\n",
		" => function_stack_trace_call\n => [FTRACE TRAMPOLINE]\n",
		" => kprobe_int3_handler\n => do_int3\n => exc_int3\n => asm_exc_int3\n",
	};

	for (size_t i = 0; i < ARRAY_SIZE(tracers); i++) {
		char text[512];

		sprintf(text, CPU0 "e: x=1\n" CPU0 STACK "%s => here\n => f\n => g\n", tracers[i]);
		cr_expect_str_eq(caller_with(text, -1, NULL), "f", "%s", text);
		cr_expect_str_eq(caller_with(text, 0, NULL), "here", "%s", text);
	}
}

Test(stacks, a_caller_that_an_arm64_kprobes_stack_lacks_is_put_back)
{
	feed(CPU0 "p: (probed+0x0/0x60) caller=f+0x1/0x2\n" CPU0 STACK " => probed\n => g\n");
	cr_expect_str_eq(folded(), "g;f;probed;p 1\n");
}

#define OFF0	"              sh-10      [000] d....     1.000000: "
#define BRK	" => kprobe_breakpoint_handler\n => brk_handler\n => el1h_64_sync\n"
#define THREAD	" => probed\n => g\n => kthread\n => ret_from_fork\n"

Test(stacks, a_probe_in_an_arm64_prologue_has_no_caller)
{
	static const char *const cases[][2] = {
		{ OFF0 "p: (probed+0x0/0x80)\n" OFF0 STACK BRK THREAD, "?" },
		{ OFF0 "p: (probed+0x8/0x80)\n" OFF0 STACK THREAD, "?" },
		{ OFF0 "p: (ffff800008001000)\n" OFF0 STACK THREAD, "?" },
		{ CPU0 "p: (probed+0x4/0x80)\n" CPU0 STACK " => probed\n => g\n => el0t_64_sync\n", "?" },
		/* Past the prologue, from ftrace's trampoline, or with no probe. */
		{ OFF0 "p: (probed+0x60/0x80)\n" OFF0 STACK BRK THREAD, "g" },
		{ OFF0 "p: (probed+0x4/0x80)\n" OFF0 STACK " => ftrace_caller\n" THREAD, "g" },
		{ OFF0 "p: x=1\n" OFF0 STACK " => probed\n => g\n => el0t_64_sync\n", "g" },
		/* x86, by the flags, the address, the outermost frame, or an earlier stack. */
		{ CPU0 "p: (probed+0x0/0x80)\n" CPU0 STACK THREAD, "g" },
		{ OFF0 "p: (ffffffff81001000)\n" OFF0 STACK THREAD, "g" },
		{ OFF0 "p: (probed+0x0/0x80)\n" OFF0 STACK THREAD " => ret_from_fork_asm\n", "g" },
		{ OFF0 "p: (probed+0x0/0x80)\n" OFF0 STACK " => probed\n => g\n => do_syscall_64\n"
		  OFF0 "p: (probed+0x0/0x80)\n" OFF0 STACK THREAD, "g" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		cr_expect_str_eq(caller_with(cases[i][0], -1, NULL), cases[i][1], "%s", cases[i][0]);
		cr_expect_eq(result.lacks_callers, lack_of(cases[i][1], SITE_ARM64), "%s", cases[i][0]);
	}
}

Test(stacks, the_machine_is_told_from_the_end_of_a_deep_stack)
{
	char text[1024], *p = stpcpy(text, OFF0 "p: (probed+0x0/0x80)\n" OFF0 STACK " => probed\n");

	for (int i = 0; i < 60; i++)
		p = stpcpy(p, " => g\n");
	strcpy(p, " => do_syscall_64\n");
	cr_expect_str_eq(caller_with(text, -1, NULL), "g");
}

#define PROBE(offset)	CPU0 "p: (probed+" offset "/0x80)\n" CPU0 STACK
#define FTRACE		" => kprobe_trace_func\n => kprobe_ftrace_handler\n => 0xffffffffc00000e3\n"
#define SYSCALL		" => do_syscall_64\n => entry_SYSCALL_64_after_hwframe\n"
#define DISPATCHED	" => x64_sys_call\n" SYSCALL

Test(stacks, a_probe_in_an_x86_prologue_has_no_caller_with_frame_pointers)
{
	static const struct {
		const char *text, *caller;
		bool is_doubted;
	} cases[] = {
		{ PROBE("0x0") " => probed\n" DISPATCHED, "?", false },
		{ PROBE("0x4") FTRACE " => probed\n => g\n" DISPATCHED, "?", false },
		{ CPU0 "p: (ffffffff81001000)\n" CPU0 STACK " => probed\n => g\n" DISPATCHED, "?", false },
		{ PROBE("0x0") " => probed\n" DISPATCHED PROBE("0x0") THREAD, "?", false },
		{ "{ stacktrace:\n probed+0x5/0x80\n x64_sys_call+0x1/0x9\n do_syscall_64+0x1/0x9\n} hitcount: 1\n",
		  "?", false },
		/* Past the prologue, or with a tail call, which only a kernel with ORC makes. */
		{ PROBE("0x20") " => probed\n => g\n" DISPATCHED, "g", false },
		{ PROBE("0x0") " => probed\n => g\n => ksys_read\n" SYSCALL, "g", false },
		/* Either kernel could have made these. */
		{ PROBE("0x0") THREAD, "g", true },
		{ PROBE("0x0") " => probed\n => g\n => __x64_sys_exit_group\n" DISPATCHED, "g", true },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		cr_expect_str_eq(caller_with(cases[i].text, -1, NULL), cases[i].caller, "%s", cases[i].text);
		cr_expect_eq(result.lacks_callers, lack_of(cases[i].caller, SITE_X86), "%s", cases[i].text);
		cr_expect_eq(result.may_lack_callers, cases[i].is_doubted, "%s", cases[i].text);
	}
}

#define SOURCE_STACK	CPU0 STACK " => trace_event_raw_event_source\n => here\n => f\n"
#define MADE_STACK	CPU0 STACK " => trace_event_raw_event_synth\n => action_trace\n" \
			" => trace_event_raw_event_source\n => here\n => f\n"

Test(stacks, an_event_gets_its_stack_after_the_synthetic_events_that_it_sets_off)
{
	feed(CPU0 "source: x=1\n" CPU0 "made: x=1\n" MADE_STACK CPU0 "made: x=2\n" MADE_STACK SOURCE_STACK);
	cr_expect_str_eq(folded(), "f;here;made 2\nf;here;source 1\n");
}

Test(stacks, a_synthetic_event_with_no_stack_does_not_take_its_sources)
{
	feed(CPU0 "source: x=1\n" CPU0 "made: x=1\n" SOURCE_STACK);
	cr_expect_str_eq(folded(), "f;here;source 1\n");
	cr_expect_eq(report.losses[SIDE_AFTER].callerless, 1);
}

Test(stacks, a_synthetic_events_saved_stack_is_no_known_tasks)
{
	const struct cell *cell;

	feed(IRQ0 "slept: delta=12 stack=STACK:\n=> __schedule+0x1/0x9\n=> schedule+0x2/0x9\n=> f+0x3/0x9\n\n");
	cr_expect_str_eq(folded(), "f;schedule;__schedule;slept 1\n");
	cell = map_first(&report.profile.cells);
	cr_expect(!cell->key.task && !strcmp(cell->key.caller->name, "schedule"));
}

Test(stacks, level_and_skip_choose_the_caller)
{
	static const char text[] =
		CPU0 "e: call_site=wrap2.isra.0+0x1/0x2\n"
		CPU0 STACK " => here\n => wrap1\n => wrap2.isra.0\n => f\n => g\n";

	cr_expect_str_eq(caller_with(text, -1, NULL), "wrap2.isra.0");
	cr_expect_str_eq(caller_with(text, 1, NULL), "wrap1");
	cr_expect_str_eq(caller_with(text, -1, "wrap2"), "f");
	cr_expect_str_eq(caller_with(text, 1, "wrap*"), "f");
	cr_expect_str_eq(caller_with(text, 4, NULL), "g");
	cr_expect_str_eq(caller_with(text, 5, NULL), "?");
	cr_expect_str_eq(caller_with(CPU0 "e: caller=f\n", -1, "f"), "?");
}

Test(stacks, the_search_stops_at_an_interrupts_entry)
{
	static const char *const entries[] = { "asm_sysvec_apic_timer_interrupt", "el1h_64_irq" };

	for (size_t i = 0; i < ARRAY_SIZE(entries); i++) {
		char text[512];

		sprintf(text, IRQ0 "e: x=1\n" IRQ0 STACK " => here\n => tick\n => %s\n => victim\n",
			entries[i]);
		cr_expect_str_eq(caller_with(text, -1, "tick"), entries[i]);
		cr_expect_str_eq(caller_with(text, -1, "[tae]*"), "?");
		cr_expect_str_eq(caller_with(text, 3, NULL), "?");
	}
}

Test(stacks, a_stack_past_the_limit_ends_as_unknown)
{
	static char text[16 * MAX_FRAMES];
	char *p = stpcpy(text, CPU0 "p: (probed+0x0/0x1) caller=f\n" CPU0 STACK);

	for (int i = 0; i < 2 * MAX_FRAMES; i++)
		p = stpcpy(p, " => g\n");
	feed(text);
	cr_expect(starts_with(folded(), "?;g;g;"));
	cr_expect(strstr(render(format_named("tree"), DEFAULT_KEYS), "?"));
}
