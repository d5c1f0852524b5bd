// SPDX-License-Identifier: GPL-2.0-or-later
#include "fixture.h"
#include "model/holders.h"

#define NR_IDS 6

static char events[1 << 20], *end = events;

TestSuite(holds, .fini = fixture_free);

static void emit(int second, const char *object, int id, const char *action, int old, int new,
		 int effective, const char *caller)
{
	end += sprintf(end, "sh-1 [000] %d.0: hold: watch=%s id=%d action=%s old=%d new=%d ", second,
		       object, id, action, old, new);
	end += sprintf(end, "effective=%d caller=%s\n", effective, caller);
}

#define LIMIT	"freq-qos object=policy0/max"
#define CLOCK	"clk object=uart"

static const struct hold *live_hold(const char *caller)
{
	const struct object *object = map_first(&report.holds.objects);
	const struct hold *hold;

	LIST_FOREACH(hold, &object->live, link)
		if (!strcmp(hold->holder.caller->name, caller))
			return hold;
	return NULL;
}

static const struct total *total_of(const char *caller)
{
	const struct total *total;

	map_for_each(total, &report.holds.totals)
		if (!strcmp(total->key.caller->name, caller))
			return total;
	cr_assert_fail("%s has no totals", caller);
	return NULL;
}

Test(holds, history_says_who_won_and_when)
{
	const struct object *object;
	const struct reign *reigns;
	const struct step *steps;

	emit(1, LIMIT, 1, "acquire", -1, 1200, 1200, "user");
	emit(2, LIMIT, 2, "acquire", -1, 400, 400, "thermal");
	emit(3, LIMIT, 2, "same", 400, 400, 400, "other");
	emit(5, LIMIT, 2, "update", 400, -1, 1200, "thermal");
	emit(9, LIMIT, 0, "stray", 0, 0, 1200, "other");
	report.keep = KEEP_HISTORY;
	feed(events);

	object = map_first(&report.holds.objects);
	steps = object->steps.items;
	reigns = object->reigns.items;
	cr_assert(object->steps.count == 3 && object->reigns.count == 3);
	cr_expect(steps[1].time == 2 * NSEC_PER_SEC && steps[1].effective == 400);
	cr_expect_str_eq(reigns[1].hold->holder.caller->name, "thermal");
	cr_expect(reigns[1].since == 2 * NSEC_PER_SEC && reigns[1].until == 5 * NSEC_PER_SEC);
	cr_expect(reigns[2].hold == live_hold("user") && reigns[2].until == 9 * NSEC_PER_SEC);
	cr_expect_eq(LIST_FIRST(&object->ended)->until, 5 * NSEC_PER_SEC);
	cr_expect(total_of("other")->unchanged == 1 && total_of("other")->stray == 1);
}

Test(holds, a_limit_from_before_the_recording_is_pinned_on_nobody)
{
	emit(1, LIMIT, 1, "acquire", -1, 1200, 400, "user");
	emit(2, LIMIT, 2, "acquire", -1, 400, 400, "tie");
	feed(events);
	cr_expect(live_hold("?")->winner && live_hold("?")->value == 400);
	cr_expect(live_hold("tie")->winner && !live_hold("user")->winner);

	fixture_free();
	emit(3, LIMIT, 7, "release", 400, -1, 400, "whoever");
	feed(events);
	cr_expect_null(live_hold("?"));
}

Test(holds, counts_pair_until_a_put_comes_from_elsewhere)
{
	emit(1, CLOCK, 1, "acquire", 0, 1, 1, "brief");
	emit(2, CLOCK, 1, "release", 1, 0, 0, "brief");
	emit(3, CLOCK, 2, "acquire", 0, 1, 3, "open");
	feed(events);
	cr_expect(!live_hold("brief") && !live_hold("open")->object->unpaired);
	cr_expect_eq(live_hold("?")->value, 2);

	fixture_free();
	emit(4, CLOCK, 3, "put", 0, -1, 2, "close");
	feed(events);
	cr_expect(live_hold("open")->object->unpaired && live_hold("close")->value == -1);
}

Test(holds, a_section_counts_its_own_length_and_the_longest_wins)
{
	emit(1, "irqs-off object=cpu0", 1, "acquire", 0, 900, 900, "slow");
	emit(2, "irqs-off object=cpu0", 2, "acquire", 0, 200, 900, "quick");
	feed(events);
	cr_expect(live_hold("slow")->winner && !live_hold("quick")->winner && !live_hold("?"));
	cr_expect_eq(total_of("slow")->held_ns, 900);
	cr_expect(strstr(render(format_named("table"), DEFAULT_KEYS),
			 "> 900 ns  slow   sh (1)  ended 1.0 s ago"));
}

Test(holds, a_random_run_agrees_with_a_second_by_second_count)
{
	int values[NR_IDS] = {}, owners[NR_IDS] = {}, effective = -1;
	s64 held[NR_IDS] = {}, won[NR_IDS] = {};
	char name[16];

	for (int second = 0; second < 4000; second++) {
		int id = (int)random_below(NR_IDS), new = (int)random_below(5) * 100, old = values[id];
		int caller = (int)random_below(NR_IDS);

		for (int i = 0; i < NR_IDS; i++) {
			held[owners[i]] += values[i] ? NSEC_PER_SEC : 0;
			won[owners[i]] += values[i] == effective ? NSEC_PER_SEC : 0;
		}
		values[id] = new;
		owners[id] = new == old ? owners[id] : caller;
		effective = -1;
		for (int i = 0; i < NR_IDS; i++)
			if (values[i] && (effective < 0 || values[i] < effective))
				effective = values[i];

		sprintf(name, "c%d", caller);
		emit(second, LIMIT, id + 1, !old ? (new ? "acquire" : "stray") :
		     !new ? "release" : new == old ? "same" : "update", old, new, effective, name);
	}
	feed(events);

	for (int i = 0; i < NR_IDS; i++) {
		sprintf(name, "c%d", i);
		cr_expect_eq(total_of(name)->held_ns, held[i]);
		cr_expect_eq(total_of(name)->winning_ns, won[i]);
	}
	cr_expect_null(live_hold("?"));
}
