// SPDX-License-Identifier: GPL-2.0-only
/* Looks at the task that holds a lock, and follows its own waits in search of a deadlock. */
#include <linux/seq_file.h>

#include "../../base/escape.h"
#include "../../compat/locks.h"
#include "../../compat/sched.h"
#include "../../count/samples.h"
#include "../../symbol/names.h"
#include "../../unwind/sleeper.h"
#include "lock_holder.h"
#include "lock_waits.h"

/* A chain that moves while it is read may have no end. */
#define WC_LONGEST_CHAIN 4096
/* Tries to catch a holder that keeps getting on and off its CPU. */
#define WC_TRIES 3

/* Too large for the stack. Guarded by wc_mutex. */
static struct {
	struct wc_key key;
	char stack[WC_STACK_SIZE];	/* the holder's, as "a;b;c"; or empty */
	char text[2 * WC_STACK_SIZE];
} scratch;

static unsigned long switches(const struct task_struct *task)
{
	return READ_ONCE(task->nvcsw) + READ_ONCE(task->nivcsw);
}

/* Under @task's pi_lock, where it sleeps. */
static bool find_wanted(struct task_struct *task, struct wc_wanted *wanted)
{
	struct wc_hit *hit = wc_hit_enter();
	int err = wc_lock_state_wanted(hit, task, wanted);

	wc_hit_exit(hit);
	return !err;
}

/* Copies @task's wait for @lock into @wait. Returns false if the table has none. */
static bool read_wait(struct wc_watch *watch, u64 lock, u64 task, struct wc_wait *wait)
{
	struct wc_hold_txn txn;
	struct wc_wait *live;

	wc_txn_enter(&txn, watch, lock);
	live = wc_hold_wait(wc_txn_find(&txn, task));
	if (live)
		*wait = *live;
	wc_txn_exit(&txn);
	return live;
}

/* Under RCU. The task that has the lock for which @task waits, if any; @owner says who that is. */
static struct task_struct *find_holder(struct wc_watch *watch, struct wc_wanted wanted, u64 task,
				       struct wc_owner *owner)
{
	unsigned long word = wc_lock_state_owner(wanted);
	struct wc_wait wait;

	if (read_wait(watch, wanted.lock, task, &wait) && wait.owner.word == word && !wait.is_free)
		*owner = wait.owner;
	else
		wc_owner_identify(owner, word);
	return wc_owner_task(owner);
}

/*
 * Under RCU. Follows the chain of sleeping waiters from @first. If it leads back there, returns
 * a hash of its tasks, their locks and how often they have run; or else 0.
 */
static u64 hash_cycle(struct wc_watch *watch, struct task_struct *first)
{
	struct task_struct *task = first, *passed = NULL, *holder;
	struct wc_wanted wanted;
	struct wc_owner owner;
	unsigned int length;
	u64 hash = 0;

	for (length = 1; task && task != passed && length <= WC_LONGEST_CHAIN; length++) {
		holder = NULL;
		raw_spin_lock_irq(&task->pi_lock);
		if (wc_sleeper_state(task) != TASK_RUNNING && find_wanted(task, &wanted)) {
			holder = find_holder(watch, wanted, (unsigned long)task, &owner);
			hash = (hash + task->pid) * GOLDEN_RATIO_64 + wanted.lock;
			hash = (hash * GOLDEN_RATIO_64 + switches(task)) * GOLDEN_RATIO_64;
		}
		raw_spin_unlock_irq(&task->pi_lock);
		if (holder == first)
			return hash ?: 1;
		/* Brent's method ends a chain that leads into a cycle of other tasks. */
		if (is_power_of_2(length))
			passed = task;
		task = holder;
	}
	return 0;
}

/* If no task of a cycle has run between two looks, they all were asleep at one moment. */
static bool is_deadlocked(struct wc_watch *watch, const struct wc_hold *hold)
{
	struct task_struct *task = wc_lock_state_task(hold->handle);
	u64 hash = task ? hash_cycle(watch, task) : 0;

	return hash && hash == hash_cycle(watch, task);
}

/* Under @task's pi_lock. Fills scratch.stack, from where an interrupt preempted it if one did. */
static void take_saved_stack(struct task_struct *task)
{
	struct wc_hit *hit = wc_hit_enter();
	struct wc_walk *walk = &hit->walk;
	bool was_interrupted;

	wc_walk_from_sleeper(walk, task);
	wc_walk_begin_slowly(walk, WC_MAX_DEPTH, false);
	was_interrupted = walk->boundary > 1 &&
			  wc_name_is(wc_walk_name(walk, 1), "preempt_schedule_irq");
	wc_samples_spell(hit, was_interrupted ? walk->boundary : 0, scratch.stack);
	wc_hit_exit(hit);
}

/*
 * Under @task's pi_lock, which does not stop it from getting a CPU. But a task takes that lock
 * to die, so its stack stays. Returns false if it has run meanwhile.
 */
static bool take_preempted_stack(struct task_struct *task)
{
	unsigned long before = switches(task);

	/* These barriers keep the reads of the stack between the two checks. */
	smp_rmb();
	if (wc_compat_task_is_on_cpu(task))
		return false;
	take_saved_stack(task);
	smp_rmb(); /* as above */
	if (wc_compat_task_is_on_cpu(task))
		return false;
	smp_rmb(); /* as above */
	return switches(task) == before;
}

/* A kretprobe hides the rest of a waiter's stack, but the hook saw it. */
static void take_seen_stack(struct wc_watch *watch, struct wc_wanted wanted,
			    struct task_struct *task)
{
	struct wc_wait wait;
	struct wc_hit *hit;

