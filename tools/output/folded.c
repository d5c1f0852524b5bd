// SPDX-License-Identifier: GPL-2.0-or-later
/* "outer;inner;event COUNT", as flamegraph.pl reads it. A diff has two counts, before and after. */
#include "model/samples.h"
#include "output/escape.h"
#include "output/format.h"

struct folded {
	struct sampler sampler;
	FILE *out;
	bool is_diff;
};

static s64 weight(const struct sample *sample, enum side side, enum order order)
{
	const s64 *metrics = sample->metrics[side];

	if (!sample->watch)
		return metrics[metric_of(order)];
	return watch_is_memory(sample->watch) ? metrics[METRIC_LIVE_BYTES] :
						metrics[METRIC_HELD_NS] / NSEC_PER_USEC;
}

static int print_sample(struct sampler *sampler, const struct sample *sample)
{
	const struct folded *folded = (struct folded *)sampler;

	for (u32 i = 0; i < sample->depth; i++) {
		if (i)
			fputc(';', folded->out);
		escape_print(folded->out, sample->frames[i].text, ";");
	}
	if (folded->is_diff)
		fprintf(folded->out, " %lld", weight(sample, SIDE_BEFORE, sampler->order));
	fprintf(folded->out, " %lld\n", weight(sample, SIDE_AFTER, sampler->order));
	return 0;
}

int folded_write(FILE *out, const struct report *report, const struct layout *layout)
{
	struct folded folded = {
		{ print_sample, layout->by, layout->order, false, false }, out, report->is_diff
	};

	/* Calls and holds are weighed in different units, so one graph cannot have both. */
	return shows_counts(report, layout) ? samples_of_calls(&folded.sampler, report) :
					      samples_of_holds(&folded.sampler, report);
}
