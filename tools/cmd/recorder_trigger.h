/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The condition of --stop-on, over the keys of an event: see docs/flight-recorder.md. */
#ifndef WHOCALLED_CMD_RECORDER_TRIGGER_H
#define WHOCALLED_CMD_RECORDER_TRIGGER_H

#include "cmd/recorder_keys.h"
#include "common/condition.h"
#include "kernel/session.h"

/* What a recording has, and so which keys and units its events can have. */
struct trigger_scope {
	const struct request *request;
	const struct array *watches;	/* of names */
	char **targets;
	int nr_targets;
};

struct trigger_test {
	enum event_key_id key;
	struct quantity constant;
	char *text;	/* the constant of a text; or of a number, until its name is looked up */
};

/* Zero-initialise it. */
struct trigger {
	const char *condition;		/* NULL if there is none */
	struct wc_clauses clauses;
	struct trigger_test tests[WC_MAX_TESTS];
};

/* Refuses a condition that could never hold for want of a key or a unit. */
int trigger_parse(struct trigger *trigger, const char *condition, const struct trigger_scope *scope,
		  struct error *error);

/* Whether it compares frequencies and does not say whether of maximums or of minimums. */
bool trigger_mixes_limits(const struct trigger *trigger, const struct trigger_scope *scope);

/* Looks up constants such as NO_SOCKET, once the session has its probes. */
int trigger_find_names(struct trigger *trigger, const struct session *session, struct error *error);

bool trigger_is_met(const struct trigger *trigger, const struct keyed_event *event);

void trigger_free(struct trigger *trigger);

#endif /* WHOCALLED_CMD_RECORDER_TRIGGER_H */
