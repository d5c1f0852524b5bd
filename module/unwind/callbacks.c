// SPDX-License-Identifier: GPL-2.0-only
/*
 * A worker and an interrupt's thread keep the function that they are running, so those are
 * read from the kernel. A timer or a kthread work item has its function only in the object,
 * which the callback may free or set up anew, so those are recorded as they start.
 */
#include <linux/hash.h>

#include "../base/guard.h"
#include "../base/peek.h"
#include "../base/table.h"
#include "../compat/callbacks.h"
#include "../symbol/names.h"
#include "callbacks.h"

/* The tables of tasks have room for 2 to these powers. */
#define WC_KTHREAD_BITS	8
#define WC_WORKER_BITS	12
/* A task's record is one of this many, from the one that its address hashes to. */
#define WC_TASK_REACH	16

/* The data pointer of a struct kthread is within its first this many words. */
#define WC_KTHREAD_WORDS 8

/* Each dispatcher is followed by the functions that compilers inline it into. */
static const struct {
	const char *name;
	enum wc_runs runs;
} dispatchers[] = {
	{ "process_one_work",			WC_RUNS_WORK },
	{ "process_scheduled_works",		WC_RUNS_WORK },
	{ "kthread_worker_fn",			WC_RUNS_KTHREAD_WORK },
	{ "call_timer_fn",			WC_RUNS_TIMER },
	{ "expire_timers",			WC_RUNS_TIMER },
	{ "__run_timers",			WC_RUNS_TIMER },
	{ "__run_hrtimer",			WC_RUNS_HRTIMER },
	{ "__hrtimer_run_queues",		WC_RUNS_HRTIMER },
	{ "irq_thread_fn",			WC_RUNS_IRQ_THREAD },
	{ "irq_forced_thread_fn",		WC_RUNS_IRQ_THREAD },
	{ "__handle_irq_event_percpu",		WC_RUNS_HANDLER },
	{ "handle_percpu_devid_irq",		WC_RUNS_HANDLER },
	{ "handle_percpu_devid_fasteoi_ipi",	WC_RUNS_HANDLER },
	{ "handle_percpu_devid_fasteoi_nmi",	WC_RUNS_HANDLER },
	{ "handle_fasteoi_nmi",			WC_RUNS_HANDLER },
	{ "nmi_handle",				WC_RUNS_HANDLER },
	{ "__sysvec_apic_timer_interrupt",	WC_RUNS_HANDLER },
	{ "__flush_smp_call_function_queue",	WC_RUNS_HANDLER },
	{ "flush_smp_call_function_queue",	WC_RUNS_HANDLER },
	{ "irq_work_single",			WC_RUNS_HANDLER },
	{ "irq_work_run_list",			WC_RUNS_HANDLER },
	{ "irq_work_run",			WC_RUNS_HANDLER },
	{ "irq_work_tick",			WC_RUNS_HANDLER },
	{ "tasklet_action_common",		WC_RUNS_HANDLER },
	{ "handle_softirqs",			WC_RUNS_HANDLER },
	{ "__do_softirq",			WC_RUNS_HANDLER },
};

static DEFINE_PER_CPU(struct wc_callback, softirq_record);
static DEFINE_PER_CPU(struct wc_callback, hardirq_record);

/* A task takes one of these by swapping itself into its ->task. */
static struct wc_callback kthread_records[(1 << WC_KTHREAD_BITS) + WC_TASK_REACH];
/* Likewise; NULL unless workers have records. Set under wc_mutex, and used only in hits. */
static struct wc_callback *worker_records __read_mostly;

/* Which word of a struct kthread is its data, or 0 if that is not known. Set at load. */
static unsigned int data_word __read_mostly;

enum wc_runs wc_dispatcher_runs(const char *name)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(dispatchers); i++)
		if (*name == *dispatchers[i].name && wc_name_is(name, dispatchers[i].name))
			return dispatchers[i].runs;
	return WC_RUNS_NOTHING;
}

/* Finds the current task's record if @owner is the task, or takes a free one if it is NULL. */
static __always_inline struct wc_callback *task_record(const struct task_struct *owner)
{
	bool is_worker = current->flags & PF_WQ_WORKER;
	struct wc_callback *record = is_worker ? READ_ONCE(worker_records) : kthread_records;
	unsigned int i;

	if (!record)
		return NULL;
	record += hash_ptr(current, is_worker ? WC_WORKER_BITS : WC_KTHREAD_BITS);
	for (i = 0; i < WC_TASK_REACH; i++, record++)
		if (READ_ONCE(record->task) == owner &&
		    (owner || !cmpxchg(&record->task, NULL, current)))
			return record;
	return NULL;
}

