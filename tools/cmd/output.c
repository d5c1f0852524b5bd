// SPDX-License-Identifier: GPL-2.0-or-later
#include <unistd.h>

#include "cmd/output.h"
#include "model/history.h"
#include "output/page.h"

enum { OPT_BY = 0x100, OPT_SORT };

static const struct {
	const char *name;
	unsigned int key;
} keys[] = {
	{ "event", KEY_EVENT }, { "caller", KEY_CALLER }, { "site", KEY_SITE },
	{ "module", KEY_MODULE }, { "stack", KEY_STACK }, { "task", KEY_TASK },
	{ "pid", KEY_PID }, { "process", KEY_PROCESS }, { "object", KEY_OBJECT },
	{ "cpu", KEY_CPU }, { "value", KEY_VALUE }, { "duration", KEY_DURATION },
	{ "cause", CAUSE_KEYS },
};

static const char *const orders[] = {
	[ORDER_COUNT] = "count", [ORDER_SUM] = "sum", [ORDER_TIME] = "time", [ORDER_SLOWEST] = "slowest",
};

static const struct argp_option options[] = {
	{ "by", OPT_BY, "KEY,...", 0, "Group rows by these keys (default: event,caller,cause; +KEY adds to the default)", 0 },
	{ "format", 'f', "FORMAT", 0, "The output format (default: table)", 0 },
	{ "output", 'o', "FILE", 0, "Write to FILE, which is replaced only on success", 0 },
	{ "sort", OPT_SORT, "ORDER", 0, "Sort rows, and size the stacks of a graph, by count, sum, time or slowest (default: time if calls have durations, otherwise count)", 0 },
	{ "limit", 'n', "N", 0, "Show only N rows of a table, or branches of a tree", 0 },
	{}
};

/* The values that --by or --format accepts, joined with commas. */
static struct choices { char text[256]; } choices_of(int option)
{
	struct choices choices = {};
	size_t len = 0;

	for (size_t i = 0; option == OPT_BY ? i < ARRAY_SIZE(keys) : !!formats[i].name; i++)
		len += snprintf(choices.text + len, sizeof(choices.text) - len, "%s%s", i ? ", " : "",
				option == OPT_BY ? keys[i].name : formats[i].name);
	return choices;
}

static char *add_choices(int option, const char *text, void *input __maybe_unused)
{
	char *longer;

	if ((option != OPT_BY && option != 'f') ||
	    asprintf(&longer, "%s: %s", text, choices_of(option).text) < 0)
		return (char *)text;
	return longer;
}

u64 option_number(struct argp_state *state, const char *option, const char *text, u64 most)
{
	const char *p = text;
	u64 number = 0;

	if (!take_decimal(&p, &number) || *p || number > most)
		argp_error(state, "%s takes a number from 0 to %llu, not '%s'", option, most, text);
	return number;
}

char **option_globs(struct argp_state *state, struct array *globs, char *list)
{
	for (char *glob; (glob = strsep(&list, ","));) {
		for (size_t wanted = MAX(globs->count, 1) + 1; globs->count < wanted;)
			if (!array_add(globs, sizeof(char *)))
				argp_failure(state, STATUS_FAILED, ENOMEM, "options");
		((char **)globs->items)[globs->count - 2] = glob;
	}
	return globs->items;
}

/* Refuses the options that the format would ignore. */
static void check_format(struct argp_state *state, const struct output *output)
{
	const struct format *format = output->format;

	if (output->has_limit && !(format->flags & FORMAT_LIMIT))
		argp_error(state, "--limit is for a table or a tree; --format %s has every row", format->name);
	if (output->layout.has_order && !(format->flags & FORMAT_ORDER))
		argp_error(state, "--format %s has no order for --sort to set", format->name);
	if (output->layout.order == ORDER_SLOWEST && (format->flags & FORMAT_WEIGHS))
		argp_error(state, "--format %s adds stacks up, which --sort slowest cannot; use --sort time", format->name);
	if ((format->flags & FORMAT_HISTORY) &&
	    (output->has_own_keys || (output->layout.by & ~(DEFAULT_KEYS | KEY_SITE | KEY_STACK))))
		argp_error(state, "--format %s shows each hold and call, so --by can only add site or stack", format->name);
}

