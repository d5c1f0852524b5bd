// SPDX-License-Identifier: GPL-2.0-only
/* Reads a lock's owner and queue, and finds a sleeper's lock from its stack. */
#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>

#include "../../base/peek.h"
#include "../../compat/locks.h"
#include "../../symbol/plumbing.h"
#include "../../unwind/sleeper.h"
#include "lock_state.h"

/* A queue that moves while it is read may have no end. No real one is this long. */
#define WC_LONGEST_QUEUE 32768
/* The scheduler's frames on a waiter's stack, and the lock's slow path after them. */
#define WC_WAIT_FRAMES 5

#define WAITER_NEXT offsetof(struct wc_lock_waiter, list.next)
#define WAITER_PREV offsetof(struct wc_lock_waiter, list.prev)
#define WAITER_TASK offsetof(struct wc_lock_waiter, task)

/* The word at @addr, or 0 if it cannot be read. */
static __always_inline unsigned long word_at(unsigned long addr)
{
	u64 word = 0;

	return wc_peek_integer(&word, addr, sizeof(long)) ? word : 0;
}

static unsigned long pointer_at(unsigned long addr)
{
	return wc_compat_untagged(word_at(addr));
}

static unsigned long who_has_mutex(unsigned long lock)
{
	unsigned long owner = word_at(lock + WC_LOCK_OFFSET(mutex, owner));

	/* With this flag, the owner is a waiter that has yet to wake up and take it. */
	if (owner & WC_MUTEX_PICKUP)
		return WC_HOLDER_NONE;
	return owner & ~WC_MUTEX_FLAGS ?: WC_HOLDER_NONE;
}

/* The count says who has an rwsem. Its owner follows a moment later, and a reader's is a hint. */
static unsigned long who_has_rwsem(unsigned long lock)
{
	unsigned long count = word_at(lock + WC_LOCK_OFFSET(rw_semaphore, count)), owner;

	if (!(count & WC_RWSEM_WRITER_LOCKED))
		return count >> WC_RWSEM_READER_SHIFT ? WC_HOLDER_READERS : WC_HOLDER_NONE;
	owner = word_at(lock + WC_LOCK_OFFSET(rw_semaphore, owner));
	if (owner & WC_RWSEM_READER_OWNED)
		return WC_HOLDER_NONE;
	return owner & ~WC_RWSEM_FLAGS ?: WC_HOLDER_NONE;
}

unsigned long wc_lock_state_owner(struct wc_wanted wanted)
{
	if (wanted.kind == WC_WAIT_MUTEX)
		return who_has_mutex(wanted.lock);
	return who_has_rwsem(wanted.lock);
}

bool wc_lock_state_had_readers(unsigned long lock)
{
	return word_at(lock + WC_LOCK_OFFSET(rw_semaphore, owner)) & WC_RWSEM_READER_OWNED;
}

bool wc_lock_state_has_spinner(struct wc_wanted wanted)
{
#if defined(CONFIG_MUTEX_SPIN_ON_OWNER) && defined(CONFIG_RWSEM_SPIN_ON_OWNER)
	unsigned long offset = wanted.kind == WC_WAIT_MUTEX ? WC_LOCK_OFFSET(mutex, osq) :
							      WC_LOCK_OFFSET(rw_semaphore, osq);
	struct optimistic_spin_queue spinners;

	return wc_peek_bytes(&spinners, (void *)(wanted.lock + offset), sizeof(spinners)) &&
	       osq_is_locked(&spinners);
#else
	return false;
#endif
}

struct task_struct *wc_lock_state_task(unsigned long owner)
{
	struct task_struct *task;
	u64 pid = 0;

	if (!wc_peek_integer(&pid, owner + offsetof(struct task_struct, pid), sizeof(pid_t)))
		return NULL;
	task = pid_task(find_pid_ns((pid_t)pid, &init_pid_ns), PIDTYPE_PID);
	return (unsigned long)task == owner ? task : NULL;
}

static unsigned long queue_offset(enum wc_wait_kind kind)
{
	return kind == WC_WAIT_MUTEX ? WC_QUEUE_OFFSET(mutex) : WC_QUEUE_OFFSET(rw_semaphore);
}

static bool has_waiters(struct wc_wanted wanted)
{
	if (wanted.kind == WC_WAIT_MUTEX)
		return word_at(wanted.lock + WC_LOCK_OFFSET(mutex, owner)) & WC_MUTEX_WAITERS;
	return word_at(wanted.lock + WC_LOCK_OFFSET(rw_semaphore, count)) & WC_RWSEM_WAITERS;
}

/* The node after @node, or 0 if the two do not point at each other. */
static unsigned long linked_next(unsigned long node)
{
	unsigned long next = pointer_at(node + WAITER_NEXT);

	return pointer_at(next + WAITER_PREV) == node ? next : 0;
}

