/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ways to print a report. A new one is a file here, and a row in format.c. */
#ifndef WHOCALLED_OUTPUT_FORMAT_H
#define WHOCALLED_OUTPUT_FORMAT_H

#include <stdio.h>

#include "model/view.h"

#define DEFAULT_KEYS (KEY_EVENT | KEY_CALLER | KEY_TEXT | CAUSE_KEYS)

/* What the user chose to see. */
struct layout {
	unsigned int by;	/* a set of enum key */
	enum order order;
	bool has_order;		/* the user gave --sort */
	bool asks_cause;	/* the user gave --cause or --by cause */
	size_t limit;		/* rows in each table for people; 0 for all */
	bool histogram;
	bool holds_only;
};

enum format_flag {
	FORMAT_COUNTS	= BIT(0),	/* can show a profile */
	FORMAT_HOLDS	= BIT(1),	/* can show holds */
	FORMAT_DIFF	= BIT(2),	/* can show a diff */
	FORMAT_LOSSES	= BIT(3),	/* includes the losses, so they do not go to stderr */
	FORMAT_HISTORY	= BIT(4),	/* shows only hold events and timed calls */
	FORMAT_BINARY	= BIT(5),
	FORMAT_ONE_SOURCE = BIT(6),	/* cannot keep the holders of several inputs apart */
	FORMAT_LIMIT	= BIT(7),	/* supports --limit */
	FORMAT_ORDER	= BIT(8),	/* supports --sort */
	FORMAT_WEIGHS	= BIT(9),	/* sums the sort key over stacks, as a weight */
};

struct format {
	const char *name;
	unsigned int flags;
	unsigned int keep;	/* what it needs of the model: see struct report */
	/* Write errors stay in @out's error flag, for the caller to check. */
	int (*write)(FILE *out, const struct report *report, const struct layout *layout);
};

/* The default first. Ends with a row that has no name. */
extern const struct format formats[];

int table_write(FILE *out, const struct report *report, const struct layout *layout);
int tree_write(FILE *out, const struct report *report, const struct layout *layout);
int csv_write(FILE *out, const struct report *report, const struct layout *layout);
int json_write(FILE *out, const struct report *report, const struct layout *layout);
int folded_write(FILE *out, const struct report *report, const struct layout *layout);
int html_write(FILE *out, const struct report *report, const struct layout *layout);
int pprof_write(FILE *out, const struct report *report, const struct layout *layout);
int timeline_write(FILE *out, const struct report *report, const struct layout *layout);
int prometheus_write(FILE *out, const struct report *report, const struct layout *layout);
int snapshot_write(FILE *out, const struct report *report, const struct layout *layout);

/* Holders are sorted by value unless the user asks for their count. */
static inline bool sorts_holds_by_count(const struct layout *layout)
{
	return layout->has_order && layout->order == ORDER_COUNT;
}

/* Whether to print the table of calls. It is left out if the input has only holds. */
static inline bool shows_counts(const struct report *report, const struct layout *layout)
{
	return !layout->holds_only && (map_count(&report->profile.cells) || report->is_diff ||
				       !map_count(&report->holds.watches));
}

static inline bool shows_holds(const struct report *report, const struct layout *layout)
{
	return !report->is_diff && (holds_exist(&report->holds) || !shows_counts(report, layout));
}

#endif /* WHOCALLED_OUTPUT_FORMAT_H */
