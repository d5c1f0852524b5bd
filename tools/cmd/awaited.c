// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/awaited.h"
#include "cmd/inlining.h"
#include "cmd/probe_stats.h"

struct awaited {
	const struct session *session;
	const char *target;
	struct error *error;
};

static int is_waiting(void *data, const char *target, struct fields *row)
{
	const struct awaited *awaited = data;

	return target == awaited->target && fields_number_or(row, "waiting", 0);
}

/* Reads "errno=EINVAL pid=N reason=TEXT (line: TARGET name=NAME ...)". */
static int note_refusal(void *data, char *line, char *end __maybe_unused)
{
	const struct awaited *awaited = data;
	const char *reason = strstr(line, " reason="), *rest = reason ? strstr(reason, " (line: ") : NULL;
	const char *name = rest ? strstr(rest, " name=") : NULL;

	if (name && take(&name, " name=") && take(&reason, " reason=") &&
	    session_target(awaited->session, name) == awaited->target)
		fail(awaited->error, 0, "%s turned up, but could not be probed: %.*s", awaited->target,
		     (int)(rest - reason), reason);
	return 0;
}

/* Returns whether the target was never hooked. */
static bool report_target(struct live_cmd *cmd, const char *target)
{
	struct error error = {};
	struct awaited awaited = { &cmd->session, target, &error };
	struct request request = cmd->request;

	if (probe_stats_each(&cmd->session, is_waiting, &awaited) <= 0) {
		/* --wait did not check the symbols in --if, as a later module might have had them. */
		request.wait = false;
		if (request_format(&request, target, &cmd->session.types, &(struct words){}, &error) == -ESRCH)
			complain("at the end of the run, %s", error.text);
		return false;
	}
	file_each_line(WC_PROC_DIR "/errors", note_refusal, &awaited);
	if (!*error.text) {
		fail(&error, 0, "%s never turned up, so nothing was counted for it", target);
		inlining_explain(&cmd->session, cmd->debuginfo, target, &error);
	}
	complain("%s", error.text);
	return true;
}

enum status awaited_report(struct live_cmd *cmd)
{
	const struct subject *probe;
	enum status status = STATUS_OK;

	array_for_each(probe, &cmd->session.probes)
		if (report_target(cmd, probe->name))
			status = STATUS_FAILED;
	return status;
}
