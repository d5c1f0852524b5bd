// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cmd/reading.h"
#include "input/kallsyms.h"
#include "output/escape.h"
#include "util/guard.h"

enum {
	OPT_TASK = 0x100, OPT_CALLER, OPT_FROM, OPT_TO, OPT_SKIP, OPT_LEVEL, OPT_VALUE, OPT_KALLSYMS,
	OPT_CALLER_FIELD,
};

static const struct argp_option options[] = {
	{ "event", 'e', "GLOB,...", 0, "Only these events, probes or watches", 0 },
	{ "task", OPT_TASK, "GLOB,...", 0, "Only these tasks, by name or pid, and what they caused", 0 },
	{ "comm", 0, NULL, OPTION_ALIAS | OPTION_HIDDEN, NULL, 0 },
	{ "pid", 0, NULL, OPTION_ALIAS | OPTION_HIDDEN, NULL, 0 },
	{ "caller", OPT_CALLER, "GLOB,...", 0, "Only these callers or owners", 0 },
	{ "from", OPT_FROM, "TIME", 0, "Only events from this timestamp on", 0 },
	{ "to", OPT_TO, "TIME", 0, "Only events up to this timestamp", 0 },
	{ "skip", OPT_SKIP, "GLOB,...", 0, "Look past these functions for the caller", 0 },
	{ "level", OPT_LEVEL, "N", 0, "Look for the caller from this frame of a stack on; 0 is the traced function", 0 },
	{ "value", OPT_VALUE, "FIELD,...", 0, "Sum these fields, and show the histogram of the first", 0 },
	{ "caller-field", OPT_CALLER_FIELD, "FIELD,...", 0, "Take the caller from these fields, in the events that have one", 0 },
	{ "kallsyms", OPT_KALLSYMS, "FILE", 0, "Name bare addresses from a copy of /proc/kallsyms", 0 },
	{}
};

/* Parses a trace timestamp, once for each kind of clock. */
static void option_time(struct argp_state *state, const char *option, const char *text,
			s64 time[NR_CLOCKS])
{
	const char *p = text;
	s64 fraction = 0;
	u64 whole = 0;

	if (take_decimal(&p, &whole) && take(&p, "."))
		fraction = take_fraction(&p);
	if (p != text)
		take(&p, "s");
	if (p == text || *p || whole > INT64_MAX)
		argp_error(state, "%s takes a timestamp as the trace prints it, such as 199.22, not '%s'",
			   option, text);

	time[CLOCK_TICKS] = (s64)whole;
	time[CLOCK_NS] = whole < INT64_MAX / NSEC_PER_SEC ? (s64)whole * NSEC_PER_SEC + fraction :
							    INT64_MAX;
}

void option_until(struct argp_state *state, const char *option, const char *text, struct filter *filter)
{
	if (filter->has_until)
		argp_error(state, "give one end, with either --at or --to");
	option_time(state, option, text, filter->until);
	filter->has_until = true;
}

