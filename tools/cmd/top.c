// SPDX-License-Identifier: GPL-2.0-or-later
#include <unistd.h>

#include "cmd/live.h"
#include "cmd/skipped.h"
#include "output/browser.h"
#include "output/escape.h"
#include "output/terminal.h"
#include "util/clock.h"

/*
 * Frames in a stack: enough to browse several levels of callers without filling the module's
 * table.
 */
#define DEFAULT_DEPTH 16

enum { OPT_BY = 0x100 };

/* The module's rows at one moment. Rates come from the last two. */
struct moment {
	char *text;
	size_t len;
	s64 time;
};

struct top {
	struct live_cmd cmd;
	s64 interval_ns;
	struct moment moments[NR_SIDES];
	struct report report;
	struct browser browser;
	struct words skipped;	/* a line to show under the rows, or empty */
};

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	struct top *top = state->input;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &top->cmd;
		break;
	case 'i':
		top->interval_ns = option_seconds(state, "--interval", arg);
		break;
	case OPT_BY:
		if (strcmp(arg + (*arg == '+'), "value"))
			argp_error(state, "--by takes only value here; for other keys, use " WC_NAME " stat");
		top->cmd.request.by_value = true;
		break;
	case ARGP_KEY_END:
		if (top->cmd.request.by_value && !top->cmd.request.nr_values)
			argp_error(state, "--by value needs --value");
		option_targets(state, &top->cmd, true);
		if (top->cmd.run.command)
			argp_error(state, "a command would have to share the terminal; run it in another, and use --pid or --comm");
		if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
			argp_error(state, "this needs a terminal; for a file or a pipe, use " WC_NAME " stat");
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

static const struct argp top_argp = {
	.options = (const struct argp_option []){
		{ "interval", 'i', "SECONDS", 0, "The time between updates (default: 1)", 0 },
		{ "by", OPT_BY, "value", 0, "Show a separate tree for each value of the first --value", 0 },
		{}
	},
	.parser = parse_option,
	.args_doc = "TARGET...",
	.doc = "Show the callers of functions or tracepoints live, with their rates.\v"
	       "Keys: arrows or h j k l move, open and close; Enter opens or closes; r, c, s, t and n sort by rate, count, sum, time and name; d hides or shows the histogram of durations; p pauses; q quits.",
	.children = (const struct argp_child []){ { &live_cmd_argp, 0, "What to count:", 1 }, {} },
};

static int keep_line(void *out, char *line, char *end __maybe_unused)
{
	return fprintf(out, "%s\n", line) < 0 ? -ENOMEM : 0;
}

static int take_moment(struct top *top, struct moment *moment)
{
	FILE *out = open_memstream(&moment->text, &moment->len);
	int err;

	if (!out)
		return -ENOMEM;
	moment->time = now_ns();
	err = session_read(&top->cmd.session, SESSION_EVERYTHING, keep_line, out, &top->cmd.error);
	return fclose(out) ? -ENOMEM : err;
}

static int update(struct top *top)
{
	struct moment *after = &top->moments[SIDE_AFTER], *before = &top->moments[SIDE_BEFORE];
	int err;

	free(before->text);
	*before = *after;
	*after = (struct moment){};
	err = take_moment(top, after);
	top->skipped = (struct words){};
	skipped_describe(&top->cmd.session, &top->cmd.request, &top->skipped);

	report_free(&top->report);
	top->report = (struct report){ .keep = KEY_STACK | KEY_TEXT | (top->browser.by_value ? KEY_VALUE : 0) };
	for (int side = 0; side < NR_SIDES && !err; side++) {
		top->report.side = side;
		err = live_read_text(&top->report, top->moments[side].text, top->moments[side].len,
				     &top->cmd.error);
	}
	return err ?: browser_update(&top->browser, &top->report, after->time - before->time);
}

static int add_last_line(struct screen *screen, const char *text)
{
	char *line = escape_copy(text, ""), *whole;
	int len = line ? asprintf(&whole, "%s%s\n", screen->text, line) : -1;

	free(line);
	if (len < 0)
		return -ENOMEM;
	free(screen->text);
	screen->text = whole;
	screen->len = len;
	return 0;
}

static int draw(struct top *top)
{
	struct screen screen = {};
	int err = browser_draw(&top->browser, terminal_rows() - !!top->skipped.len, &screen);

	if (!err && top->skipped.len)
		err = add_last_line(&screen, top->skipped.text);
	if (!err)
		terminal_show(&screen);
	free(screen.text);
	return err;
}

static int browse(struct top *top)
{
	s64 due = now_ns() + top->interval_ns;
	int key = 0, err = browser_update(&top->browser, &top->report, 0) ?: draw(top);

	while (!err && run_wait(&top->cmd.run, top->browser.paused ? FOREVER : due - now_ns(),
				STDIN_FILENO)) {
		while (!err && (key = terminal_key()) && key != 'q' && key != PRESS_QUIT)
			err = browser_press(&top->browser, key);
		if (key)
			break;
		if (!top->browser.paused && now_ns() >= due) {
			err = update(top);
			due = now_ns() + top->interval_ns;
		}
		err = err ?: draw(top);
	}
	return err;
}

static int run_top(struct top *top)
{
	int err;

	top->moments[SIDE_AFTER].time = now_ns();
	err = run_start(&top->cmd.run, &top->cmd.error) ?: terminal_enter();
	if (err)
		return err;
	err = browse(top);
	terminal_leave();
	return err;
}

enum status cmd_top(int argc, char **argv)
{
	struct top top = { .interval_ns = NSEC_PER_SEC };
	struct live_cmd *cmd = &top.cmd;
	enum status status;

	if (live_cmd_parse(&top_argp, argc, argv, cmd, &top))
		return STATUS_MISUSE;
	cmd->request.depth = cmd->request.depth ?: DEFAULT_DEPTH;
	top.browser.has_sums = cmd->request.nr_values;
	top.browser.by_value = cmd->request.by_value;
	top.browser.has_causes = cmd->request.cause;

	status = live_cmd_prepare(cmd) ?: live_cmd_open(cmd) ?: live_cmd_probe(cmd) ?:
		 live_cmd_check(cmd, run_top(&top));

	status = live_cmd_end(cmd) ?: status;
	browser_free(&top.browser);
	report_free(&top.report);
	for (int side = 0; side < NR_SIDES; side++)
		free(top.moments[side].text);
	return status;
}