bool wc_lock_state_queues(struct wc_wanted wanted, unsigned long task)
{
	unsigned long head = wanted.lock + queue_offset(wanted.kind);
	unsigned long first = pointer_at(head), node = first;
	unsigned int i;

	if (!has_waiters(wanted))
		return false;
	for (i = 0; node && node != head && i < WC_LONGEST_QUEUE; i++) {
		if (word_at(node + WAITER_TASK) == task)
			return true;
		node = linked_next(node);
		if (node == first)
			break;
	}
	return false;
}

/*
 * A sleeper's stack may have pointers to a device's registers, where even a read does harm.
 * So each kind of queue has a way to tell which words are safe to follow.
 */
#ifdef WC_HAVE_FIRST_WAITER

static bool is_memory(unsigned long addr)
{
	struct page *page;

	if (!wc_compat_is_kernel_address(addr) || !IS_ALIGNED(addr, sizeof(long)))
		return false;
	if (!is_vmalloc_addr((void *)addr))
		return true;
	page = vmalloc_to_page((void *)addr);
	return page && wc_compat_is_ram(page_to_pfn(page));
}

/* The ring does not lead to the lock, but the slow path keeps a pointer to it. */
static unsigned long lock_from(unsigned long at, struct task_struct *task, enum wc_wait_kind kind)
{
	struct wc_wanted wanted = { wc_compat_untagged(wc_stack_word(at)), kind };
	unsigned long head = wanted.lock + queue_offset(kind), first;

	if (!is_memory(wanted.lock) || !is_memory(head))
		return 0;
	first = pointer_at(head);
	if (!is_memory(first) || !is_memory(pointer_at(first + WAITER_NEXT)))
		return 0;
	return wc_lock_state_queues(wanted, (unsigned long)task) ? wanted.lock : 0;
}

#else

static bool is_on_stack(unsigned long addr, unsigned long stack)
{
	return addr - wc_compat_untagged(stack) < THREAD_SIZE;
}

static bool is_on_any_stack(unsigned long addr)
{
	struct task_struct *process, *task;

	for_each_process_thread(process, task)
		if (is_on_stack(addr, (unsigned long)READ_ONCE(task->stack)))
			return true;
	return false;
}

static bool is_waiter(unsigned long node)
{
	unsigned long task = word_at(node + WAITER_TASK);

	return wc_lock_state_task(task) &&
	       is_on_stack(node, word_at(task + offsetof(struct task_struct, stack)));
}

/* If the task's waiter is at @at, the one node of its list that is no waiter is in the lock. */
static unsigned long lock_from(unsigned long at, struct task_struct *task, enum wc_wait_kind kind)
{
	unsigned long next = wc_compat_untagged(wc_stack_word(at + WAITER_NEXT));
	unsigned long prev = wc_compat_untagged(wc_stack_word(at + WAITER_PREV));
	unsigned long node = wc_compat_untagged(at);
	struct wc_wanted wanted = { .kind = kind };
	unsigned int i;

	if (wc_stack_word(at + WAITER_TASK) != (unsigned long)task)
		return 0;
	if (next != prev && !is_on_any_stack(next) &&
	    !(is_on_any_stack(prev) && linked_next(prev) == node))
		return 0;
	for (i = 0; node && is_waiter(node) && i < WC_LONGEST_QUEUE; i++)
		node = linked_next(node);
	wanted.lock = node - queue_offset(kind);
	return node && wc_lock_state_queues(wanted, (unsigned long)task) ? wanted.lock : 0;
}

#endif

/* What the walk's task sleeps for, by the first function after the scheduler; or -ENOENT. */
static int kind_of_wait(struct wc_walk *walk)
{
	static const char * const scheduler[] = { "schedule", "schedule_preempt_disabled", NULL };
	/* Some kernels inline the slow path into the function that is exported. */
	static const char * const slow_paths[][3] = {
		[WC_WAIT_MUTEX] = { "mutex_lock*", "ww_mutex_lock*" },
		[WC_WAIT_READ] = { "rwsem_down_read_slowpath", "down_read*" },
		[WC_WAIT_WRITE] = { "rwsem_down_write_slowpath", "down_write*" },
	};
	unsigned int level, kind;

	wc_walk_begin_slowly(walk, WC_WAIT_FRAMES, false);
	for (level = 0; level < walk->depth; level++) {
		char *name = wc_walk_name(walk, level);

		if (wc_plumbing_has(scheduler, name))
			continue;
		for (kind = 0; kind < ARRAY_SIZE(slow_paths); kind++)
			if (wc_plumbing_has(slow_paths[kind], name))
				return kind;
		break;
	}
	return -ENOENT;
}

int wc_lock_state_wanted(struct wc_hit *hit, struct task_struct *task, struct wc_wanted *wanted)
{
	unsigned long at, end = (unsigned long)task_pt_regs(task) - sizeof(struct wc_lock_waiter);
	int kind;

	wc_walk_from_sleeper(&hit->walk, task);
	kind = kind_of_wait(&hit->walk);
	if (kind < 0)
		return kind;
	wanted->kind = kind;
	for (at = hit->walk.origin.cursor.sp & -sizeof(long); at <= end; at += sizeof(long)) {
		wanted->lock = lock_from(at, task, kind);
		if (wanted->lock)
			return 0;
	}
	return -EAGAIN;
}