static void add_fields(struct argp_state *state, const char *option, const char **fields, int room,
		       char *list)
{
	for (const char *name; (name = strsep(&list, ","));) {
		int at = 0;

		while (at < room && fields[at])
			at++;
		if (!*name)
			argp_error(state, "%s takes the name of a field", option);
		else if (at == room)
			argp_error(state, "%s takes at most %d fields", option, room);
		else
			fields[at] = name;
	}
}

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	struct reading *reading = state->input;
	struct filter *filter = &reading->report.filter;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &reading->output;
		break;
	case 'e':
		filter->events = option_globs(state, &reading->events, arg);
		break;
	case OPT_TASK:
		filter->tasks = option_globs(state, &reading->tasks, arg);
		break;
	case OPT_CALLER:
		filter->callers = option_globs(state, &reading->callers, arg);
		break;
	case OPT_SKIP:
		filter->skips = option_globs(state, &reading->skips, arg);
		break;
	case OPT_FROM:
		option_time(state, "--from", arg, filter->from);
		filter->has_from = true;
		break;
	case OPT_TO:
		option_until(state, "--to", arg, filter);
		break;
	case OPT_LEVEL:
		filter->level = option_number(state, "--level", arg, MAX_FRAMES - 1);
		filter->has_level = true;
		break;
	case OPT_VALUE:
		add_fields(state, "--value", reading->options.value_fields, WC_MAX_VALUES, arg);
		reading->output.layout.histogram = true;
		break;
	case OPT_CALLER_FIELD:
		add_fields(state, "--caller-field", reading->options.caller_fields, MAX_CALLER_FIELDS, arg);
		break;
	case OPT_KALLSYMS:
		reading->kallsyms_path = arg;
		break;
	case ARGP_KEY_ARGS:
		reading->paths = state->argv + state->next;
		reading->nr_paths = state->argc - state->next;
		break;
	case ARGP_KEY_END:
		if (filter->has_from && filter->has_until &&
		    filter->from[CLOCK_NS] > filter->until[CLOCK_NS])
			argp_error(state, "--from is later than the end");
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

const struct argp reading_argp = {
	.options = options,
	.parser = parse_option,
	.children = (const struct argp_child []){ { &output_argp, 0, "Output:", 2 }, {} },
};

