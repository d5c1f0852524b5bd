/* SPDX-License-Identifier: GPL-2.0-only */
/* Asks CPUs what they are running now. */
#ifndef WC_COUNT_SAMPLES_H
#define WC_COUNT_SAMPLES_H

#include <linux/mutex.h>
#include <linux/smp.h>

#include "hit.h"

struct wc_sample {
	call_single_data_t call;
	bool pending;		/* while set, the sampled CPU owns the other members */
	const char *state;	/* "idle", "kernel" or "user" */
	pid_t pid;
	char comm[TASK_COMM_LEN];
	char stack[WC_STACK_SIZE];	/* "a;b;c", or empty */
};

/* Guards the samples. It may be taken under wc_mutex. */
extern struct mutex wc_samples_mutex;

/**
 * wc_samples_take() - Sample some CPUs, and wait a bounded time for their answers
 * @cpus: the CPUs. One that has yet to answer an earlier call is not asked again.
 *
 * Context: Sleeps, under wc_samples_mutex.
 * Return: 0 or -ENOMEM.
 */
int wc_samples_take(const struct cpumask *cpus);

/* Has @cpu yet to answer? Under wc_samples_mutex. */
bool wc_samples_is_late(unsigned int cpu);

/* The last sample of @cpu, or NULL if it is late or was offline. Under wc_samples_mutex. */
const struct wc_sample *wc_samples_of(unsigned int cpu);

/* In a hit. Formats the frames of its finished walk, from level @first on, as "a;b;c". */
void wc_samples_spell(struct wc_hit *hit, unsigned int first, char stack[WC_STACK_SIZE]);

/* Waits for the CPUs that are late, and frees the samples. Sleeps. */
void wc_samples_cleanup(void);

#endif
