/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Compares the rows of a watch with the ledger. An object's rows are right if each unit
 * that they claim can be given a unit of the ledger to itself, of which all that the row
 * says is true. That is a bipartite matching. A request of a limit is one unit.
 */
#ifndef WC_GUEST_MODEL_CHECK_H
#define WC_GUEST_MODEL_CHECK_H

#include <errno.h>
#include <signal.h>

#include "model_rows.h"

#define MAX_UNITS	256
/* Later faults are only counted. */
#define FAULTS_SHOWN	4
#define HISTORY_SHOWN	24

enum fault { WRONG, MISSING, STALE, UNSOUND, FAULTS };
/* NAMED and SHARED are both seen. A shared row names a module or a process, but no function. */
enum class { NAMED, SHARED, OWNED, UNEXPLAINED, CLASSES };

static const char *const fault_names[FAULTS] = { "wrong", "missing", "stale", "unsound" };

struct tally {
	const char *watch;
	const char *history;	/* its path, or NULL */
	long rounds, objects, faults[FAULTS], units[CLASSES];
};

struct object {
	const struct row *head;		/* its line in the ledger, which its holds follow */
	int nr_holds;
	bool is_limit;
	long effective;
	const struct row *rows[MAX_UNITS];
	int nr_rows;

	const struct row *claims[MAX_UNITS], *units[MAX_UNITS];
	int nr_claims, nr_units;
	int claim_of[MAX_UNITS];	/* for each unit, or -1 */
	bool is_tried[MAX_UNITS];
};

static bool same_text(const char *a, const char *b)
{
	return a && b ? !strcmp(a, b) : a == b;
}

static bool same_field(const struct row *a, const struct row *b, const char *key)
{
	return same_text(text_of(a, key), text_of(b, key));
}

/* Without KALLSYMS_ALL a variable is known only by its module. "*" is none of the fixture's. */
static bool is_owner(const char *claimed, const char *owner)
{
	if (same_text(owner, "*"))
		return !strstr(claimed, "[wc_model");
	return owner && same_text(claimed, *claimed == '[' ? strchr(owner, '[') : owner);
}

static bool is_process(const struct row *row, const struct row *hold)
{
	long tgid = number_or(row, "tgid", number_of(row, "pid"));
	char listed[32];

	/* An owner is any process that has the file open, which need not be the one that opened it. */
	snprintf(listed, sizeof(listed), ",%ld,", tgid);
	if (text_of(row, "owner") && text_of(hold, "open_in"))
		return strstr(text_of(hold, "open_in"), listed);
	return tgid > 0 && tgid == number_or(hold, "tgid", 0) &&
	       number_or(row, "exited", 0) == (kill(tgid, 0) && errno == ESRCH);
}

static bool is_true_of(const struct object *object, const struct row *row, const struct row *hold)
{
	if (object->is_limit && !(same_field(row, hold, "value") && same_field(row, hold, "winner") &&
				  same_field(row, hold, "idle_limit")))
		return false;
	return (!row->function || same_text(row->function, hold->function) ||
		(same_text(hold->function, "*") && !row->module)) &&
	       (!row->module || same_text(row->module, hold->module)) &&
	       (!text_of(row, "pid") || is_process(row, hold)) &&
	       (!text_of(row, "owner") || is_owner(text_of(row, "owner"), text_of(hold, "owner")));
}

/* Finds the claim a unit, moving earlier claims to other units if it must. */
static bool assign(struct object *object, int claim)
{
	for (int unit = 0; unit < object->nr_units; unit++) {
		if (object->is_tried[unit] ||
		    !is_true_of(object, object->claims[claim], object->units[unit]))
			continue;
		object->is_tried[unit] = true;
		if (object->claim_of[unit] < 0 || assign(object, object->claim_of[unit])) {
			object->claim_of[unit] = claim;
			return true;
		}
	}
	return false;
}

static long weight_of(const struct object *object, const struct row *row)
{
	return object->is_limit ? 1 : number_of(row, "value");
}

/* Returns false if they do not fit. */
static bool add_units(const struct row **units, int *count, const struct row *row, long weight)
{
	if (weight < 1 || weight > MAX_UNITS - *count)
		return false;
	while (weight--)
		units[(*count)++] = row;
	return true;
}

static enum class class_of(const struct row *row)
{
	if (text_of(row, "owner"))
		return OWNED;
	if (row->function)
		return NAMED;
	return row->module || text_of(row, "pid") ? SHARED : UNEXPLAINED;
}

static bool is_well_formed(const struct object *object, const struct row *row)
{
	enum class class = class_of(row);

	return number_of(row, "effective") == object->effective &&
	       (object->is_limit || number_of(row, "winner") == 1) &&
	       number_or(row, "unexplained", 0) == (class == UNEXPLAINED) &&
	       !(class == OWNED && row->function);
}

/* A request at its default value asks for nothing, and needs no row. */
static bool asks_for_nothing(const struct row *row)
{
	return number_of(row, "value") == -1;
}

