// SPDX-License-Identifier: GPL-2.0-only
/* Hooks work items, kthread work, timers and hrtimers. */
#include "../base/mutex.h"
#include "../compat/callbacks.h"
#include "../count/counts.h"
#include "../hook/attach.h"
#include "follow.h"
#include "hooks.h"
#include "origins.h"

/* Changed under wc_mutex. Hits may use the tables of causes only while they see it set. */
static bool following __read_mostly;

/* Guarded by wc_mutex. */
static unsigned int users, table_size;
static struct wc_hit_stats stats;

static __always_inline bool is_following(void)
{
	/* Pairs with wc_causes_get(). */
	return smp_load_acquire(&following);
}

static noinline void start_with_cause(enum wc_runs runs, const void *object, const void *function)
{
	struct wc_hit *hit = wc_hit_enter();
	struct wc_callback *callback;

	if (unlikely(!hit))
		return;
	if (is_following()) {
		callback = wc_callback_begin(runs, object, function);
		if (callback)
			wc_follow_start(callback);
		else
			wc_pending_lose();
	}
	wc_hit_exit(hit);
}

static __always_inline void start(enum wc_runs runs, const void *object, const void *function)
{
	/* A worker keeps its function itself, so it needs a record only for a cause. */
	if (READ_ONCE(following))
		start_with_cause(runs, object, function);
	else if (runs != WC_RUNS_WORK || !in_task())
		wc_callback_begin(runs, object, function);
}

static void on_work_start(void *tap, struct work_struct *work)
{
	start(WC_RUNS_WORK, work, work->func);
}

static noinline void end_in_worker(void)
{
	/* A task is never in a hit here, so this cannot fail. */
	struct wc_hit *hit = wc_hit_enter();

	wc_callback_end();
	wc_hit_exit(hit);
}

static void on_work_end(void *tap, struct work_struct *work, work_func_t function)
{
	if (!in_task())
		wc_callback_end();
	else if (READ_ONCE(following))
		end_in_worker();
}

static void on_kthread_start(void *tap, struct kthread_work *work)
{
	start(WC_RUNS_KTHREAD_WORK, work, work->func);
}

static void on_kthread_end(void *tap, struct kthread_work *work, kthread_work_func_t function)
{
	wc_callback_end();
}

static void on_timer_entry(void *tap, struct timer_list *timer, unsigned long now)
{
	start(WC_RUNS_TIMER, timer, timer->function);
}

static void on_timer_exit(void *tap, struct timer_list *timer)
{
	wc_callback_end();
}

static void on_hrtimer_entry(void *tap, WC_HRTIMER_ENTRY_PARAMS)
{
	start(WC_RUNS_HRTIMER, timer, ACCESS_PRIVATE(timer, function));
}

static void on_hrtimer_exit(void *tap, struct hrtimer *timer)
{
	wc_callback_end();
}

#define DEFINE_HANDOFF_PROBE(name, record, ...)		\
static void name(void *tap, __VA_ARGS__)		\
{							\
	struct wc_hit *hit = wc_tap_enter(tap);		\
							\
	if (unlikely(!hit))				\
		wc_pending_miss();			\
	else if (is_following())			\
		record;					\
	if (likely(hit))				\
		wc_hit_exit(hit);			\
}

DEFINE_HANDOFF_PROBE(on_work_queued, wc_follow_work(hit, work), WC_QUEUE_WORK_PARAMS)
DEFINE_HANDOFF_PROBE(on_kthread_queued, wc_follow_kthread_work(hit, worker, work),
		     struct kthread_worker *worker, struct kthread_work *work)
DEFINE_HANDOFF_PROBE(on_timer_started, wc_follow_timer(hit, timer), WC_TIMER_START_PARAMS)
DEFINE_HANDOFF_PROBE(on_hrtimer_started, wc_follow_hrtimer(hit, timer), WC_HRTIMER_START_PARAMS)

static void on_kthread_call(struct wc_hit *hit, bool moves)
{
	/* A delayed item begins with its struct kthread_work. */
	BUILD_BUG_ON(offsetof(struct kthread_delayed_work, work));
	if (is_following())
		wc_follow_kthread_call(hit, (void *)wc_hit_arg(hit, 0), (void *)wc_hit_arg(hit, 1),
				       moves);
}

static void on_kthread_queue(struct wc_tap *tap, struct wc_hit *hit)
{
	on_kthread_call(hit, false);
}

static void on_kthread_mod(struct wc_tap *tap, struct wc_hit *hit)
{
	on_kthread_call(hit, true);
}

enum need { NEVER, FOR_CAUSES, ALWAYS };

/* Work that runs in a softirq has no worker thread to ask for its function. */
#define WORK		(__is_defined(WC_HAVE_BH_WORK) ? ALWAYS : FOR_CAUSES)
#define KTHREAD(need)	(WC_KTHREAD_EVENTS ? (need) : NEVER)
#define KTHREAD_CALLS	(!WC_KTHREAD_EVENTS && WC_ARG_REGISTERS && \
			 (__is_defined(WC_FTRACE) || __is_defined(WC_KPROBE)) ? FOR_CAUSES : NEVER)

