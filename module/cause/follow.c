// SPDX-License-Identifier: GPL-2.0-only
/* Decides the cause of each hand-off. */
#include "../base/peek.h"
#include "../compat/callbacks.h"
#include "../symbol/jump_tables.h"
#include "follow.h"
#include "origins.h"

/* With CFI's jump tables, each module has a pointer of its own to a function. */
static bool is_function(const void *pointer, const void *function)
{
	return pointer == function || wc_jump_tables_follow((unsigned long)pointer) ==
				      wc_jump_tables_follow((unsigned long)function);
}

/* What starting @timer hands over. Sets *@subject to the work item, or else to the timer. */
static enum wc_handoff timer_handoff(const struct timer_list *timer, const void **subject)
{
	*subject = timer;
	if (!(timer->flags & TIMER_IRQSAFE))
		return WC_HANDOFF_TIMER;
	if (is_function(timer->function, delayed_work_timer_fn)) {
		*subject = &container_of(timer, struct delayed_work, timer)->work;
		return WC_HANDOFF_DELAYED_WORK;
	}
	if (is_function(timer->function, kthread_delayed_work_timer_fn)) {
		*subject = &container_of(timer, struct kthread_delayed_work, timer)->work;
		return WC_HANDOFF_KTHREAD_WORK;
	}
	return WC_HANDOFF_TIMER;
}

void wc_follow_start(struct wc_callback *callback)
{
	const struct wc_pending pending = { callback->object, callback->function, callback->runs };
	const void *subject;

	callback->generation = atomic_read(&wc_pending_generation);
	callback->only_delays = callback->runs == WC_RUNS_TIMER &&
				timer_handoff(callback->object, &subject) != WC_HANDOFF_TIMER;
	wc_pending_get(&pending, &callback->cause, true);
}

/*
 * With no tracepoints, nothing says when kthread work starts, so its record stays and is
 * read at each hit. While an item that has queued itself runs on, the cause of that run is
 * in a second record. An item's address may be reused on another worker, so records are
 * matched by worker too.
 */
static struct wc_pending untraced(const struct kthread_worker *worker, const void *work,
				  const void *function, bool is_second)
{
	return (struct wc_pending){ work + is_second, function + (unsigned long)worker,
				    WC_RUNS_NOTHING };
}

static const void *find_untraced(struct wc_cause *cause)
{
	const struct kthread_worker *worker = wc_callback_kthread_worker();
	struct wc_pending pending;
	struct kthread_work work;

	if (!worker)
		return NULL;
	if (wc_peek(work, *worker->current_work) && !work.canceling) {
		pending = untraced(worker, worker->current_work, work.func,
				   work.node.next != &worker->current_work->node);
		wc_pending_get(&pending, cause, false);
	}
	return worker->current_work;
}

/* The run of a callback in the current context. */
struct run {
	const void *object;	/* NULL if it is not known */
	bool only_delays;
	struct wc_cause cause;
};

/* Returns false if the context is running no callback. */
static __always_inline bool find_run(enum wc_context context, const struct wc_callback *callback,
				     struct run *run)
{
	memset(run, 0, sizeof(*run));
	if (callback) {
		run->object = callback->object;
		if (callback->generation == atomic_read(&wc_pending_generation)) {
			run->only_delays = callback->only_delays;
			run->cause = callback->cause;
		}
		return true;
	}
	if (context || !(current->flags & PF_KTHREAD))
		return false;
	if (current->flags & PF_WQ_WORKER)
		return wc_callback_function(WC_RUNS_WORK, context);
	run->object = WC_KTHREAD_EVENTS ? NULL : find_untraced(&run->cause);
	return run->object;
}

static const struct wc_callback *running(enum wc_context context)
{
	const struct wc_callback *callback = wc_callback_last(context);

	return callback && callback->runs ? callback : NULL;
}

bool wc_cause_find(enum wc_context context, struct wc_cause *cause)
{
	struct run run;

	if (!find_run(context, running(context), &run))
		return false;
	*cause = run.cause;
	return true;
}

/*
 * Turns the cause of @run, which is zeroes outside a callback, into that of a hand-off of
 * @subject that the code in the hit's key makes. Past WC_MAX_HOPS, a new cause begins. An
 * item that keeps queuing itself then stays its own cause.
 */