	if (!read_wait(watch, wanted.lock, (unsigned long)task, &wait) ||
	    wait.hold.flags & WC_HOLD_OLDER)
		return;
	hit = wc_hit_enter();
	wc_row_key(wait.hold.row, &hit->key);
	if (!hit->key.depth) {
		hit->key.frames[0] = hit->key.caller;
		hit->key.depth = 1;
	}
	memcpy(scratch.stack, hit->stack, wc_emit_spell_stack(hit, 0) + 1);
	wc_hit_exit(hit);
}

/* Under RCU. Returns @task's state and fills scratch.stack; or returns NULL if it is on a CPU. */
static const char *look_off_cpu(struct wc_watch *watch, struct task_struct *task)
{
	const char *state = NULL;
	struct wc_wanted wanted;

	raw_spin_lock_irq(&task->pi_lock);
	if (wc_sleeper_state(task) != TASK_RUNNING) {
		take_saved_stack(task);
		state = "sleeping";
		if (find_wanted(task, &wanted)) {
			state = "waiting";
			if (__is_defined(WC_WAITS_BY_CALLS))
				take_seen_stack(watch, wanted, task);
		}
	} else if (wc_compat_task_state(task) & TASK_DEAD) {
		state = "exited";
	} else if (take_preempted_stack(task)) {
		state = "runnable";
	} else {
		scratch.stack[0] = '\0';
	}
	raw_spin_unlock_irq(&task->pi_lock);
	return state;
}

/* Fills scratch.stack if @pid is running on @cpu. Returns false if it is worth another try. */
static bool look_on_cpu(unsigned int cpu, pid_t pid)
{
	const struct wc_sample *sample;
	bool is_done;

	mutex_lock(&wc_samples_mutex);
	/* Each waiter would have to wait again for a CPU that has interrupts off. */
	is_done = wc_samples_is_late(cpu) || wc_samples_take(cpumask_of(cpu));
	sample = is_done ? NULL : wc_samples_of(cpu);
	if (sample && sample->pid == pid) {
		strscpy(scratch.stack, sample->stack, sizeof(scratch.stack));
		is_done = true;
	}
	mutex_unlock(&wc_samples_mutex);
	return is_done;
}

struct look {
	struct wc_owner owner;
	const char *state;	/* NULL unless the owner is, or was, a task */
	bool is_deadlock;
};

/* Fills @look and scratch.stack. Returns false if the holder moved too fast for its stack. */
static bool look_once(struct wc_watch *watch, const struct wc_hold *hold, struct look *look)
{
	struct task_struct *task;
	unsigned int cpu = 0;
	struct wc_wait wait;
	bool runs = false;

	*look = (struct look){};
	scratch.stack[0] = '\0';
	rcu_read_lock();
	task = find_holder(watch, wc_hold_wanted(hold), hold->handle, &look->owner);
	/* Once the wait is over, the lock may be gone. One that has just succeeded is over too. */
	if (!read_wait(watch, hold->object, hold->handle, &wait) || wait.hold.id != hold->id ||
	    (look->owner.word == hold->handle &&
	     (wait.owner.word != hold->handle || wait.is_free))) {
		wc_owner_identify(&look->owner, WC_HOLDER_NONE);
	} else if (task) {
		look->owner.holder.pid = task->pid;
		memcpy(look->owner.holder.comm, task->comm, TASK_COMM_LEN);
		look->state = look_off_cpu(watch, task);
		look->is_deadlock = look->state && !strcmp(look->state, "waiting") &&
				    is_deadlocked(watch, hold);
		runs = !look->state;
		cpu = task_cpu(task);
	} else if (wc_owner_is_task(look->owner.word)) {
		look->state = "exited";
	}
	rcu_read_unlock();
	if (!runs)
		return true;
	look->state = "running";
	return look_on_cpu(cpu, look->owner.holder.pid);
}

static void show_symbols(struct seq_file *file, const char *label, const char *symbols)
{
	seq_puts(file, label);
	seq_write(file, scratch.text,
		  wc_escape(scratch.text, sizeof(scratch.text), symbols, WC_STACK_SIZE, " "));
}

static void show_place(struct seq_file *file, unsigned int depth)
{
	static const char * const preemption[] = {
		"preempt_schedule*", "cond_resched*", "*resched_thunk", NULL
	};
	char *rest = scratch.stack, *frame;
	bool is_found = false;
	unsigned int level;

	while (!is_found && (frame = strsep(&rest, ";"))) {
		is_found = !wc_plumbing_has(wc_plumbing_waits, frame) &&
			   !wc_plumbing_has(preemption, frame);
		if (is_found)
			show_symbols(file, " holder_at=", frame);
		if (rest)
			rest[-1] = ';';
	}
	rest = scratch.stack;
	for (level = 0; level < depth && (frame = strsep(&rest, ";")); level++)
		show_symbols(file, level ? ";" : " holder_stack=", frame);
}

void wc_lock_holder_show(struct seq_file *file, struct wc_watch *watch, const struct wc_hold *hold)
{
	unsigned int tries = WC_TRIES;
	struct look look;

	lockdep_assert_held(&wc_mutex);
	while (!look_once(watch, hold, &look) && --tries)
		;
	scratch.key.first = WC_KEY_PAIR(comm);
	wc_key_set_wait(&scratch.key, wc_hold_wanted(hold).kind, &look.owner.holder);
	seq_write(file, scratch.text,
		  wc_notes_spell(&scratch.key, scratch.text, sizeof(scratch.text)));
	if (look.state)
		seq_printf(file, " holder_state=%s", look.state);
	if (scratch.stack[0])
		show_place(file, watch->entry.capture.depth);
	if (look.is_deadlock)
		seq_puts(file, " deadlock=1");
}
