// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/phrase.h"
#include "output/shortfalls.h"
#include "output/units.h"

static struct phrase words_of(const struct probe *probe, enum side side, enum shortfall kind)
{
	static const char *const endings[NR_SHORTFALLS] = {
		[SHORT_MISSED] = "lost: more were under way than the probe could follow",
		[SHORT_UNRETURNED] = "lost with no return: the task exited inside the call, or the module was unloaded",
		[SHORT_FAULT] = "lost: the pointer to a string or a member was NULL, bad or paged out",
		[SHORT_CUT] = "lost: a string was too long for the condition to be decided",
		[SHORT_UNDER_WAY] = "not counted: still under way at the end",
	};
	s64 count = probe->shortfalls[side][kind];
	struct phrase words = {};

	phrase_add(&words, "", "%lld call%s %s", count, plural(count), endings[kind]);
	if (kind == SHORT_MISSED)
		phrase_add(&words, " ", "(%lld); give a greater --calls", probe->calls[side]);
	if (kind == SHORT_CUT)
		phrase_add(&words, " ", "from its first %d bytes", WC_MAX_TEXT);
	return words;
}

int shortfalls_walk(const struct report *report,
		    int (*visit)(void *data, const struct shortfall_remark *remark), void *data)
{
	const struct probe *probe;
	int err = 0;

	map_for_each(probe, &report->profile.probes) {
		if (!filter_wants_event(&report->filter, probe->name))
			continue;
		for (int side = NR_SIDES; side--;) {
			for (int kind = 0; kind < NR_SHORTFALLS && !err; kind++) {
				s64 count = probe->shortfalls[side][kind];

				if (count)
					err = visit(data, &(struct shortfall_remark){
						probe->name, side, kind, count, words_of(probe, side, kind).text
					});
			}
		}
	}
	return err;
}
