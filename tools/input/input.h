/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Reads one input into a report: a trace as text, a trace.dat, or the module's
 * files, live or saved. What it is, and whether it is compressed, is told from
 * its content.
 */
#ifndef WHOCALLED_INPUT_INPUT_H
#define WHOCALLED_INPUT_INPUT_H

#include <stdatomic.h>

#include "model/report.h"
#include "util/error.h"

struct guard;
struct kallsyms;

#define MAX_CALLER_FIELDS 8

struct input_options {
	const char *value_fields[WC_MAX_VALUES];	/* the fields to sum; NULL after the last */
	const char *caller_fields[MAX_CALLER_FIELDS];	/* the fields that hold callers; the same */
	const struct kallsyms *kallsyms;	/* names for bare addresses, or NULL */
	const struct guard *guard;		/* how to end if a trace.dat crashes a library, or NULL */
	/*
	 * If not NULL, a flag that a signal handler sets. When reading a pipe, it acts as end
	 * of file and is then cleared. When reading a regular file, it fails the read with
	 * -EINTR.
	 */
	atomic_int *stop;
};

/* What a command may want to say about an input that was read. */
struct input_result {
	const char *barren;	/* if it held no callers: why, and the cure */
	s64 unread;		/* lines that could not be parsed */
	s64 first_unread;	/* line number of the first unread line; 0 in a trace.dat */
	bool cut;		/* it ends in the middle of a line or of a compressed block */
	const char *why_cut;	/* if it is a recording that lacks pages: how that came about */
	s64 valued;		/* events or rows that had a value */
	u32 found_fields;	/* if there are several value_fields: a bit for each that an event had */
	u32 found_caller_fields;	/* a bit for each of caller_fields that an event had */
	s64 addresses;		/* callers that stayed bare addresses */
	s64 stackless;		/* events or rows that had no stack when one was needed */
	/* SITE_ARM64 or SITE_X86 if a probe's stack lacked its direct caller there, which became "?". */
	unsigned int lacks_callers;
	bool may_lack_callers;	/* such a stack was trusted, though x86's unwinder was not known */
	bool lacks_traced;	/* a hist trigger's stack was taken to begin with the caller */
	bool has_times;
};

/* @name is for the report, and for messages. "-" is standard input. */
int input_read_path(struct report *report, const char *name, const struct input_options *options,
		    struct input_result *result, struct error *error);

/* Reads from where @fd stands to its end, and leaves it open. */
int input_read_fd(struct report *report, int fd, const char *name,
		  const struct input_options *options, struct input_result *result,
		  struct error *error);

#endif /* WHOCALLED_INPUT_INPUT_H */