static bool would_replace(const char *output, const char *input)
{
	struct stat out, in;

	return output && !stat(output, &out) && S_ISREG(out.st_mode) &&
	       !(strcmp(input, "-") ? stat(input, &in) : fstat(STDIN_FILENO, &in)) &&
	       in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

enum status reading_begin(struct reading *reading)
{
	struct error error = {};
	int err;

	for (int i = 0; i < reading->nr_paths; i++) {
		if (would_replace(reading->output.path, reading->paths[i])) {
			complain("-o %s would replace an input", reading->output.path);
			return STATUS_MISUSE;
		}
	}

	if (reading->kallsyms_path) {
		err = kallsyms_load(&reading->kallsyms, reading->kallsyms_path, &error);
		if (err) {
			complain("%s: %s", reading->kallsyms_path, error_text(&error, err));
			return STATUS_FAILED;
		}
		reading->options.kallsyms = reading->kallsyms;
	}
	reading->options.stop = catch_stop_signals();
	return output_begin(&reading->output, &reading->report);
}

static void remark_on_probes(const char *name, const struct input_result *result)
{
	const char *lack = "the stack of a probe at a function's entry lacks the direct caller";
	const char *cure = "to the kprobe, or use '" WC_NAME " record'";

	if (result->lacks_callers & SITE_ARM64)
		complain("%s: on arm64, %s, so it is shown as ?; add caller=%%x30:symbol %s", name, lack, cure);
	if (result->lacks_callers & SITE_X86)
		complain("%s: on x86 with frame pointers, %s, so it is shown as ?; add caller=+0($stack):symbol %s",
			 name, lack, cure);
	if (result->may_lack_callers)
		complain("%s: if this kernel has CONFIG_UNWINDER_FRAME_POINTER, %s, and the name shown is the caller's caller; add caller=+0($stack):symbol %s",
			 name, lack, cure);
}

static void remark(const struct reading *reading, const char *name, const struct input_result *result)
{
	if (result->barren)
		complain("%s: no callers: %s", name, result->barren);
	else if (result->first_unread)
		complain("%s: could not read line %lld%s", name, result->first_unread,
			 result->unread > 1 ? ", among others" : "");
	if (result->cut)
		complain("%s: it ends in the middle of a line or a block, so it may be cut short", name);
	if (result->why_cut)
		complain("%s: %s", name, result->why_cut);
	if (result->addresses && !reading->kallsyms)
		complain("%s: some callers are bare addresses; to name them, give --kallsyms a copy of /proc/kallsyms from the same boot", name);
	remark_on_probes(name, result);
	if (result->lacks_traced && !filter_searches(&reading->report.filter))
		complain("%s: a hist trigger often leaves the traced function out of its stacks, so the first frame is shown as the caller; if that is the traced function, give it to --skip", name);
	if (result->stackless && filter_searches(&reading->report.filter))
		complain("%s: some events or rows have no stack, so --skip and --level cannot look past their callers", name);
}

/* If the file crashes a library, the process ends with a message in the form of complain()'s. */
static int read_guarded(struct reading *reading, const char *path, const char *name,
			struct input_result *result, struct error *error)
{
	char prefix[PATH_MAX], *escaped = escape_copy(name, "");
	struct input_options guarded = reading->options;
	struct guard guard = { prefix, reading->output.file.temporary, STATUS_FAILED };

	if (!escaped)
		return -ENOMEM;
	snprintf(prefix, sizeof(prefix), WC_NAME ": %s: ", escaped);
	free(escaped);
	guarded.guard = &guard;
	return input_read_path(&reading->report, path, &guarded, result, error);
}

enum status reading_add(struct reading *reading, const char *path)
{
	const char *name = strcmp(path, "-") ? path : "standard input";
	const struct filter *filter = &reading->report.filter;
	struct input_result result = {};
	struct error error = {};
	int err = read_guarded(reading, path, name, &result, &error);

	if (err) {
		complain("%s: %s", name, error_text(&error, err));
		return STATUS_FAILED;
	}
	if ((filter->has_from || filter->has_until) && !result.has_times && !result.barren) {
		complain("%s: it has no timestamps, which --at, --from and --to need", name);
		return STATUS_FAILED;
	}
	remark(reading, name, &result);
	reading->nr_barren += !!result.barren;
	reading->has_values |= result.valued;
	reading->found_fields |= result.found_fields;
	reading->found_caller_fields |= result.found_caller_fields;
	return STATUS_OK;
}

/* Says which options had nothing to work on in these inputs. */
static void remark_on_options(const struct reading *reading)
{
	const struct output *output = &reading->output;
	const struct report *report = &reading->report;
	bool counts = shows_counts(report, &output->layout) && !report->counts_holds;

	if (report->filter.has_from && !counts && (report->is_diff || !(output->format->keep & KEEP_HISTORY)))
		complain("--from has no effect on the holders: they are those at the end, however early they began");
	if (output->layout.asks_cause && !map_count(&report->causes))
		complain("--by cause has no effect here: the input has no causes; record with --cause");
	if (counts && !reading->has_values &&
	    (output->layout.order == ORDER_SUM || (output->layout.by & KEY_VALUE)))
		complain("--sort sum and --by value have no effect here: no event has a value; name a field with --value");
}

/* @found has a bit for each of the @room @fields that an event had. */
static enum status check_fields(const char *const *fields, int room, u32 found, const char *lack)
{
	for (int i = 0; i < room && fields[i]; i++) {
		if (found & BIT(i))
			continue;
		complain("%s named '%s'", lack, fields[i]);
		return STATUS_FAILED;
	}
	return STATUS_OK;
}

static enum status check_named_fields(const struct reading *reading)
{
	/* A single field is not marked as found, and the module's own values stand in for any. */
	u32 found_values = reading->found_fields ?: reading->has_values ? ~0U : 0;

	return check_fields(reading->options.caller_fields, MAX_CALLER_FIELDS, reading->found_caller_fields,
			    "no event has a field") ?:
	       check_fields(reading->options.value_fields, WC_MAX_VALUES, found_values,
			    "no event with a caller has a number");
}

enum status reading_end(struct reading *reading, enum status status)
{
	status = status ?: check_named_fields(reading);
	if (status == STATUS_OK)
		remark_on_options(reading);
	status = output_end(&reading->output, &reading->report, status);

	report_free(&reading->report);
	kallsyms_free(reading->kallsyms);
	free(reading->events.items);
	free(reading->tasks.items);
	free(reading->callers.items);
	free(reading->skips.items);
	return status;
}
