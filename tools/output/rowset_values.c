// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/rowset_values.h"
#include "util/row.h"

void put_value_key(struct draft *draft, const struct cell_key *key)
{
	if (key->text)
		put(draft, key->has_value ? "value_name" : "text", rowset_string(key->text));
	put_flag(draft, "text_cut", key->is_cut);
	if (key->has_bucket)
		put_number(draft, "bucket_ns", time_bucket_least(key->bucket));
}

void put_labels(struct draft *draft, const struct value_set *set)
{
	for (u32 i = 0; set && i < WC_MAX_VALUES; i++)
		put_text(draft, nth_key("label", i).text, set->labels[i]);
}

/* How many values to look at. */
static u32 nr_values(const struct row *row, enum side side)
{
	return row->sums[side] ? WC_MAX_VALUES : 1;
}

void put_sums(struct draft *draft, const struct row *row, enum side side, const char *suffix)
{
	const struct tally *time = row_time(row, side);

	for (u32 i = 0; i < nr_values(row, side); i++) {
		struct tally tally = row_value(row, side, i).tally;

		if (tally_has_sum(&tally) && !value_is_duration(row_value_set(row, side), i))
			put_number(draft, nth_suffixed_key("sum", i, suffix).text, tally.sum);
	}
	if (time_has_total(time)) {
		put_number(draft, nth_suffixed_key("total_ns", 0, suffix).text, time->sum);
		put_number(draft, nth_suffixed_key("mean_ns", 0, suffix).text, time->sum / time->count);
	}
}

static void put_histogram(struct draft *draft, const s64 counts[NR_TIME_BUCKETS])
{
	json_t *buckets = json_array();

	for (u32 i = 0; i < NR_TIME_BUCKETS; i++)
		if (counts[i])
			draft->failed |= json_array_append_new(buckets,
				json_pack("{sI sI sI}", "from_ns", time_bucket_least(i),
					  "to_ns", time_bucket_greatest(i), "count", counts[i]));
	put(draft, "durations", buckets);
}

void put_ranges(struct draft *draft, const struct row *row)
{
	const struct timed_sums *sums = row->sums[SIDE_AFTER];
	const struct tally *time = row_time(row, SIDE_AFTER);

	if (row->tally[SIDE_AFTER].flags & TALLY_LAST)
		put_number(draft, "last", row->tally[SIDE_AFTER].last);
	for (u32 i = 0; i < nr_values(row, SIDE_AFTER); i++) {
		struct value value = row_value(row, SIDE_AFTER, i);

		if (!(value.tally.flags & TALLY_RANGE) || value_is_duration(row_value_set(row, SIDE_AFTER), i))
			continue;
		put_number(draft, nth_suffixed_key("least", i, "").text, value.tally.least);
		put_text(draft, nth_suffixed_key("least", i, "_name").text, value.least_name);
		put_number(draft, nth_suffixed_key("greatest", i, "").text, value.tally.greatest);
		put_text(draft, nth_suffixed_key("greatest", i, "_name").text, value.greatest_name);
	}
	if (time->flags & TALLY_RANGE) {
		put_number(draft, "least_ns", time->least);
		put_number(draft, "greatest_ns", time->greatest);
	}
	if (sums && histogram_count(sums->histogram))
		put_histogram(draft, sums->histogram);
}

static u32 most_values(const struct report *report)
{
	const struct value_set *set;
	u32 most = 1;

	map_for_each(set, &report->value_sets)
		while (most < WC_MAX_VALUES && set->labels[most])
			most++;
	return most;
}

void value_columns(const struct report *report, void (*add)(void *data, const char *name), void *data)
{
	static const struct {
		const char *stem, *suffix;
		enum { ALWAYS, OF_ONE, OF_DIFF } when;
		enum { ONCE, EACH_VALUE, IF_TIMED } times;
	} columns[] = {
		{ "value_name", "", ALWAYS, ONCE },
		{ "text", "", ALWAYS, ONCE },
		{ "text_cut", "", ALWAYS, ONCE },
		{ "label", "", ALWAYS, EACH_VALUE },
		{ "sum", "", OF_ONE, EACH_VALUE },
		{ "sum", "_before", OF_DIFF, EACH_VALUE },
		{ "sum", "_after", OF_DIFF, EACH_VALUE },
		{ "least", "", OF_ONE, EACH_VALUE },
		{ "least", "_name", OF_ONE, EACH_VALUE },
		{ "greatest", "", OF_ONE, EACH_VALUE },
		{ "greatest", "_name", OF_ONE, EACH_VALUE },
		{ "bucket_ns", "", ALWAYS, IF_TIMED },
		{ "total_ns", "", OF_ONE, IF_TIMED },
		{ "total_ns", "_before", OF_DIFF, IF_TIMED },
		{ "total_ns", "_after", OF_DIFF, IF_TIMED },
		{ "mean_ns", "", OF_ONE, IF_TIMED },
		{ "mean_ns", "_before", OF_DIFF, IF_TIMED },
		{ "mean_ns", "_after", OF_DIFF, IF_TIMED },
		{ "least_ns", "", OF_ONE, IF_TIMED },
		{ "greatest_ns", "", OF_ONE, IF_TIMED },
		{ "durations", "", OF_ONE, IF_TIMED },
	};

	for (u32 index = 0; report->has_details && index < most_values(report); index++) {
		for (size_t i = 0; i < ARRAY_SIZE(columns); i++) {
			if (columns[i].when == (report->is_diff ? OF_ONE : OF_DIFF) ||
			    (index && columns[i].times != EACH_VALUE) ||
			    (columns[i].times == IF_TIMED && !report->has_durations))
				continue;
			add(data, nth_suffixed_key(columns[i].stem, index, columns[i].suffix).text);
		}
	}
}
