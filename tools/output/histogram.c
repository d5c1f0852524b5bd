// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/view.h"
#include "output/grid.h"
#include "output/histogram.h"
#include "output/units.h"

#define BAR_WIDTH 40

enum { FROM, TO, COUNT, BAR };

/* The buckets to show, and the greatest count in them. */
struct extent {
	int first, last;
	s64 most;
};

static struct extent extent_of(const s64 *counts, int nr_buckets)
{
	struct extent extent = { nr_buckets, 0, 1 };

	for (int i = 0; i < nr_buckets; i++)
		if (counts[i])
			extent = (struct extent){ MIN(extent.first, i), i, MAX(extent.most, counts[i]) };
	return extent;
}

size_t histogram_height(const s64 counts[NR_TIME_BUCKETS])
{
	struct extent extent = extent_of(counts, NR_TIME_BUCKETS);

	return MAX(extent.last - extent.first + 1, 0);
}

static int print_bars(FILE *out, const s64 *counts, int nr_buckets,
		      void (*add_bounds)(struct grid *grid, int bucket))
{
	static const struct grid_column columns[] = {
		{ "FROM", true }, { "TO", true }, { "COUNT", true }, { "", false },
	};
	static const char bar[BAR_WIDTH + 1] = "########################################";
	struct grid grid = GRID(columns, "");
	struct extent extent = extent_of(counts, nr_buckets);

	for (int i = extent.first; i <= extent.last; i++) {
		add_bounds(&grid, i);
		grid_cell(&grid, COUNT, "%lld", counts[i]);
		grid_cell(&grid, BAR, "%.*s",
			  MAX(!!counts[i], (int)(percent(counts[i], extent.most) * BAR_WIDTH / 100)), bar);
		grid_end_row(&grid);
	}
	return grid_print(&grid, out);
}

static void add_value_bounds(struct grid *grid, int bucket)
{
	s64 least, greatest;

	bucket_bounds(bucket, &least, &greatest);
	grid_cell(grid, FROM, "%lld", least);
	grid_cell(grid, TO, "%lld", greatest);
}

int histogram_print_values(FILE *out, const s64 counts[NR_BUCKETS])
{
	return print_bars(out, counts, NR_BUCKETS, add_value_bounds);
}

static void add_time_bounds(struct grid *grid, int bucket)
{
	grid_cell(grid, FROM, "%s", duration_label(time_bucket_least(bucket)).text);
	grid_cell(grid, TO, "%s", duration_label(time_bucket_greatest(bucket)).text);
}

int histogram_print_durations(FILE *out, const s64 counts[NR_TIME_BUCKETS])
{
	return print_bars(out, counts, NR_TIME_BUCKETS, add_time_bounds);
}
