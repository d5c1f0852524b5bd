/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * One command's use of the module. Its probes are "temp", so the module removes them when the
 * process ends, however it ends. Each probe has a unique name, which session_read() replaces
 * with the probe's target.
 */
#ifndef WHOCALLED_KERNEL_SESSION_H
#define WHOCALLED_KERNEL_SESSION_H

#include "kernel/file.h"
#include "kernel/request.h"
#include "kernel/types.h"
#include "model/value_names.h"
#include "util/array.h"

/* Zero-initialise it. */
struct session {
	FILE *control;
	char token[sizeof("t12345678")];	/* begins each probe's name */
	struct array probes;			/* of struct subject, by number */
	struct array watches;			/* of struct subject, whoever added them */
	struct types types;
	struct legend legend;			/* of the probes' values, by target */
};

/* A probe or a watch that the session reports on. */
struct subject {
	char name[WC_MAX_NAME];	/* a probe's target, or a watch's name */
	s64 since;		/* a time, by now_ns(), at which it was counting already */
	s64 age_ns;		/* from the last reading of stats; negative if it had no row */
};

/* Loads the module if need be: see module_load() for @module_path. */
int session_open(struct session *session, const char *module_path, struct error *error);

/* Ends the probes and the temp watches. Harmless if it is not open. */
void session_close(struct session *session);

/* If the module refuses the line, @error has its reason. */
__printf(3, 4) int session_write(struct session *session, struct error *error, const char *format, ...);

/* Adds a probe, or one for each tracepoint that a pattern matches. */
int session_probe(struct session *session, const char *target, const struct request *request,
		  struct error *error);

/* Returns 0 if @target can be probed. It asks the module, by adding a probe and removing it. */
int session_try(struct session *session, const char *target);

/* Zeroes the counts of the session's probes. */
int session_restart(struct session *session, struct error *error);

/* Writes the line "VERB NAME" to @fd for each of the session's probes. Returns 0 or a negative errno. */
int session_command(const struct session *session, int fd, const char *verb);

/* The target of the probe called @name, or NULL if that probe is not this session's. */
const char *session_target(const struct session *session, const char *name);

/* Makes session_read() include this watch's rows. */
int session_follow(struct session *session, const char *watch);

/* A watch's line in the module. */
struct running_watch {
	struct words options;	/* all but stack= and temp */
	u32 depth;
	bool temp;
};

/* Fills the zeroed @running and returns 1; or returns 0 if the watch is not on. */
int session_find_watch(const char *watch, struct running_watch *running);

/* Adds a struct subject to @watches for each watch that is on, and is not some run's own. */
int session_list_watches(struct array *watches);

/*
 * A watch that only this session uses has the token as its tag. Returns where that tag's mark
 * is in @name, which may be followed by the rest of a row, or NULL if it has no such tag.
 */
char *session_find_tag(const struct session *session, const char *name);

/* A set of these says what to read besides stats. */
enum session_files {
	SESSION_STATS		= 0,
	SESSION_HOLDERS		= BIT(0),
	SESSION_COUNTS		= BIT(1),	/* callers and totals */
	SESSION_EVERYTHING	= SESSION_HOLDERS | SESSION_COUNTS,
};

/*
 * Calls @visit for each row of the session's probes and watches, with intel_pstate's limits
 * among those of freq-qos. The legend's comments precede counts.
 * Fails with -ESRCH if one of them has been removed or cleared since
 * it was added, or if the module has been unloaded.
 */
int session_read(struct session *session, enum session_files files, line_fn visit, void *data,
		 struct error *error);

/* Whether the module can run this built-in watch on this kernel. */
bool module_offers_watch(const char *name);

/* Calls @visit for each line of /proc/whocalled/@file, without filtering by session. */
int module_read(const char *file, line_fn visit, void *data, struct error *error);

#endif /* WHOCALLED_KERNEL_SESSION_H */
