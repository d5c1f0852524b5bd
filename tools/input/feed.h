/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The events of a running recording: calls from the module's channel, and holds from tracefs. */
#ifndef WHOCALLED_INPUT_FEED_H
#define WHOCALLED_INPUT_FEED_H

#include "input/cells.h"
#include "kernel/instance.h"
#include "kernel/raw.h"

/*
 * Zero-initialise it, and set the members down to calls, which may then read its format. Call
 * feed_free() even if feed_open() fails.
 */
struct feed {
	struct instance *instance;
	size_t long_size;
	int task_offset;	/* of the task's name in a hold event */
	bool merges_cpus;	/* keep the order of time among all CPUs, and not only on each */
	struct cell_reader calls;

	struct array cursors;	/* the same number for each CPU */
	struct error *error;	/* during feed_read(), with the next */
	int err;
};

/* Call it once the session has all its probes and watches. */
int feed_open(struct feed *feed);

/*
 * Visits the records up to @until, which is a time that has passed, so that no CPU can have
 * an earlier one to come. A result other than 0 ends the walk, and is returned.
 */
int feed_read(struct feed *feed, u64 until, record_fn visit, void *data, struct error *error);

/* Whether it has taken records from the kernel that feed_read() has yet to visit. */
bool feed_has_records(const struct feed *feed);

/* The number of events that full buffers have dropped. */
s64 feed_lost(struct feed *feed);

void feed_free(struct feed *feed);

#endif /* WHOCALLED_INPUT_FEED_H */
