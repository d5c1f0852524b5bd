// SPDX-License-Identifier: GPL-2.0-or-later
/* Recordings that begin and end with a list of holders. */
#include "fixture.h"

static char events[4096], *end = events;

TestSuite(moments, .fini = fixture_free);

static void emit(int second, const char *text)
{
	end += sprintf(end, "sh-1 [000] ..... %d.0: %s\n", second, text);
}

#define START		"moment: at=start "
#define END		"moment: at=end "
#define LIMIT		"watch=freq-qos object=policy0/max "
#define DEVICE		"watch=runtime-pm object=usb1 instance=usb "
#define CAP		LIMIT "value=400000 winner=1 age_ns=60000000000 id=7 task=thermal pid=6 " \
			"winning_ns=60000000000 effective=400000 caller=cool"
#define CHILD		DEVICE "value=1 winner=1 age_ns=9 effective=3 owner=child:a caller=?"
#define OPENER		DEVICE "value=2 winner=1 age_ns=9 id=4 task=a pid=2 effective=3 caller=open"

static void begin(const char *watch)
{
	end += sprintf(end, "sh-1 [000] ..... 100.0: " START "watch=%s listed=1 age_ns=1 lost=0\n", watch);
}

static const char *table(void)
{
	feed(events);
	cr_assert_eq(result.unread, 0);
	return squeezed_table(DEFAULT_KEYS);
}

static void expect_table(const char *wanted)
{
	const char *got = table();

	cr_expect(strstr(got, wanted), "%s", got);
	fixture_free();
}

Test(moments, a_steady_cap_is_held_for_the_whole_recording)
{
	begin("freq-qos");
	emit(100, START CAP);
	emit(104, END "whole=1");
	expect_table("> 400 MHz cool thermal (6) set 64 s ago, winning for 64 s\n");
	expect_table(" 1 4.0 s 4.0 s 4.0 s 0 0 cool\n");
}

Test(moments, bare_timestamps_of_a_recording_are_nanoseconds)
{
	end += sprintf(end, "sh-1 [000] 100000000000: " START CAP "\nsh-1 [000] 104000000000: " END "whole=1\n");
	expect_table("set 64 s ago");
}

Test(moments, a_hold_in_both_the_list_and_the_events_counts_once)
{
	begin("freq-qos");
	emit(100, START "late_ns=2000000000 " LIMIT "value=400000 winner=1 age_ns=500000000 id=7 effective=400000 caller=cool");
	emit(101, "hold: " LIMIT "id=7 action=acquire old=-1 new=400000 effective=400000 caller=cool");
	emit(104, END "whole=1");
	expect_table("CALLER\n 1 3.0 s 3.0 s 3.0 s 0 0 cool\n\n");
}

Test(moments, an_update_ends_a_listed_hold)
{
	begin("freq-qos");
	emit(100, START CAP);
	emit(101, "hold: " LIMIT "id=7 action=update old=400000 new=800000 effective=800000 caller=warm");
	emit(104, END "whole=1");
	expect_table(" 1 3.0 s 3.0 s 3.0 s 0 0 warm\n 1 1.0 s 1.0 s 1.0 s 0 0 cool\n");
}

Test(moments, an_effect_changes_the_winner_and_no_total)
{
	begin("freq-qos");
	emit(100, START CAP);
	emit(101, "hold: " LIMIT "id=0 action=effect old=0 new=0 effective=-1 caller=other");
	emit(104, END "whole=1");
	expect_table("max: no limit\n 400 MHz cool");
	expect_table("CALLER\n 1 4.0 s 1.0 s 4.0 s 0 0 cool\n\n");
}

Test(moments, nothing_is_held_only_if_the_list_was_whole_and_nothing_was_lost)
{
	begin("freq-qos");
	emit(100, START CAP);
	emit(101, "hold: " LIMIT "id=7 action=release old=400000 new=-1 effective=-1 caller=cool");
	expect_table("Nothing is held.");
	end += sprintf(end, "CPU:0 [LOST 3 EVENTS]\n");
	cr_expect_null(strstr(table(), "Nothing is held"));
}

Test(moments, an_owner_stays_until_the_count_or_the_last_list_says_otherwise)
{
	begin("runtime-pm");
	emit(100, START CHILD);
	emit(100, START OPENER);
	emit(101, "hold: " DEVICE "id=4 action=put old=2 new=1 effective=2 caller=close");
	expect_table("1 owned by child:a\n");

	emit(104, END DEVICE "value=5 winner=1 age_ns=9 effective=6 owner=child:b caller=?");
	emit(104, END "whole=1");
	expect_table("usb1: 6\n 5 owned by child:b\n 1 open a (2) held for 4.0 s\n\n");
}

Test(moments, owners_are_doubted_once_the_count_falls_below_them)
{
	begin("runtime-pm");
	emit(100, START CHILD);
	emit(100, START OPENER);
	emit(101, "hold: " DEVICE "id=4 action=put old=2 new=1 effective=1 caller=close");
	expect_table("usb1: 1\n 1 open a (2) held for 1.0 s\n\n");
}

Test(moments, neither_a_merged_hold_nor_one_from_an_interrupt_has_the_events_task)
{
	emit(1, "hold: " DEVICE "id=9 action=merge old=0 new=2 effective=2 caller=? [hub]");
	end += sprintf(end, "sh-1 [000] d.h1. 2.0: hold: " DEVICE "id=10 action=acquire old=0 new=1 effective=3 caller=isr\n");
	expect_table("usb1: 3\n 2 ? [hub] held for 1.0 s; puts matched to gets by module\n 1 isr hardirq: ? held for 0 ns\n");
}
