// SPDX-License-Identifier: GPL-2.0-or-later
#include <unistd.h>

#include "cmd/awaited.h"
#include "cmd/inlining.h"
#include "cmd/live_cmd.h"
#include "cmd/skipped.h"
#include "kernel/values.h"

void live_cmd_reconcile(struct live_cmd *cmd, struct output *output)
{
	struct request *request = &cmd->request;
	struct layout *layout = &output->layout;

	if (request->depth)
		layout->by |= KEY_STACK;
	if (!request->depth && (layout->by & KEY_STACK))
		request->depth = WC_MAX_DEPTH;
	request->by_task = layout->by & (KEY_TASK | KEY_PID);
	request->by_cpu = layout->by & KEY_CPU;
	request->by_value = layout->by & KEY_VALUE;
	layout->histogram = request->by_value;
	cmd->debuginfo = &output->lines.info;
}

void live_cmd_follow_command(const struct live_cmd *cmd, struct request *request)
{
	if (!cmd->run.command || cmd->all_tasks || request->has_pid)
		return;
	request->pid = cmd->run.child;
	request->has_pid = true;
	request->children = true;
}

enum status live_cmd_check(struct live_cmd *cmd, int err)
{
	cmd->failed |= !!err;
	return say(err, &cmd->error, STATUS_OK);
}

enum status live_cmd_prepare(struct live_cmd *cmd)
{
	const struct request *request = &cmd->request;

	/*
	 * Do not check pid 0: it means the idle tasks to the module, but a process group to
	 * kill().
	 */
	if (request->pid && kill((pid_t)request->pid, 0) && errno == ESRCH) {
		complain("there is no process %u", request->pid);
		return STATUS_FAILED;
	}
	return live_cmd_check(cmd, run_prepare(&cmd->run, &cmd->error));
}

enum status live_cmd_open(struct live_cmd *cmd)
{
	return live_cmd_check(cmd, session_open(&cmd->session, cmd->module_path, &cmd->error));
}

int live_cmd_describe(struct live_cmd *cmd)
{
	struct scope scope = { .types = &cmd->session.types, .error = &cmd->error };
	const struct subject *probe;
	int err = 0;

	if (!cmd->request.wait)
		return 0;
	array_for_each(probe, &cmd->session.probes) {
		scope.target = probe->name;
		err = err ?: values_describe(&scope, &cmd->request, &cmd->session.legend);
	}
	return err;
}

static void explain(struct live_cmd *cmd, const char *target, int err)
{
	struct error old = cmd->error;

	if (cmd->request.wait && err == -ENOENT)
		fail(&cmd->error, err, "%s. A module's types and events cannot be read before it is loaded", old.text);
	else if (!cmd->request.wait)
		inlining_explain(&cmd->session, cmd->debuginfo, target, &cmd->error);
}

enum status live_cmd_probe(struct live_cmd *cmd)
{
	struct request request = cmd->request;
	int err = 0;

	/* Drop the options that apply only to a watch, which record can add along with probes. */
	request.acquire = request.release = request.key = request.release_key = NULL;
	request.size = 0;
	request.has_threshold = request.counted = false;
	request.past = !request.has_level;
	live_cmd_follow_command(cmd, &request);

	for (int i = 0; i < cmd->nr_names && !err; i++) {
		err = session_probe(&cmd->session, cmd->names[i], &request, &cmd->error);
		if (err)
			explain(cmd, cmd->names[i], err);
	}
	if (err == -EINVAL && !strcmp(cmd->error.text, "unknown option 'past'"))
		fail(&cmd->error, err, "the loaded module is older than this tool, and cannot look past wrappers; load the new one, or give --level 1 for the direct caller");
	return live_cmd_check(cmd, err ?: inlining_warn(&cmd->session, cmd->debuginfo, &cmd->error));
}

enum status live_cmd_wait(struct live_cmd *cmd)
{
	int err = run_start(&cmd->run, &cmd->error);

	if (!run_is_bounded(&cmd->run) && isatty(STDERR_FILENO))
		complain("counting; Ctrl-C prints the report");
	while (!err && run_wait(&cmd->run, FOREVER, -1))
		;
	return live_cmd_check(cmd, err ?: live_cmd_describe(cmd));
}

enum status live_cmd_end(struct live_cmd *cmd)
{
	enum status status = cmd->request.wait && !cmd->failed ? awaited_report(cmd) : STATUS_OK;
	struct words skipped = {};

	if (!cmd->failed && skipped_describe(&cmd->session, &cmd->request, &skipped))
		complain("%s", skipped.text);
	session_close(&cmd->session);
	run_end(&cmd->run);
	free(cmd->request.skip);
	return status;
}
