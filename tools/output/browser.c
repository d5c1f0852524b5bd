// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/browser.h"
#include "output/format.h"
#include "output/grid.h"
#include "output/histogram.h"
#include "output/units.h"
#include "output/value_words.h"

#define HEAD_ROWS 3	/* the summary, the keys and the titles */
#define HISTOGRAM_HEAD_ROWS 3	/* a blank line, a heading and the titles */

/*
 * The open or closed state of a node. Keyed by parent branch, label and cause, so it survives
 * each rebuilt tree.
 */
struct branch {
	bool open;
	char key[];
};

struct shown_line {
	const struct node *node;
	struct branch *branch;
	int depth;
};

/* There is a column of sums for each value. */
enum { RATE, COUNT, SHARE, TOTAL, MEAN, SLOWEST, SUMS, CALLER = SUMS + WC_MAX_VALUES, CAUSE, NR_COLUMNS };

/* The text of a node. For a probe on a glob, a root shows the function that was hit. */
static const char *label_of(const struct node *node)
{
	return node->key.text ?: event_target(node->key.root.event);
}

/* The value or the bucket of durations that a root stands for. Empty for other nodes. */
static struct phrase value_of(const struct node *node)
{
	const struct cell_key *key = &node->key.root;

	return key->has_bucket ? bucket_words(key->bucket) : key_value_words(key);
}

static s64 measure(const struct node *node, enum browser_order order)
{
	switch (order) {
	case BY_RATE:
		return MAX(0, node->count[SIDE_AFTER] - node->count[SIDE_BEFORE]);
	case BY_COUNT:
		return node->count[SIDE_AFTER];
	case BY_SUM:
		return node->weight[SIDE_AFTER];
	case BY_TIME:
		return node->sums ? node->sums->sums.time.sum : 0;
	default:
		return 0;
	}
}

static int compare_nodes(const void *left, const void *right, void *data)
{
	const struct node *a = *(const struct node *const *)left, *b = *(const struct node *const *)right;
	enum browser_order order = *(enum browser_order *)data;

	return COMPARE(measure(b, order), measure(a, order)) ?:
	       (order == BY_NAME ? 0 : COMPARE(measure(b, BY_COUNT), measure(a, BY_COUNT))) ?:
	       strcmp(label_of(a), label_of(b)) ?: cause_compare(a->key.cause, b->key.cause) ?:
	       strcmp(value_of(a).text, value_of(b).text);
}

static struct branch *get_branch(struct browser *browser, struct branch *parent, const struct node *node)
{
	struct branch *branch;
	char *key;
	int len = asprintf(&key, "%p %s\n%s\n%s", parent, label_of(node), value_of(node).text,
			   cause_words(node->key.cause).text);

	if (len < 0)
		return NULL;
	branch = map_find(&browser->branches, key, len);
	if (!branch) {
		branch = map_intern(&browser->branches, struct branch, key, key, len);
		if (branch)
			branch->open = !parent;
	}
	free(key);
	return branch;
}

static int add_lines(struct browser *browser, const struct node *first, struct branch *parent, int depth)
{
	const struct node **node;
	struct array nodes = {};
	int err = 0;

	for (; first && !err; first = first->next) {
		node = array_add(&nodes, sizeof(void *));
		if (node)
			*node = first;
		else
			err = -ENOMEM;
	}
	if (nodes.count)
		qsort_r(nodes.items, nodes.count, sizeof(void *), compare_nodes, &browser->order);

	array_for_each(node, &nodes) {
		struct branch *branch = err ? NULL : get_branch(browser, parent, *node);
		struct shown_line *line = branch ? array_add(&browser->lines, sizeof(*line)) : NULL;

		if (!line) {
			err = -ENOMEM;
			break;
		}
		*line = (struct shown_line){ *node, branch, depth };
		if (branch == browser->selected)
			browser->cursor = browser->lines.count - 1;
		if (branch->open)
			err = add_lines(browser, (*node)->children, branch, depth + 1);
	}
	free(nodes.items);
	return err;
}

static int lay_out(struct browser *browser)
{
	browser->lines.count = 0;
	browser->cursor = 0;
	return add_lines(browser, browser->tree.roots, NULL, 0);
}

