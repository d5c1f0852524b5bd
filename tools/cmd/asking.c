// SPDX-License-Identifier: GPL-2.0-or-later
#include <unistd.h>

#include "cmd/asking.h"
#include "kernel/near.h"

void asking_agree(struct asking *asking, struct output *output)
{
	struct request *request = &asking->request;
	struct layout *layout = &output->layout;

	if (request->depth && !output->has_by)
		layout->by |= KEY_STACK;
	if (!request->depth && (layout->by & KEY_STACK))
		request->depth = WC_MAX_DEPTH;
	request->by_task = layout->by & (KEY_TASK | KEY_PID);
	request->by_cpu = layout->by & KEY_CPU;
	request->by_value = layout->by & KEY_VALUE;
	layout->histogram = request->by_value;
}

void asking_follow_command(const struct asking *asking, struct request *request)
{
	if (!asking->run.command || asking->all_tasks || request->has_pid)
		return;
	request->pid = asking->run.child;
	request->has_pid = true;
	request->children = true;
}

enum status asking_check(struct asking *asking, int err)
{
	return say(err, &asking->error, STATUS_OK);
}

enum status asking_prepare(struct asking *asking)
{
	const struct request *request = &asking->request;

	/* The idle tasks are pid 0, which kill() takes for a group. */
	if (request->pid && kill((pid_t)request->pid, 0) && errno == ESRCH) {
		complain("there is no process %u", request->pid);
		return STATUS_FAILED;
	}
	return asking_check(asking, run_prepare(&asking->run, &asking->error));
}

enum status asking_open(struct asking *asking)
{
	return asking_check(asking, session_open(&asking->session, asking->module_path, &asking->error));
}

enum status asking_probe(struct asking *asking)
{
	struct request request = asking->request;
	int err = 0;

	/* These are for a watch that is asked for beside the probes. */
	request.acquire = request.release = request.key = request.release_key = NULL;
	request.size = 0;
	request.has_threshold = false;
	asking_follow_command(asking, &request);

	for (int i = 0; i < asking->nr_names && !err; i++) {
		struct near near = { .wanted = asking->names[i] };

		err = session_probe(&asking->session, near.wanted, &request, &asking->error);
		if ((err == -ENOENT || err == -ENOTSUP) && !is_pattern(near.wanted)) {
			near_offer_targets(&near);
			near_suggest(&near, &asking->error);
		}
	}
	return asking_check(asking, err);
}

enum status asking_wait(struct asking *asking)
{
	int err = run_start(&asking->run, &asking->error);

	if (!run_is_bounded(&asking->run) && isatty(STDERR_FILENO))
		complain("counting; Ctrl-C prints the report");
	while (!err && run_wait(&asking->run, FOREVER, -1))
		;
	return asking_check(asking, err);
}

void asking_end(struct asking *asking)
{
	session_close(&asking->session);
	run_end(&asking->run);
	free(asking->request.skip);
}