/* Returns FAULTS if there is none. */
static enum fault judge(struct object *object)
{
	for (const struct row *hold = object->head + 1; hold <= object->head + object->nr_holds; hold++)
		if (!add_units(object->units, &object->nr_units, hold, weight_of(object, hold)))
			return UNSOUND;
	if (!object->is_limit && object->nr_units != object->effective)
		return UNSOUND;
	if (object->nr_rows && !object->nr_units)
		return STALE;

	for (int i = 0; i < object->nr_rows; i++)
		if (!is_well_formed(object, object->rows[i]) ||
		    !add_units(object->claims, &object->nr_claims, object->rows[i],
			       weight_of(object, object->rows[i])))
			return WRONG;
	memset(object->claim_of, -1, sizeof(object->claim_of));
	for (int claim = 0; claim < object->nr_claims; claim++) {
		memset(object->is_tried, 0, sizeof(object->is_tried));
		if (!assign(object, claim))
			return WRONG;
	}
	for (int unit = 0; unit < object->nr_units; unit++)
		if (object->claim_of[unit] < 0 && !asks_for_nothing(object->units[unit]))
			return MISSING;
	return FAULTS;
}

static void show_history(const char *path, const struct row *head)
{
	struct rows history = read_rows(path);
	int left = HISTORY_SHOWN;

	for (struct row *row = history.row + history.count; left && row-- > history.row;) {
		row->is_judged = same_field(row, head, "board") &&
				 number_of(row, "places") >> number_of(head, "place") & 1;
		left -= row->is_judged;
	}
	for_each_row(row, history)
		if (row->is_judged)
			printf("  did:    %s\n", strstr(row->line, "round="));
	free_rows(history);
}

/* Returns whether to show it. */
static bool count_fault(struct tally *tally, enum fault fault, const struct row *row)
{
	if (tally->faults[fault]++ >= FAULTS_SHOWN)
		return false;
	printf("%s after round %ld: %s\n", fault_names[fault], tally->rounds, row->line);
	return true;
}

static void show_object(const struct tally *tally, const struct object *object)
{
	for (int i = 1; i <= object->nr_holds; i++)
		printf("  ledger: %s\n", object->head[i].line);
	for (int i = 0; i < object->nr_rows; i++)
		printf("  got:    %s\n", object->rows[i]->line);
	if (tally->history)
		show_history(tally->history, object->head);
}

static long kernel_value(const struct row *head)
{
	struct rows file;
	long value;

	if (!text_of(head, "effective_in"))
		return number_of(head, "effective");
	file = read_rows(text_of(head, "effective_in"));
	value = atol(file.row->line);
	free_rows(file);
	return value;
}

static int count_named(struct rows ledger, const struct row *row)
{
	int count = 0;

	for_each_row(head, ledger)
		count += same_field(head, row, "object");
	return count;
}

static void check_object(struct tally *tally, struct rows ledger, const struct row *head,
			 struct rows holders)
{
	struct object object = {
		.head = head, .is_limit = text_of(head, "limit"), .effective = kernel_value(head),
	};
	bool is_unique = count_named(ledger, head) == 1;
	enum fault fault;

	for (const struct row *hold = head + 1;
	     hold < ledger.row + ledger.count && !text_of(hold, "object"); hold++)
		object.nr_holds++;
	for_each_row(row, holders) {
		if (row->is_judged || !same_field(row, head, "object"))
			continue;
		/* An object with a name of its own need not have an instance. */
		if (!same_field(row, head, "instance") &&
		    !(is_unique && !(text_of(row, "instance") && text_of(head, "instance"))))
			continue;
		row->is_judged = add_units(object.rows, &object.nr_rows, row, 1);
		if (!asks_for_nothing(row))
			tally->units[class_of(row)] += weight_of(&object, row);
	}
	tally->objects++;
	fault = judge(&object);
	if (fault != FAULTS && count_fault(tally, fault, head))
		show_object(tally, &object);
}

/* Rows of objects that are not the fixture's are left alone. */
static void check(struct tally *tally, struct rows ledger, struct rows holders)
{
	for_each_row(row, holders)
		row->is_judged = !same_text(text_of(row, "watch"), tally->watch);
	for_each_row(head, ledger)
		if (text_of(head, "object"))
			check_object(tally, ledger, head, holders);
	for_each_row(row, holders)
		if (!row->is_judged && (strstr(row->line, " object=wc_") || count_named(ledger, row)))
			count_fault(tally, STALE, row);
}

/* Prints the counts, and the shares in percent. Returns the exit status. */
static int report(const struct tally *tally)
{
	const long *units = tally->units;
	long all = units[NAMED] + units[SHARED] + units[OWNED] + units[UNEXPLAINED], faults = 0;
	double percent = all ? 100.0 / all : 0;

	printf("objects=%ld", tally->objects);
	for (int fault = 0; fault < FAULTS; fault++) {
		printf(" %s=%ld", fault_names[fault], tally->faults[fault]);
		faults += tally->faults[fault];
	}
	printf(" holds=%ld seen=%.1f named=%.1f owned=%.1f unexplained=%.1f\n", all,
	       (units[NAMED] + units[SHARED]) * percent, units[NAMED] * percent,
	       units[OWNED] * percent, units[UNEXPLAINED] * percent);
	return faults || !tally->objects;
}

#endif