int browser_update(struct browser *browser, const struct report *report, s64 interval_ns)
{
	const struct probe *probe;

	tree_free(&browser->tree);
	browser->interval_ns = interval_ns;
	browser->lost = report_losses(report, SIDE_AFTER).lost;
	browser->lost_handoffs = browser->has_causes ? report->losses[SIDE_AFTER].handoffs : 0;
	if (report->has_durations && !browser->has_durations && browser->order == BY_RATE)
		browser->order = BY_TIME;
	browser->has_durations |= report->has_durations;
	browser->under_way = 0;
	map_for_each(probe, &report->profile.probes) {
		browser->inexact |= probe->accuracy.inexact;
		browser->under_way += probe->shortfalls[SIDE_AFTER][SHORT_UNDER_WAY];
	}
	return tree_build(&browser->tree, report, DEFAULT_KEYS | (browser->by_value ? KEY_VALUE : 0),
			  ORDER_SUM) ?: lay_out(browser);
}

static void move(struct browser *browser, int key)
{
	const struct shown_line *lines = browser->lines.items, *line = &lines[browser->cursor];
	bool is_open = line->branch->open && line->node->children;
	size_t to = browser->cursor;

	switch (key) {
	case 'k': case PRESS_UP:
		to -= !!to;
		break;
	case 'j': case PRESS_DOWN:
		to++;
		break;
	case PRESS_PAGE_UP:
		to -= MIN(to, browser->page);
		break;
	case PRESS_PAGE_DOWN:
		to += browser->page;
		break;
	case 'g': case PRESS_HOME:
		to = 0;
		break;
	case 'G': case PRESS_END:
		to = SIZE_MAX;
		break;
	case 'l': case PRESS_RIGHT:
		to += is_open;
		line->branch->open = true;
		break;
	case 'h': case PRESS_LEFT:
		while (!is_open && line->depth && lines[to].depth >= line->depth)
			to--;
		line->branch->open = false;
		break;
	case '\n': case '\r': case ' ':
		line->branch->open = !line->branch->open;
		break;
	default:
		return;
	}
	browser->selected = lines[MIN(to, browser->lines.count - 1)].branch;
}

int browser_press(struct browser *browser, int key)
{
	if (key == 'r')
		browser->order = BY_RATE;
	else if (key == 'c')
		browser->order = BY_COUNT;
	else if (key == 's' && browser->has_sums)
		browser->order = BY_SUM;
	else if (key == 't' && browser->has_durations)
		browser->order = BY_TIME;
	else if (key == 'd')
		browser->hides_histogram = !browser->hides_histogram;
	else if (key == 'n')
		browser->order = BY_NAME;
	else if (key == 'p')
		browser->paused = !browser->paused;
	else if (browser->lines.count)
		move(browser, key);
	return lay_out(browser);
}

static double rate(const struct browser *browser, s64 calls)
{
	return browser->interval_ns > 0 ? (double)calls * NSEC_PER_SEC / (double)browser->interval_ns : 0;
}

static void add_sums(struct grid *grid, const struct sums *sums)
{
	grid_cell(grid, TOTAL, "%s", sum_label(&sums->time, "ns").text);
	grid_cell(grid, MEAN, "%s", mean_label(&sums->time).text);
	if (sums->time.flags & TALLY_RANGE)
		grid_cell(grid, SLOWEST, "%s", duration_label(sums->time.greatest).text);
	for (u32 i = 0; i < WC_MAX_VALUES && sums->set && !sums->mixed; i++)
		if (!value_is_duration(sums->set, i))
			grid_cell(grid, SUMS + i, "%s", sum_label(&sums->of[i].tally, "").text);
}

static void add_row(const struct browser *browser, struct grid *grid, const struct shown_line *line)
{
	const struct node *node = line->node;
	double now = rate(browser, measure(node, BY_RATE));
	struct phrase value = value_of(node);

	grid_cell(grid, RATE, "%8.*f", now && now < 100, now);
	grid_cell(grid, COUNT, "%9lld", node->count[SIDE_AFTER]);
	grid_cell(grid, SHARE, "%5.1f%%",
		  percent(node->count[SIDE_AFTER], browser->tree.view.total[SIDE_AFTER]));
	if (node->sums)
		add_sums(grid, &node->sums->sums);
	if (browser->has_sums && !(node->sums && node->sums->sums.set))
		grid_cell(grid, SUMS, "%lld", node->weight[SIDE_AFTER]);
	grid_cell(grid, CALLER, "%*s%c %s%s%s", 2 * line->depth, "",
		  !node->children ? ' ' : line->branch->open ? '-' : '+', label_of(node),
		  *value.text ? ": " : "", value.text);
	grid_end_with_cause(grid, CALLER, NULL, CAUSE, node->key.cause);
}

