/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options and the steps of the commands that ask the running kernel. */
#ifndef WHOCALLED_CMD_ASKING_H
#define WHOCALLED_CMD_ASKING_H

#include "cmd/output.h"
#include "cmd/run.h"
#include "kernel/session.h"

#define WATCH_NAME(id, name, ...) name,

/* Zero it. */
struct asking {
	char **names;		/* the arguments: targets, or watches */
	int nr_names;
	struct request request;
	bool all_tasks;
	const char *module_path;

	struct run run;
	struct session session;
	struct error error;
};

/* Child parsers. The input of the first is a const char **, and of the others a struct asking. */
extern const struct argp module_argp;
extern const struct argp asking_argp;
extern const struct argp watching_argp;

/* As argp_parse(), but what follows "--" is the command to run. */
error_t asking_parse(const struct argp *argp, int argc, char **argv, struct asking *asking, void *input);

/* For an option's parser: what is wrong gets a message, and exit status 2. */
u32 option_count(struct argp_state *state, const char *option, const char *text, u32 most);
s64 option_seconds(struct argp_state *state, const char *option, const char *text);
const char *option_watch(struct argp_state *state, const char *text);
void option_targets(struct argp_state *state, const struct asking *asking, bool required);

/* Has the probes keep what the output will show, and the output show what they keep. */
void asking_agree(struct asking *asking, struct output *output);

/* Has @request count only the command and its children, unless the user chose otherwise. */
void asking_follow_command(const struct asking *asking, struct request *request);

/* Turns a function's result into a status, and says what went wrong. */
enum status asking_check(struct asking *asking, int err);

enum status asking_prepare(struct asking *asking);
enum status asking_open(struct asking *asking);

/* Adds a probe for each of the names. */
enum status asking_probe(struct asking *asking);

/* Follows the watch, and adds it if it is not on: for this run only, if @temp. */
enum status asking_watch(struct asking *asking, const char *name, bool temp);

/* Starts the run, and waits for its end. */
enum status asking_wait(struct asking *asking);

void asking_end(struct asking *asking);

#endif /* WHOCALLED_CMD_ASKING_H */
