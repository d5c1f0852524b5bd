// SPDX-License-Identifier: GPL-2.0-only
/* Runs rcu_barrier() in a work item, so that whoever waits for it can give up. */
#include <linux/completion.h>
#include <linux/rcupdate.h>
#include <linux/workqueue.h>

#include "../../base/mutex.h"
#include "rcu_flush.h"

static DECLARE_COMPLETION(flushed);
/* The work has been queued, and its completion has not been taken. Guarded by wc_mutex. */
static bool is_started;

static void flush(struct work_struct *unused)
{
	rcu_barrier();
	complete(&flushed);
}

static DECLARE_WORK(work, flush);

static void wait(void)
{
	if (is_started && wait_for_completion_timeout(&flushed, HZ))
		is_started = false;
}

void wc_rcu_flush(void)
{
	lockdep_assert_held(&wc_mutex);
	/* An earlier barrier does not cover what has been queued since. */
	wait();
	if (is_started)
		return;
	is_started = true;
	queue_work(system_highpri_wq, &work);
	wait();
}

void wc_rcu_flush_cleanup(void)
{
	lockdep_assert_held(&wc_mutex);
	flush_work(&work);
}
