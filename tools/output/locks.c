// SPDX-License-Identifier: GPL-2.0-or-later
/* The text of the locks watch: cycles, and then each lock with its chain of holders and its waiters. */
#include "output/escape.h"
#include "output/holds_page.h"
#include "output/lock_words.h"
#include "output/units.h"

/* Every lock prints its chain of holders, so a long chain is cut to its first links and its root. */
#define LINKS_SHOWN 8

enum { WAIT_AGE, WAIT_WANTS, WAIT_CALLER, WAIT_MODULE, WAIT_TASK, WAIT_PROCESS, WAIT_CAUSE };

static const struct grid_column wait_columns[] = {
	{ "WAITED", true }, { "TO", false }, { "CALLER", false }, { "MODULE", false }, { "WAITER", false },
	{ "PROCESS", false }, { "CAUSE", false },
};

struct lock {
	const struct holder_row *first;	/* the row of the longest waiter */
	const struct link *link;	/* the wait with the newest word of the holder, or NULL */
	s64 waiters;
	size_t number;
};

static void print_line(FILE *out, const char *indent, struct phrase words)
{
	fputs(indent, out);
	escape_print(out, words.text, "");
	fputc('\n', out);
}

static struct label age_label(const struct hold *hold)
{
	struct label label = {};

	if (!hold->object->key.source->timeless)
		snprintf(label.text, sizeof(label.text), "%s%.40s", hold->older ? "over " : "",
			 duration_label(elapsed(hold->since, hold->object->key.source->now)).text);
	return label;
}

static void print_member(const struct holds_page *page, const struct link *link)
{
	const struct hold *hold = link->hold;
	const struct site *caller = hold->holder.caller;
	struct phrase words = waiter_words(hold);

	phrase_add(&words, " ", "waits in %s for %s", (page->layout->by & KEY_SITE ? caller : caller->function)->text,
		   lock_words(hold).text);
	phrase_add(&words, ", ", "%s", link->next == link ? "which it holds itself" : held_words(hold->wait).text);
	print_line(page->out, "  ", words);
}

static bool is_wanted_cycle(const struct holds_page *page, const struct link *link)
{
	for (size_t i = link->cycle_length; i; i--, link = link->next)
		if (holders_want_hold(&page->report->filter, link->hold))
			return true;
	return false;
}

static void print_cycle(const struct holds_page *page, const struct link *link)
{
	size_t length = link->cycle_length, shown = MIN(length, page->layout->limit ?: length);

	holds_page_source(page, link->hold->object->key.source);
	if (!link->is_deadlock)
		fputs("A cycle of waits, which was not seen to last:\n", page->out);
	else if (length == 1)
		fputs("DEADLOCK: a task waits for itself\n", page->out);
	else
		fprintf(page->out, "DEADLOCK: %zu tasks wait for each other\n", length);
	for (size_t i = 0; i < shown; i++, link = link->next)
		print_member(page, link);
	if (shown < length)
		fprintf(page->out, "  ... and %zu more\n", length - shown);
	fputc('\n', page->out);
}

static void print_cycles(const struct holds_page *page, bool deadlocks)
{
	const struct link *link;

	map_for_each(link, &page->links)
		if (link->leader == link && link->is_deadlock == deadlocks && is_wanted_cycle(page, link))
			print_cycle(page, link);
}

void holds_page_cycles(const struct holds_page *page)
{
	const struct link *link;

	print_cycles(page, true);
	/* A watch that has a filter lists only some of a cycle's tasks. */
	map_for_each(link, &page->links) {
		if (link->is_deadlock || !hold_is_deadlocked(link->hold) ||
		    !holders_want_hold(&page->report->filter, link->hold))
			continue;
		holds_page_source(page, link->hold->object->key.source);
		fputs("DEADLOCK: this task is in a cycle, which the report has only a part of\n", page->out);
		print_member(page, link);
		fputc('\n', page->out);
	}
	print_cycles(page, false);
}

static int print_root_stack(const struct holds_page *page, const struct stack *stack)
{
	static const struct grid_column columns[] = { {} };
	struct grid grid = GRID(columns, "  ");
	struct map stacks = {};
	int err;

	if (!stack || !(page->layout->by & KEY_STACK))
		return 0;
	stack = view_stack(&stacks, (struct stack *)stack, page->layout->by);
	grid_stack(&grid, 0, stack);
	err = grid_print(&grid, page->out);
	map_free(&stacks);
	return stack ? err : -ENOMEM;
}