static void parse_keys(struct argp_state *state, struct output *output, char *list)
{
	if (*list == '+') {
		list++;
	} else if (!output->has_by) {
		output->layout.by = 0;
		output->has_own_keys = true;
	}
	output->has_by = true;

	for (const char *name; (name = strsep(&list, ","));) {
		size_t i = 0;

		while (i < ARRAY_SIZE(keys) && strcmp(keys[i].name, name))
			i++;
		if (i == ARRAY_SIZE(keys))
			argp_error(state, "--by has no key '%s'; it has %s", name, choices_of(OPT_BY).text);
		else
			output->layout.by |= keys[i].key;
		output->layout.asks_cause |= !strcmp(name, "cause");
	}
}

static void parse_order(struct argp_state *state, struct layout *layout, const char *name)
{
	layout->has_order = true;
	for (layout->order = 0; layout->order < ARRAY_SIZE(orders); layout->order++)
		if (!strcmp(orders[layout->order], name))
			return;
	argp_error(state, "--sort takes count, sum, time or slowest, not '%s'", name);
}

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	struct output *output = state->input;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &output->lines;
		output->format = formats;
		output->layout.by = DEFAULT_KEYS;
		break;
	case OPT_BY:
		parse_keys(state, output, arg);
		break;
	case 'f':
		for (output->format = formats; output->format->name; output->format++)
			if (!strcmp(output->format->name, arg))
				return 0;
		argp_error(state, "there is no format '%s'; there are %s", arg, choices_of('f').text);
		break;
	case 'o':
		output->path = arg;
		break;
	case OPT_SORT:
		parse_order(state, &output->layout, arg);
		break;
	case 'n':
		output->layout.limit = option_number(state, "--limit", arg, INT32_MAX);
		output->has_limit = true;
		break;
	case ARGP_KEY_END:
		check_format(state, output);
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

const struct argp output_argp = {
	.options = options,
	.parser = parse_option,
	.children = (const struct argp_child []){ { &lines_argp, 0, "Source lines:", 3 }, {} },
	.help_filter = add_choices,
};

static enum status cannot_write(const struct output *output, int err)
{
	complain("cannot write %s: %s", output->path ?: "the report", strerror(-err));
	return STATUS_FAILED;
}

enum status output_begin(struct output *output, struct report *report)
{
	int err;

	if (report->is_diff && !(output->format->flags & FORMAT_DIFF)) {
		complain("--format %s cannot show a diff", output->format->name);
		return STATUS_MISUSE;
	}
	if (output->lines.wanted && !output->has_own_keys && !report->is_diff)
		output->layout.by |= KEY_SITE;
	/* Pids differ from one input to the next, so causes would never match. */
	if (report->is_diff)
		output->layout.by &= ~KEY_CAUSE_PID;
	lines_begin(&output->lines, report);
	memcpy(report->holds.from, report->filter.from, sizeof(report->holds.from));
	report->keep |= output->layout.by | output->format->keep;
	err = outfile_open(&output->file, output->path);
	if (err)
		return cannot_write(output, err);
	if ((output->format->flags & FORMAT_BINARY) && isatty(fileno(output->file.stream))) {
		complain("--format %s is not for a terminal; give -o FILE", output->format->name);
		return STATUS_MISUSE;
	}
	return STATUS_OK;
}

/* Checks --by against the input. Only now is it known whether that has calls or holds. */
static enum status check_keys(const struct output *output, const struct report *report)
{
	bool calls = shows_counts(report, &output->layout) && !report->counts_holds;
	const struct source *source = report->holds.sources;
	unsigned int by = output->layout.by;