/* Attached in order. Each end comes before its start, so that every record is ended. */
static const struct {
	enum need need;
	const char *target;
	void *typed;
	void (*hit)(struct wc_tap *tap, struct wc_hit *hit);
} hooks[] = {
	{ WORK, ":workqueue_execute_end", on_work_end },
	{ WORK, ":workqueue_execute_start", on_work_start },
	{ FOR_CAUSES, ":workqueue_queue_work", on_work_queued },
	{ KTHREAD(ALWAYS), ":sched_kthread_work_execute_end", on_kthread_end },
	{ KTHREAD(ALWAYS), ":sched_kthread_work_execute_start", on_kthread_start },
	{ KTHREAD(FOR_CAUSES), ":sched_kthread_work_queue_work", on_kthread_queued },
	{ KTHREAD_CALLS, "kthread_queue_work", .hit = on_kthread_queue },
	{ KTHREAD_CALLS, "kthread_queue_delayed_work", .hit = on_kthread_queue },
	{ KTHREAD_CALLS, "kthread_mod_delayed_work", .hit = on_kthread_mod },
	{ ALWAYS, ":timer_expire_exit", on_timer_exit },
	{ ALWAYS, ":timer_expire_entry", on_timer_entry },
	{ FOR_CAUSES, ":timer_start", on_timer_started },
	{ ALWAYS, ":hrtimer_expire_exit", on_hrtimer_exit },
	{ ALWAYS, ":hrtimer_expire_entry", on_hrtimer_entry },
	{ FOR_CAUSES, ":hrtimer_start", on_hrtimer_started },
};

static struct wc_tap taps[ARRAY_SIZE(hooks)];

static int attach(enum need need, struct wc_refusal *why)
{
	unsigned int i;
	int err = 0;

	check_trace_callback_type_workqueue_execute_end(on_work_end);
	check_trace_callback_type_workqueue_execute_start(on_work_start);
	check_trace_callback_type_workqueue_queue_work(on_work_queued);
	check_trace_callback_type_sched_kthread_work_execute_end(on_kthread_end);
	check_trace_callback_type_sched_kthread_work_execute_start(on_kthread_start);
	check_trace_callback_type_sched_kthread_work_queue_work(on_kthread_queued);
	check_trace_callback_type_timer_expire_exit(on_timer_exit);
	check_trace_callback_type_timer_expire_entry(on_timer_entry);
	check_trace_callback_type_timer_start(on_timer_started);
	check_trace_callback_type_hrtimer_expire_exit(on_hrtimer_exit);
	check_trace_callback_type_hrtimer_expire_entry(on_hrtimer_entry);
	check_trace_callback_type_hrtimer_start(on_hrtimer_started);
	for (i = 0; i < ARRAY_SIZE(hooks) && !err; i++) {
		if (hooks[i].need != need)
			continue;
		taps[i] = (struct wc_tap){
			.target = hooks[i].target,
			.typed = hooks[i].typed,
			.hit = hooks[i].hit,
			.exported = hooks[i].hit,
			.stats = &stats,
		};
		err = wc_tap_attach(&taps[i], why);
	}
	return err;
}

static void detach(enum need need)
{
	unsigned int i = ARRAY_SIZE(hooks);

	while (i--)
		if (hooks[i].need == need)
			wc_tap_detach(&taps[i]);
	wc_taps_settle();
}

static void stop_following(void)
{
	WRITE_ONCE(following, false);
	detach(FOR_CAUSES);
	/* This also waits for the hits that saw the flag set. */
	wc_callbacks_remove_workers();
	wc_pending_cleanup();
	wc_origins_cleanup();
}

int wc_causes_get(unsigned int depth, struct wc_refusal *why)
{
	int err = 0;

	lockdep_assert_held(&wc_mutex);
	if (!users)
		err = wc_origins_init() ?: wc_pending_init(table_size) ?:
		      wc_callbacks_add_workers() ?: attach(FOR_CAUSES, why);
	if (err) {
		stop_following();
		wc_counts_settle();
		return err;
	}
	users++;
	wc_origins_deepen(depth);
	/* Pairs with is_following(). */
	smp_store_release(&following, true);
	return 0;
}

void wc_causes_put(void)
{
	lockdep_assert_held(&wc_mutex);
	if (!--users)
		stop_following();
}

bool wc_causes_are_followed(void)
{
	lockdep_assert_held(&wc_mutex);
	return users;
}

int wc_causes_init(unsigned int pending)
{
	struct wc_refusal why = {};
	int err;

	table_size = pending;
	wc_callbacks_init();
	mutex_lock(&wc_mutex);
	err = wc_hit_stats_init(&stats) ?: attach(ALWAYS, &why);
	mutex_unlock(&wc_mutex);
	if (err)
		pr_err("%s\n", wc_refusal_reason(&why, err));
	return err;
}

void wc_causes_cleanup(void)
{
	mutex_lock(&wc_mutex);
	detach(ALWAYS);
	mutex_unlock(&wc_mutex);
	wc_hit_stats_cleanup(&stats);
}