static __always_inline struct wc_callback *cpu_record(enum wc_context context)
{
	return raw_cpu_ptr(context == WC_IN_SOFTIRQ ? &softirq_record : &hardirq_record);
}

struct wc_callback *wc_callback_begin(enum wc_runs runs, const void *object, const void *function)
{
	enum wc_context context = wc_context();
	struct wc_callback *record = context ? cpu_record(context) : task_record(NULL);

	if (unlikely(!record))
		return NULL;
	record->object = object;
	record->function = function;
	WRITE_ONCE(record->task, current);
	record->runs = runs;
	record->generation = 0;
	return record;
}

void wc_callback_end(void)
{
	enum wc_context context = wc_context();
	struct wc_callback *record = context ? cpu_record(context) : task_record(current);

	if (unlikely(!record))
		return;
	record->runs = WC_RUNS_NOTHING;
	if (!context)
		/* Pairs with the cmpxchg() of the next task to take it. */
		smp_store_release(&record->task, NULL);
}

const struct wc_callback *wc_callback_last(enum wc_context context)
{
	const struct wc_callback *record;

	if (context == WC_IN_TASK)
		return current->flags & PF_KTHREAD ? task_record(current) : NULL;
	/* With PREEMPT_RT, another task's softirq may have been preempted on this CPU. */
	record = cpu_record(context);
	return context != WC_IN_NMI && record->task == current ? record : NULL;
}

int wc_callbacks_add_workers(void)
{
	struct wc_callback *records = wc_table_alloc((1 << WC_WORKER_BITS) + WC_TASK_REACH,
						     sizeof(*records));

	/* Pairs with the dependent reads in task_record(). */
	smp_store_release(&worker_records, records);
	return records ? 0 : -ENOMEM;
}

void wc_callbacks_remove_workers(void)
{
	struct wc_callback *records = worker_records;

	WRITE_ONCE(worker_records, NULL);
	wc_guard_synchronize();
	vfree(records);
}

static const void *thread_data(void)
{
	void * const *words = wc_compat_kthread();

	return words && data_word ? words[data_word] : NULL;
}

static const void *work_function(void)
{
	const struct wc_compat_worker *worker = thread_data();

	return worker && current->flags & PF_WQ_WORKER ? worker->current_func : NULL;
}

static const void *irq_thread_function(void)
{
	const struct irqaction *action = thread_data();

	return action && action->thread == current ? action->thread_fn : NULL;
}

const struct kthread_worker *wc_callback_kthread_worker(void)
{
	const struct kthread_worker *worker = thread_data();
	const struct kthread_work *work;
	const struct task_struct *task;

	return worker && wc_peek(task, worker->task) && task == current &&
	       wc_peek(work, worker->current_work) && work ? worker : NULL;
}

/*
 * For kernels with no tracepoint at the start of kthread work. An item that has been set
 * up anew has no worker, or else has been queued again; its function may then be another.
 */
static const void *kthread_work_function(void)
{
	const struct kthread_worker *worker = wc_callback_kthread_worker();
	struct kthread_work work;

	if (!worker || !wc_peek(work, *worker->current_work) || work.worker != worker ||
	    work.node.next != &worker->current_work->node)
		return NULL;
	return work.func;
}

const void *wc_callback_function(enum wc_runs runs, enum wc_context context)
{
	const struct wc_callback *record;

	if (context == WC_IN_TASK && runs == WC_RUNS_WORK)
		return work_function();
	if (context == WC_IN_TASK && runs == WC_RUNS_IRQ_THREAD)
		return irq_thread_function();
	if (context == WC_IN_TASK && runs == WC_RUNS_KTHREAD_WORK && !WC_KTHREAD_EVENTS)
		return kthread_work_function();
	record = wc_callback_last(context);
	return record && record->runs == runs ? record->function : NULL;
}

/* Android does not list kthread_data(), so look for the pointer to a worker that we can tell. */
static void find_data_word(struct work_struct *work)
{
	void * const *words = wc_compat_kthread();
	struct wc_compat_worker worker;
	const void *word;
	unsigned int i;

	for (i = 1; words && i < WC_KTHREAD_WORDS && !data_word; i++)
		if (wc_peek(word, words[i]) && wc_peek_bytes(&worker, word, sizeof(worker)) &&
		    worker.current_work == work && worker.current_func == work->func)
			data_word = i;
}

void wc_callbacks_init(void)
{
	static DECLARE_WORK(work, find_data_word);

	queue_work(system_highpri_wq, &work);
	flush_work(&work);
	if (!data_word)
		pr_notice("cannot tell what a worker runs: a work function that ends in a tail call will be missing\n");
}
