// SPDX-License-Identifier: GPL-2.0-or-later
/* One object. Rows are written one at a time, a line each, so that memory does not grow with them. */
#include "model/holders.h"
#include "output/draft.h"
#include "output/remarks.h"
#include "output/shortfalls.h"

#define JSON_VERSION	1
#define DUMP_FLAGS	(JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9))

struct json_writer {
	struct rowset_writer writer;
	const char *list;	/* the name of the list that is open, or NULL */
	bool has_items, is_diff;
};

static void end_list(struct json_writer *json)
{
	if (json->list)
		fputs(json->has_items ? "\n  ]" : "]", json->writer.out);
	json->list = NULL;
}

static void begin_list(struct json_writer *json, const char *name)
{
	end_list(json);
	fprintf(json->writer.out, ",\n  \"%s\": [", name);
	json->list = name;
	json->has_items = false;
}

/* Prints @item and drops its reference. A NULL @item means that memory ran out. */
static int add_item(struct json_writer *json, json_t *item)
{
	char *text = json_dumps(item, DUMP_FLAGS);

	json_decref(item);
	if (!text)
		return -ENOMEM;
	fprintf(json->writer.out, "%s\n    %s", json->has_items ? "," : "", text);
	json->has_items = true;
	free(text);
	return 0;
}

/* As add_item(), for a list that is left out if it has no items. */
static int add_to_list(struct json_writer *json, const char *name, json_t *item)
{
	if (!json->list || strcmp(json->list, name))
		begin_list(json, name);
	return add_item(json, item);
}

static int begin_rowset(struct rowset_writer *writer, const struct rowset *rowset)
{
	begin_list((struct json_writer *)writer, rowset->name);
	return 0;
}

static int write_row(struct rowset_writer *writer, const struct rowset *rowset __maybe_unused,
		     json_t *row)
{
	return add_item((struct json_writer *)writer, json_incref(row));
}

static void print_losses(FILE *out, const char *suffix, struct losses losses)
{
	fprintf(out, ",\n  \"lost%s\": %lld,\n  \"gaps%s\": %lld", suffix, losses.lost, suffix,
		losses.gaps);
	fprintf(out, ",\n  \"unread%s\": %lld,\n  \"callerless%s\": %lld", suffix, losses.unread,
		suffix, losses.callerless);
	if (losses.handoffs)
		fprintf(out, ",\n  \"lost_handoffs%s\": %lld", suffix, losses.handoffs);
}

static int add_buckets(struct json_writer *json, const struct event *event)
{
	int err = 0;

	for (int i = 0; event->histogram && !event->no_amounts && i < NR_BUCKETS && !err; i++) {
		s64 least, greatest;

		if (!event->histogram[i])
			continue;
		bucket_bounds(i, &least, &greatest);
		err = add_item(json, json_pack("{so so sI sI sI}", "event", rowset_string(event->key.name),
					       "object", rowset_string(event->key.object),
					       "from", least, "to", greatest,
					       "count", event->histogram[i]));
	}
	return err;
}

static int add_if_inexact(struct json_writer *json, const char *name, const struct accuracy *accuracy)
{
	if (!accuracy->inexact)
		return 0;
	return add_item(json, json_pack("{so so*}", "name", rowset_string(name),
					"gaps", accuracy->gaps ? json_integer(accuracy->gaps) : NULL));
}

static int add_shortfall(void *data, const struct shortfall_remark *remark)
{
	const char *side = remark->side == SIDE_AFTER ? "after" : "before";
	struct json_writer *json = data;

	return add_to_list(json, "shortfalls",
			   json_pack("{so ss* ss sI ss}", "name", rowset_string(remark->probe),
				     "side", json->is_diff ? side : NULL, "reason", shortfall_keys[remark->kind],
				     "count", remark->count, "remark", remark->text));
}

