/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's tables of names and of trails, which the rest of its data refers to by index. */
#ifndef WHOCALLED_OUTPUT_HTML_NAMES_H
#define WHOCALLED_OUTPUT_HTML_NAMES_H

#include <stdio.h>

#include "model/samples.h"

/* The things by which the page's search finds a sample, a hold or a call. Any may be NULL. */
struct trail {
	const struct event *event;
	const struct watch *watch;
	const struct object *object;
	const struct task *task, *process;
	const struct site *caller;
	const struct stack *stack;
	const struct cause *cause;
	const struct blocker *blocker;
	const char *values[WC_MAX_VALUES];	/* those that are strings, or have names */
};

struct html_names {
	unsigned int by;	/* a set of enum key */
	struct map names, trails;
	bool failed;		/* memory ran out, so some index was wrong */
};

/* Each returns the index of its argument, which it adds if need be. */
size_t html_name(struct html_names *names, const char *text);
size_t html_frame(struct html_names *names, struct frame frame, bool of_cause);
size_t html_owner(struct html_names *names, const char *owner);
size_t html_trail(struct html_names *names, const struct trail *trail);

/* The name of a holder: its owner, the mark of an unexplained part, or else its caller. */
size_t html_holder(struct html_names *names, const struct holder *holder, bool unexplained);

/* Prints the members "trails" and "names" of a JSON object. Call it last. */
int html_names_print(FILE *out, struct html_names *names);

void html_names_free(struct html_names *names);

#endif /* WHOCALLED_OUTPUT_HTML_NAMES_H */