static void print_head(const struct browser *browser, FILE *out)
{
	static const char *const orders[] = { "rate", "count", "sum", "time", "name" };
	const s64 *total = browser->tree.view.total;

	fprintf(out, "%lld call%s, %.0f a second, %lld lost", total[SIDE_AFTER],
		plural(total[SIDE_AFTER]), rate(browser, MAX(0, total[SIDE_AFTER] - total[SIDE_BEFORE])),
		browser->lost);
	if (browser->under_way)
		fprintf(out, ", %lld under way", browser->under_way);
	if (browser->lost_handoffs)
		fprintf(out, ", %lld hand-off%s lost", browser->lost_handoffs, plural(browser->lost_handoffs));
	fprintf(out, "%s; by %s%s\n", browser->inexact ? ", not exact" : "", orders[browser->order],
		browser->paused ? "; paused" : "");
	fprintf(out, "q quit  p pause  arrows move and open  sort: r rate  c count%s%s  n name%s\n",
		browser->has_sums ? "  s sum" : "", browser->has_durations ? "  t time" : "",
		browser->has_durations ? "  d histogram" : "");
}

static int print_rows(const struct browser *browser, FILE *out)
{
	struct grid_column columns[NR_COLUMNS] = {
		{ "RATE/S", true }, { "COUNT", true }, { "SHARE", true }, { "TOTAL", true },
		{ "MEAN", true }, { "MAX", true }, [CALLER] = { "CALLER", false }, { "CAUSE", false },
	};
	const struct shown_line *lines = browser->lines.items;
	struct grid grid = GRID(columns, "");
	struct phrase titles[WC_MAX_VALUES];
	struct value_survey survey = {};

	for (size_t i = browser->first; i < MIN(browser->lines.count, browser->first + browser->page); i++) {
		add_row(browser, &grid, &lines[i]);
		if (lines[i].node->sums)
			value_survey_add(&survey, lines[i].node->sums->sums.set);
	}
	for (u32 i = 0; i < WC_MAX_VALUES; i++) {
		titles[i] = value_title(&survey, "SUM", i);
		columns[SUMS + i] = (struct grid_column){ titles[i].text, true };
	}
	return grid_print(&grid, out);
}

/* The histogram of the selected line, if it is wanted and fits in two thirds of the screen's @rows. */
static const s64 *shown_histogram(const struct browser *browser, size_t rows, size_t *height)
{
	const struct shown_line *lines = browser->lines.items;
	const struct timed_sums *sums = browser->lines.count ? lines[browser->cursor].node->sums : NULL;

	if (!sums || browser->hides_histogram || !histogram_count(sums->histogram) ||
	    HISTOGRAM_HEAD_ROWS + histogram_height(sums->histogram) > 2 * rows / 3)
		return NULL;
	*height = HISTOGRAM_HEAD_ROWS + histogram_height(sums->histogram);
	return sums->histogram;
}

int browser_draw(struct browser *browser, size_t rows, struct screen *screen)
{
	FILE *out = open_memstream(&screen->text, &screen->len);
	size_t count = browser->lines.count, height = 0;
	const s64 *histogram = shown_histogram(browser, rows, &height);
	int err;

	if (!out)
		return -ENOMEM;
	browser->page = MAX(rows - height, HEAD_ROWS + 1) - HEAD_ROWS;
	browser->first = MIN(browser->first, MIN(browser->cursor, count - MIN(count, browser->page)));
	if (browser->cursor >= browser->first + browser->page)
		browser->first = browser->cursor + 1 - browser->page;
	screen->marked = count ? HEAD_ROWS + browser->cursor - browser->first : 0;

	print_head(browser, out);
	err = print_rows(browser, out);
	if (!count)
		fputs("No calls yet.\n", out);
	if (histogram && !err) {
		fputs("\nDurations of the selected line:\n", out);
		err = histogram_print_durations(out, histogram);
	}
	return fclose(out) ? -ENOMEM : err;
}

void browser_free(struct browser *browser)
{
	tree_free(&browser->tree);
	map_free(&browser->branches);
	free(browser->lines.items);
}