/* Says for each watch whether its rows may lack some holds. Older modules' files do not say. */
static int write_watches(struct json_writer *json, const struct report *report)
{
	const struct watch *watch;
	int err = 0;

	map_for_each(watch, &report->holds.watches) {
		if (!watch->coverage.says_listed || !filter_wants_event(&report->filter, watch->name))
			continue;
		err = err ?: add_to_list(json, "watches",
					 json_pack("{so sb sI sI}", "name", rowset_string(watch->name),
						   "listed", watch_is_listed(&report->holds, watch),
						   "age_ns", watch->coverage.age_ns,
						   "hidden", holders_hidden(report, watch)));
	}
	return err;
}

static int write_accounts(struct json_writer *json, const struct report *report)
{
	const struct watch *watch;
	int err = 0;

	map_for_each(watch, &report->holds.watches) {
		struct change change = report_change(report, watch);
		struct draft draft = {};

		if (!change.is_known || !filter_wants_event(&report->filter, watch->name))
			continue;
		draft.json = json_object();
		put_text(&draft, "watch", watch->name);
		put_number(&draft, "held", change.held);
		put_number(&draft, "grown", change.grown);
		if (!watch->coverage.narrowed)
			put_number(&draft, "unexplained", change_rest(change));
		put_text(&draft, "missing", watch->accounts[SIDE_AFTER].missing);
		err = add_to_list(json, "memory", draft.json) ?: draft.failed ? -ENOMEM : err;
	}
	return err;
}

static int add_remark(void *json, const struct watch *watch, const char *text)
{
	return add_to_list(json, "remarks", json_pack("{so so}", "watch", rowset_string(watch->name),
						      "remark", rowset_string(text)));
}

static int write_notes(struct json_writer *json, const struct report *report, bool histogram)
{
	const struct build_id *id;
	const struct event *event;
	const struct watch *watch;
	const struct probe *probe;
	int err = 0;

	if (histogram) {
		begin_list(json, "histogram");
		map_for_each(event, &report->profile.events)
			err = err ?: add_buckets(json, event);
	}

	err = err ?: shortfalls_walk(report, add_shortfall, json);

	begin_list(json, "inexact");
	map_for_each(probe, &report->profile.probes)
		err = err ?: add_if_inexact(json, probe->name, &probe->accuracy);
	map_for_each(watch, &report->holds.watches)
		err = err ?: add_if_inexact(json, watch->name, &watch->accuracy);

	begin_list(json, "build_ids");
	map_for_each(id, &report->build_ids)
		err = err ?: add_item(json, json_pack("{so so}", "module", rowset_string(id->module),
						      "id", rowset_string(id->id)));
	return err;
}

int json_write_tables(FILE *out, const struct tables *tables)
{
	const struct report *report = tables->report;
	const struct layout *layout = tables->layout;
	struct json_writer json = { .writer = { begin_rowset, write_row, out }, .is_diff = report->is_diff };
	int err;

	fprintf(out, "{\n  \"version\": %d", JSON_VERSION);
	if (report->is_diff)
		print_losses(out, "_before", report_losses(report, SIDE_BEFORE));
	print_losses(out, report->is_diff ? "_after" : "", report_losses(report, SIDE_AFTER));
	fprintf(out, ",\n  \"filtered\": %lld", report->filtered);

	err = rowsets_write_tables(&json.writer, tables) ?:
	      (shows_holds(report, layout) ? write_watches(&json, report) : 0);
	if (shows_holds(report, layout) || report->counts_holds)
		err = err ?: write_accounts(&json, report) ?: remarks_walk(report, add_remark, &json);
	err = err ?: write_notes(&json, report, layout->histogram && !report->is_diff);
	end_list(&json);
	fputs("\n}\n", out);
	return err;
}

int json_write(FILE *out, const struct report *report, const struct layout *layout)
{
	struct tables tables;
	int err = tables_build(&tables, report, layout) ?: json_write_tables(out, &tables);

	tables_free(&tables);
	return err;
}
