/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decides when a live command ends: after -d SECONDS, when "-- COMMAND" exits, or on Ctrl-C. */
#ifndef WHOCALLED_CMD_RUN_H
#define WHOCALLED_CMD_RUN_H

#include <signal.h>

#include "cmd/command.h"
#include "util/error.h"

#define FOREVER INT64_MAX

/* Zero-initialise it, then set command and duration_ns if the user gave them. */
struct run {
	char **command;
	s64 duration_ns;

	pid_t child;		/* 0 once it has ended */
	/* Socket: a byte from us lets the child exec; it sends errno if that fails. */
	int gate;
	s64 deadline;
	atomic_int *stop;
};

static inline bool run_is_bounded(const struct run *run)
{
	return run->command || run->duration_ns;
}

/*
 * Forks the command and holds it back, so that its pid can be probed for first.
 * Call before opening anything: a child with our descriptors would keep our probes alive.
 */
int run_prepare(struct run *run, struct error *error);

int run_start(struct run *run, struct error *error);

/*
 * Sleeps until @fd (-1 for none) is readable, a signal comes or @timeout_ns passes. Returns
 * false once the run is over.
 */
bool run_wait(struct run *run, s64 timeout_ns, int fd);

/* Asks a command that is still running to end. */
void run_end(struct run *run);

#endif /* WHOCALLED_CMD_RUN_H */
