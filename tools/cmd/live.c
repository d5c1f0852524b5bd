// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/live.h"
#include "input/snapshot.h"
#include "kernel/build_id.h"

struct live {
	struct reader *reader;
	struct input_options options;
	struct input_result result;
	struct map modules;	/* those whose build ids have been looked for */
	bool overflowed;
};

static int read_line(void *data, char *line, char *end)
{
	struct live *live = data;
	int err = *line == '#' ? snapshot_read_comment(live->reader, line, end) :
				 snapshot_read_row(live->reader, line, end);

	if (err != -EBADMSG)
		return err;
	reader_unread(live->reader, 0);
	return 0;
}

static int add_build_id(struct live *live, struct span name)
{
	char hex[BUILD_ID_SIZE], *module;

	/* A task's name or a string may look like a module's, and must not become a path. */
	if (span_has(name, "/") || map_find(&live->modules, name.at, name.len))
		return 0;
	module = map_add(&live->modules, name.at, name.len, 0, 0);
	if (!module)
		return -ENOMEM;
	return build_id_read(module, hex) ? report_add_build_id(live->reader->report, name, span_of(hex)) : 0;
}

/*
 * Reads a row, after adding the build id of each module that it names: frames get their source
 * lines as they are read, and the build id selects the debug info.
 */
static int read_live_line(void *data, char *line, char *end)
{
	struct live *live = data;
	int err = 0;

	for (const char *p = line; !err && (p = strstr(p, " [")); p++)
		err = add_build_id(live, span_between(p + 2, strchrnul(p, ']')));
	/* In cause=, the space before "[module]" is escaped. */
	for (const char *p = line; !err && (p = strstr(p, "\\x20[")); p++)
		err = add_build_id(live, span_between(strchr(p, '[') + 1, strchrnul(p, ']')));
	live->overflowed |= !!strstr(line, " overflow=1 ");
	return err ?: read_line(live, line, end);
}

static int begin(struct live *live, struct report *report, struct error *error)
{
	live->reader = reader_new(report, WC_PROC_DIR, &live->options, &live->result, error);
	return live->reader ? 0 : -ENOMEM;
}

static int end(struct live *live, int err)
{
	if (!live->reader)
		return err;
	err = err ?: reader_finish(live->reader);
	reader_free(live->reader);
	return err;
}

void live_reconcile(struct live_cmd *cmd, struct output *output)
{
	live_cmd_reconcile(cmd, output);
	cmd->request.cause |= output->layout.asks_cause;
	output->layout.asks_cause = cmd->request.cause;
	if (cmd->request.cause)
		output->layout.by |= CAUSE_KEYS;
}

enum status live_read(struct live_cmd *cmd, struct report *report)
{
	struct live live = {};
	int err = begin(&live, report, &cmd->error) ?: add_build_id(&live, span_of("vmlinux")) ?:
		  session_read(&cmd->session, SESSION_EVERYTHING, read_live_line, &live, &cmd->error);

	if (live.overflowed)
		complain("the module's tables filled, so some calls are under '" WC_UNKNOWN "'; ask for fewer keys or a shorter --stack=DEPTH, or load it with a greater keys=");
	map_free(&live.modules);
	/* All runs share the table of hand-offs. Its losses do not matter to a run without causes. */
	if (!cmd->request.cause && !map_count(&report->causes))
		report->losses[SIDE_AFTER].handoffs = 0;
	return live_cmd_check(cmd, end(&live, err));
}

int live_read_text(struct report *report, const char *text, size_t len, struct error *error)
{
	struct live live = {};

	return end(&live, begin(&live, report, error) ?: text_each_line(text, len, read_line, &live));
}
