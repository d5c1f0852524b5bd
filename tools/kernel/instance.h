/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A tracefs instance of one's own, so that nobody else's buffer or settings are
 * touched. It is busy for as long as its process has it open, and that is how a
 * later run tells one that was left behind.
 */
#ifndef WHOCALLED_KERNEL_INSTANCE_H
#define WHOCALLED_KERNEL_INSTANCE_H

#include "kernel/file.h"
#include "util/error.h"

struct instance;

/* @buffer_kb is for each CPU. The instance must be removed, even if this fails. */
int instance_create(struct instance **instance, const char *token, size_t buffer_kb,
		    struct error *error);
void instance_remove(struct instance *instance);

/* Removes the instances of runs that were killed. */
void instances_sweep(void);

/*
 * Enables an event of the module's, for the records that pass @filter. The kernel turns an event's
 * sites on one by one, so acquires could come without their releases. Nothing is recorded until
 * all the sites are on.
 */
int instance_enable(struct instance *instance, const char *event, const char *filter,
		    struct error *error);
void instance_stop(struct instance *instance);

int instance_cpus(const struct instance *instance);
size_t instance_page_size(const struct instance *instance);

/* A descriptor that poll() finds readable when any CPU has an event. */
int instance_fd(const struct instance *instance);

/* Returns 1 for a page, which need not be full; 0 if there is none, or a negative errno. */
int instance_read_page(struct instance *instance, int cpu, void *page, struct error *error);

/* Returns the text of one of the instance's files, which the caller frees; or NULL. */
char *instance_text(struct instance *instance, const char *file);

/* The time now on the instance's clock, rounded down to a microsecond; or 0 if it cannot be read. */
u64 instance_now(struct instance *instance);

/* The number of events that the instance's buffers have dropped. */
s64 instance_lost(struct instance *instance);

#endif /* WHOCALLED_KERNEL_INSTANCE_H */
