/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where threads are now. One that exits meanwhile is left out. */
#ifndef WHOCALLED_KERNEL_THREADS_H
#define WHOCALLED_KERNEL_THREADS_H

#include "util/array.h"
#include "util/error.h"

enum whereabouts {
	THREAD_IN_KERNEL,	/* on a CPU */
	THREAD_IN_USER,		/* on a CPU, and so with no kernel stack */
	THREAD_UNREACHABLE,	/* on a CPU that takes no interrupts */
	THREAD_RUNNING,		/* on a CPU or waiting for one: threads_locate() tells which */
	THREAD_RUNNABLE,
	THREAD_BLOCKED,
	THREAD_SLEEPING,
	THREAD_IDLE,
	THREAD_STOPPED,
	THREAD_ZOMBIE,
	THREAD_GONE,
};

struct thread {
	int tid;
	int cpu;
	enum whereabouts where;
	char comm[64];
	char *stack;		/* "A;B;C", innermost first, or NULL */
};

/* Adds a process's threads, or the one thread that has this id. -ESRCH if there is neither. */
int threads_add(struct array *threads, int pid, struct error *error);

/* Adds every thread except the calling one. */
int threads_add_all(struct array *threads, struct error *error);

bool threads_any_running(const struct array *threads);

/* Asks the module about those that are THREAD_RUNNING. */
int threads_locate(struct array *threads, struct error *error);

void threads_free(struct array *threads);

#endif /* WHOCALLED_KERNEL_THREADS_H */