static void hand_on(struct wc_hit *hit, struct run *run, bool in_callback, enum wc_handoff kind,
		    const void *subject)
{
	struct wc_cause *cause = &run->cause;

	if (cause->hops && cause->hops < WC_MAX_HOPS && !(cause->cut && run->object == subject)) {
		cause->hops++;
		return;
	}
	cause->kind = kind;
	cause->hops = 1;
	cause->cut = in_callback;
	if (unlikely(!wc_origins_store(hit, cause))) {
		memset(cause, 0, sizeof(*cause));
		wc_pending_lose();
	}
}

static void follow(struct wc_hit *hit, struct wc_pending *pending, enum wc_handoff kind,
		   const void *subject)
{
	enum wc_context context = wc_context();
	struct run run;
	bool in_callback = find_run(context, running(context), &run);

	/* The timer of delayed work only ends a hand-off that was recorded when it started. */
	if (!run.only_delays || pending->runs == WC_RUNS_TIMER ||
	    pending->runs == WC_RUNS_HRTIMER) {
		if (!wc_origins_capture(hit, context))
			return;
		hand_on(hit, &run, in_callback, kind, subject);
	}
	pending->may_be_starting &= run.object != pending->object;
	wc_pending_put(pending, &run.cause);
}

void wc_follow_work(struct wc_hit *hit, struct work_struct *work)
{
	struct wc_pending pending = { work, work->func, WC_RUNS_WORK, true };

	follow(hit, &pending, WC_HANDOFF_WORK, work);
}

void wc_follow_kthread_work(struct wc_hit *hit, struct kthread_worker *worker,
			    struct kthread_work *work)
{
	struct wc_pending pending = {
		work, work->func, WC_RUNS_KTHREAD_WORK, worker->current_work == work
	};

	follow(hit, &pending, WC_HANDOFF_KTHREAD_WORK, work);
}

void wc_follow_timer(struct wc_hit *hit, struct timer_list *timer)
{
	struct wc_pending pending = { timer, timer->function, WC_RUNS_TIMER, true };
	const void *subject;
	enum wc_handoff kind = timer_handoff(timer, &subject);

	follow(hit, &pending, kind, subject);
}

void wc_follow_hrtimer(struct wc_hit *hit, struct hrtimer *timer)
{
	struct wc_pending pending = { timer, ACCESS_PRIVATE(timer, function), WC_RUNS_HRTIMER };
	enum wc_context context = wc_context();
	const struct wc_callback *last = wc_callback_last(context);
	struct run run;

	if (!last || last->runs || last->object != timer || timer->base->running != timer ||
	    timer->base->cpu_base->cpu != raw_smp_processor_id()) {
		pending.may_be_starting = timer->base->running == timer;
		follow(hit, &pending, WC_HANDOFF_HRTIMER, timer);
		return;
	}
	/* Its callback has just returned HRTIMER_RESTART. */
	find_run(context, last, &run);
	wc_origins_name(hit, context, last->function);
	hand_on(hit, &run, true, WC_HANDOFF_HRTIMER, timer);
	wc_pending_put(&pending, &run.cause);
}

/* Drops the record of @pending, unless it has @cause already. */
static void contest(const struct wc_pending *pending, const struct wc_cause *cause)
{
	struct wc_cause old;

	wc_pending_get(pending, &old, false);
	if (memcmp(&old, cause, sizeof(old)))
		wc_pending_put(pending, &(struct wc_cause){});
}

/*
 * The hook comes before the worker's lock is taken. So if the item is pending or another
 * task is running it, there is no telling which run this call is going to cause.
 */
void wc_follow_kthread_call(struct wc_hit *hit, struct kthread_worker *worker,
			    struct kthread_work *work, bool moves)
{
	const struct wc_pending first = untraced(worker, work, work->func, false);
	const struct wc_pending second = untraced(worker, work, work->func, true);
	enum wc_context context = wc_origin_context(&hit->walk.origin);
	bool is_queued = !moves && !list_empty(&work->node);
	struct run run;
	bool in_callback = find_run(context, running(context), &run);
	bool is_own = in_callback && run.object == work;

	if (is_own)
		wc_pending_put(&second, &run.cause);
	wc_origins_capture(hit, context);
	hand_on(hit, &run, in_callback, WC_HANDOFF_KTHREAD_WORK, work);
	if (is_own && is_queued)
		return;
	if (is_own || (!is_queued && READ_ONCE(worker->current_work) != work)) {
		wc_pending_put(&first, &run.cause);
	} else {
		contest(&first, &run.cause);
		contest(&second, &run.cause);
	}
}
