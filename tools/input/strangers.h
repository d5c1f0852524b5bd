/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Inputs that are not read, and what to tell the user about each. Each function returns NULL for any other. */
#ifndef WHOCALLED_INPUT_STRANGERS_H
#define WHOCALLED_INPUT_STRANGERS_H

#include "util/span.h"

/* By the first bytes of a file. */
const char *strangers_advise_on_file(struct span head);

/* By a line that could not be read, with its indent. */
const char *strangers_advise_on_line(const char *line);

#endif /* WHOCALLED_INPUT_STRANGERS_H */
