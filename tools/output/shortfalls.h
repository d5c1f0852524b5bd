/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Says why a probe's counts lack some calls, from the reasons in its row of stats. */
#ifndef WHOCALLED_OUTPUT_SHORTFALLS_H
#define WHOCALLED_OUTPUT_SHORTFALLS_H

#include "model/report.h"

struct shortfall_remark {
	const char *probe;
	enum side side;
	enum shortfall kind;
	s64 count;
	const char *text;	/* a line that follows the probe's name */
};

/* Visits each reason that has a count. Stops at the first error of a visit, and returns it. */
int shortfalls_walk(const struct report *report,
		    int (*visit)(void *data, const struct shortfall_remark *remark), void *data);

#endif /* WHOCALLED_OUTPUT_SHORTFALLS_H */
