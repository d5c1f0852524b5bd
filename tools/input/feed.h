/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records of a running tracefs instance, from all its CPUs in order of time. */
#ifndef WHOCALLED_INPUT_FEED_H
#define WHOCALLED_INPUT_FEED_H

#include "kernel/instance.h"
#include "kernel/raw.h"
#include "util/array.h"

/* Zero-initialise it. Call feed_free() even if feed_open() fails. */
struct feed {
	struct instance *instance;
	size_t page_size, long_size;
	struct array cursors;
	struct error *error;	/* during feed_read(), with the next */
	int err;
};

int feed_open(struct feed *feed, struct instance *instance, size_t long_size);

/*
 * Visits the records up to @until, which is a time that has passed, so that no CPU can have
 * an earlier one to come. A result other than 0 ends the walk, and is returned.
 */
int feed_read(struct feed *feed, u64 until, record_fn visit, void *data, struct error *error);

void feed_free(struct feed *feed);

#endif /* WHOCALLED_INPUT_FEED_H */