	if (calls && (by & (KEY_PROCESS | KEY_OBJECT))) {
		complain("calls cannot be shown --by process or --by object; use --by pid, or choose a watch with -e");
		return STATUS_FAILED;
	}
	if (!calls && (by & (report->counts_holds ? KEY_CPU : KEY_CPU | KEY_VALUE)))
		complain("--by cpu and --by value have no effect here: they do not apply to holds");
	if (!report->has_durations && (!calls || map_count(&report->profile.cells)) &&
	    ((by & KEY_DURATION) || output->layout.order >= ORDER_TIME))
		complain("--by duration, --sort time and --sort slowest have no effect here: nothing has a duration; count or record with --value duration");
	if (shows_holds(report, &output->layout) && map_count(&report->holds.totals) &&
	    (output->format->flags & FORMAT_LIMIT) && (by & (CALLER_KEYS | KEY_MODULE)) &&
	    (by & LIVE_KEYS))
		complain("totals are not kept by task, process or object, so only the live holds are shown that way");
	while (source && !source->recorded)
		source = source->next;
	if (source && (by & KEY_PROCESS))
		complain("hold events name only a thread, so each thread in them counts as a process");
	return STATUS_OK;
}

static enum status write_report(struct output *output, const struct report *report)
{
	const struct format *format = output->format;
	bool counts = shows_counts(report, &output->layout), holds = shows_holds(report, &output->layout);
	bool has_calls = (format->flags & FORMAT_HISTORY) && report->calls.list.count;
	int err;

	/* If durations were asked for, sort by time unless --sort was given. */
	if (!output->layout.has_order && report->asks_durations && (format->flags & FORMAT_ORDER))
		output->layout.order = ORDER_TIME;

	if ((format->flags & FORMAT_HISTORY) && !history_exists(report) && !has_calls) {
		complain("--format %s needs hold events or calls with durations, on a clock that counts time; record with --value duration, or with events/" WC_NAME "/hold enabled",
			 format->name);
		return STATUS_FAILED;
	}
	if (!(counts && (format->flags & FORMAT_COUNTS)) && !(holds && (format->flags & FORMAT_HOLDS)) &&
	    !has_calls) {
		complain("--format %s cannot show %s, and there is nothing else here", format->name,
			 counts ? "counts of calls" : "holds");
		return STATUS_FAILED;
	}
	if (holds && (format->flags & FORMAT_ONE_SOURCE) && report->holds.sources &&
	    report->holds.sources->next) {
		complain("--format %s cannot keep the holders of several inputs apart", format->name);
		return STATUS_FAILED;
	}
	if (holds && !(format->flags & FORMAT_HOLDS))
		complain("--format %s leaves out the holds", format->name);

	err = format->write(output->file.stream, report, &output->layout) ?:
	      outfile_commit(&output->file);
	if (err)
		return cannot_write(output, err);
	if (!(format->flags & FORMAT_LOSSES))
		page_losses(stderr, WC_NAME ": ", report);
	return STATUS_OK;
}

void output_advise(const struct report *report)
{
	const struct watch *watch;

	map_for_each(watch, &report->holds.watches) {
		if (!watch->full_size || !filter_wants_event(&report->filter, watch->name))
			continue;
		if (watch->full_size >= WC_MAX_HOLDS)
			complain("%s: its table of %lld holds filled, and that is the largest size; leave tasks out with --pid or --comm",
				 watch->name, watch->full_size);
		else
			complain("%s: its table of %lld holds filled, so later ones are missing; start it afresh with a greater --size, up to %d",
				 watch->name, watch->full_size, WC_MAX_HOLDS);
	}
}

enum status output_end(struct output *output, const struct report *report, enum status status)
{
	if (status == STATUS_OK)
		status = lines_check(&output->lines) ?: check_keys(output, report) ?: write_report(output, report);
	if (status == STATUS_OK)
		output_advise(report);
	debuginfo_free(&output->lines.info);
	outfile_discard(&output->file);
	return status;
}
