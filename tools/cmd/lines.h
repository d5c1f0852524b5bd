/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The source line options (--lines, --vmlinux, ...) of every command that prints a report. */
#ifndef WHOCALLED_CMD_LINES_H
#define WHOCALLED_CMD_LINES_H

#include <argp.h>

#include "cmd/command.h"
#include "debuginfo/debuginfo.h"
#include "model/report.h"

struct line_options {
	bool wanted;
	struct debuginfo info;
};

/* A child parser, whose input is a zeroed struct line_options. */
extern const struct argp lines_argp;

/* If the user asked for source lines, arranges that all later additions to @report get them. */
void lines_begin(struct line_options *options, struct report *report);

/* Warns of debug info that was refused, missing or unverified. On failure, show no report. */
enum status lines_check(const struct line_options *options);

#endif /* WHOCALLED_CMD_LINES_H */
