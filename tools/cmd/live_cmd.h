/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options and the steps of the commands that ask the running kernel. */
#ifndef WHOCALLED_CMD_LIVE_CMD_H
#define WHOCALLED_CMD_LIVE_CMD_H

#include "cmd/output.h"
#include "cmd/run.h"
#include "kernel/session.h"

#define WATCH_NAME(id, name, ...) name,

/* The state of stat, top, holders or record. Zero-initialise it. */
struct live_cmd {
	char **names;		/* the arguments: targets, or watches */
	int nr_names;
	struct request request;
	bool all_tasks;
	const char *module_path;
	const struct debuginfo *debuginfo;	/* the files that the user named, or NULL */

	struct run run;
	struct session session;
	struct error error;
	bool failed;		/* live_cmd_check() has printed an error */
};

/* argp child parsers. module_argp's input is a const char **; the others take a struct live_cmd. */
extern const struct argp module_argp;
extern const struct argp live_cmd_argp;
extern const struct argp watching_argp;

/* As argp_parse(), but what follows "--" is the command to run. */
error_t live_cmd_parse(const struct argp *argp, int argc, char **argv, struct live_cmd *cmd, void *input);

/* Helpers for argp parsers. On a bad value they print a message and exit with status 2. */
u32 option_count(struct argp_state *state, const char *option, const char *text, u32 most);
s64 option_seconds(struct argp_state *state, const char *option, const char *text);
const char *option_watch(struct argp_state *state, const char *text);
void option_targets(struct argp_state *state, const struct live_cmd *cmd, bool required);

/*
 * Reconciles the probes' options with --by: --stack implies --by +stack, and each key of --by
 * is counted.
 */
void live_cmd_reconcile(struct live_cmd *cmd, struct output *output);

/* Limits @request to the "-- COMMAND" process and its children, unless -a or --pid was given. */
void live_cmd_follow_command(const struct live_cmd *cmd, struct request *request);

/* If @err is not 0, prints cmd->error and returns STATUS_FAILED. */
enum status live_cmd_check(struct live_cmd *cmd, int err);

enum status live_cmd_prepare(struct live_cmd *cmd);
enum status live_cmd_open(struct live_cmd *cmd);

/* Adds a probe for each of the names. */
enum status live_cmd_probe(struct live_cmd *cmd);

/* With --wait, reads the names of values from the tracepoints of modules loaded since the start. */
int live_cmd_describe(struct live_cmd *cmd);

/*
 * Includes the watch in this run, adding it to the module if it is off. With @temp, an added
 * watch ends with the last run that uses it; without, the watch stays on.
 */
enum status live_cmd_watch(struct live_cmd *cmd, const char *name, bool temp);

/* Starts the run, and waits for its end. */
enum status live_cmd_wait(struct live_cmd *cmd);

/*
 * Says what the probes looked past, and removes them. Returns STATUS_FAILED if a target of --wait
 * was never hooked.
 */
enum status live_cmd_end(struct live_cmd *cmd);

#endif /* WHOCALLED_CMD_LIVE_CMD_H */
