/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --lines, --vmlinux and their kin, for every command that prints a report. */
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

/* From now on, what is added to @report gets its lines, if the user asked for them. */
void lines_begin(struct line_options *options, struct report *report);

/* Says what was refused, missing or unchecked. If it fails, the report must not be shown. */
enum status lines_check(const struct line_options *options);

#endif /* WHOCALLED_CMD_LINES_H */