static int print_chain(const struct holds_page *page, const struct link *link)
{
	const struct link *last = link->last;
	struct phrase words = link_words(last, page->layout->by);

	for (size_t i = 0; link != last && i < LINKS_SHOWN; i++, link = link->next)
		print_line(page->out, "  ", link_words(link, page->layout->by));
	if (link != last) {
		struct phrase gap = {};

		phrase_add(&gap, "", "... and so on through %zu more holder%s, to %s", link->steps,
			   plural((s64)link->steps), lock_words(last->hold).text);
		print_line(page->out, "  ", gap);
	}
	if (last->leader)
		phrase_add(&words, ": ", "see the %s above", last->is_deadlock ? "deadlock" : "cycle");
	print_line(page->out, "  ", words);
	return last->leader ? 0 : print_root_stack(page, last->hold->wait->stack);
}

static void add_waiter(struct grid *grid, const struct holder_row *row)
{
	const struct hold *hold = row->key.hold;
	const char *wants = hold->wait ? strchr(hold->wait->lock, '-') : NULL;

	if (hold->unexplained) {
		grid_cell(grid, WAIT_CALLER, "? (%lld from before the recording)", hold->value);
		grid_end_row(grid);
		return;
	}
	grid_cell(grid, WAIT_AGE, "%s", age_label(hold).text);
	if (wants)
		grid_cell(grid, WAIT_WANTS, "%s", wants + 1);
	holds_page_holder(grid, WAIT_CALLER, row);
	grid_end_with_cause(grid, WAIT_CALLER, row->key.holder.stack, WAIT_CAUSE, row->key.holder.cause);
}

static int print_lock(const struct holds_page *page, const struct lock *lock)
{
	struct phrase heading = lock_words(lock->link ? lock->link->hold : lock->first->key.hold);
	struct grid grid = GRID(wait_columns, "  ");
	size_t rows = 0, limit = page->layout->limit;
	int err;

	holds_page_source(page, lock->first->key.source);
	phrase_add(&heading, ": ", "%lld waiter%s", lock->waiters, plural(lock->waiters));
	print_line(page->out, "", heading);
	err = lock->link ? print_chain(page, lock->link) : 0;
	for (const struct holder_row *row = lock->first; row && holder_rows_together(lock->first, row);
	     row = map_next(row))
		if (rows++ < limit || !limit)
			add_waiter(&grid, row);
	err = holds_page_table(page->out, &grid, rows, limit) ?: err;
	fputc('\n', page->out);
	return err;
}

/* Rows come oldest first. If every wait's holder is stale, the youngest wait's is the least so. */
static void add_to_lock(const struct holds_page *page, struct lock *lock, const struct holder_row *row)
{
	const struct link *link = chains_find(&page->links, row->key.hold);

	lock->waiters = add_clamped(lock->waiters, row->value);
	if (link && (!lock->link || lock->link->hold->wait->stale || link->leader))
		lock->link = link;
}

static bool ends_in_deadlock(const struct lock *lock)
{
	return lock->link && hold_is_deadlocked(lock->link->last->hold);
}

static int compare_locks(const void *left, const void *right)
{
	const struct lock *a = left, *b = right;

	return COMPARE(ends_in_deadlock(b), ends_in_deadlock(a)) ?:
	       COMPARE(b->first->age_ns, a->first->age_ns) ?: COMPARE(a->number, b->number);
}

int holds_page_locks(const struct holds_page *page, const struct holder_row **row)
{
	const struct holder_row *first = *row;
	struct array locks = {};
	struct lock *lock = NULL;
	int err = 0;

	for (; *row && (*row)->key.watch == first->key.watch && (*row)->key.source == first->key.source;
	     *row = map_next(*row)) {
		if (!lock || !holder_rows_together(lock->first, *row)) {
			lock = array_add(&locks, sizeof(*lock));
			if (!lock) {
				err = -ENOMEM;
				break;
			}
			*lock = (struct lock){ .first = *row, .number = locks.count };
		}
		add_to_lock(page, lock, *row);
	}
	array_sort(&locks, sizeof(*lock), compare_locks);
	array_for_each(lock, &locks)
		err = err ?: print_lock(page, lock);
	free(locks.items);
	return err;
}
