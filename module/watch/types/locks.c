// SPDX-License-Identifier: GPL-2.0-only
/* locks: who waits for each mutex and rwsem, and who has it. Only slow paths are hooked. */
#include <linux/jhash.h>
#include <linux/kallsyms.h>
#include <linux/random.h>
#include <linux/slab.h>

#include "../../../common/lock_needs.h"
#include "../../compat/locks.h"
#include "../../compat/memory.h"
#include "../../hook/attach.h"
#include "lock_census.h"
#include "lock_holder.h"
#include "lock_waits.h"

/* The most waits to follow in each slow path, where that takes a kretprobe. */
#define WC_FOLLOWED_WAITS 1024

/* Keeps a lock's address out of its name. Set once, before the first hit. */
static u32 secret[3];

static __always_inline unsigned long lock_at(unsigned long addr)
{
	return wc_compat_untagged(addr);
}

/* This must be expanded in the tracepoint's probe. */
#define begin_wait(tap, lock, kind) do {						\
	struct wc_hit *hit = wc_tap_enter(tap);						\
											\
	if (likely(hit)) {								\
		wc_waits_begin(wc_tap_watch(tap), hit,					\
			       (struct wc_wanted){ lock_at((unsigned long)lock), kind });	\
		wc_hit_exit(hit);							\
	}										\
} while (0)

/* A wait for a spinlock can end in an interrupt or a hit, but none of ours can. */
static __always_inline void end_wait(struct wc_tap *tap, const void *address)
{
	unsigned long lock = lock_at((unsigned long)address);
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_hit *hit;

	if (!wc_waits_may_have(watch, lock) || !in_task())
		return;
	hit = wc_hit_enter();
	if (unlikely(!hit))
		return;
	hit->walk.origin.kind = WC_FROM_NOWHERE;
	wc_waits_end(watch, hit, lock);
	wc_hit_exit(hit);
}

/*
 * The compiler may have changed these functions' arguments. So the first is used only to look
 * for waits, and nothing happens unless it is the address of their lock.
 */
static __always_inline void let_go(struct wc_tap *tap, struct wc_hit *hit, bool is_mutex)
{
	unsigned long lock = lock_at(wc_hit_arg(hit, 0));

	if (wc_waits_may_have(wc_tap_watch(tap), lock))
		wc_waits_let_go(wc_tap_watch(tap), hit, lock, is_mutex);
}

static void on_mutex_unlock(struct wc_tap *tap, struct wc_hit *hit)
{
	let_go(tap, hit, true);
}

/* The compilers of older kernels inline rwsem_wake(). What it calls has other callers too. */
#define RWSEM_WAKE (__is_defined(WC_WAITS_BY_CALLS) ? "rwsem_mark_wake" : "rwsem_wake")

static void on_rwsem_wake(struct wc_tap *tap, struct wc_hit *hit)
{
	static const char * const releases[] = {
		"rwsem_wake", "up_read", "__up_read", "up_write", "__up_write", NULL
	};

	if (!__is_defined(WC_WAITS_BY_CALLS) || wc_watch_called_by(hit, releases))
		let_go(tap, hit, false);
}

/* The first two hooks, in the order of misses_releases. */
#define RELEASE_HOOKS									\
	{ .function = "__mutex_unlock_slowpath", .hit = on_mutex_unlock, .internal = true,	\
	  .optional = true },								\
	{ .function = RWSEM_WAKE, .hit = on_rwsem_wake, .internal = true, .optional = true }

#if defined(WC_WAITS_BY_TRACEPOINTS)

/* Other flags are for spinning, or for a lock of another type. */
static void on_contention_begin(void *tap, void *lock, unsigned int flags)
{
	if (flags == LCB_F_MUTEX || flags == LCB_F_READ || flags == LCB_F_WRITE)
		begin_wait(tap, lock, flags == LCB_F_MUTEX ? WC_WAIT_MUTEX :
				      flags == LCB_F_READ ? WC_WAIT_READ : WC_WAIT_WRITE);
}

static void on_contention_end(void *tap, void *lock, int result)
{
	check_trace_callback_type_contention_begin(on_contention_begin);
	check_trace_callback_type_contention_end(on_contention_end);
	end_wait(tap, lock);
}

static const struct wc_watch_hook hooks[] = {
	RELEASE_HOOKS,
	{ ":contention_end", on_contention_end },
	{ ":contention_begin", on_contention_begin },
};

#elif defined(WC_WAITS_BY_VENDOR_HOOKS)

static void on_mutex_start(void *tap, struct mutex *lock)
{
	begin_wait(tap, lock, WC_WAIT_MUTEX);
}

static void on_read_start(void *tap, struct rw_semaphore *lock)
{
	begin_wait(tap, lock, WC_WAIT_READ);
}

static void on_write_start(void *tap, struct rw_semaphore *lock)
{
	begin_wait(tap, lock, WC_WAIT_WRITE);
}

static void on_mutex_finish(void *tap, struct mutex *lock)
{
	end_wait(tap, lock);
}

static void on_rwsem_finish(void *tap, struct rw_semaphore *lock)
{
	end_wait(tap, lock);
}

static const struct wc_watch_hook hooks[] = {
	RELEASE_HOOKS,
	{ ":android_vh_mutex_wait_finish", on_mutex_finish },
	{ ":android_vh_rwsem_read_wait_finish", on_rwsem_finish },
	{ ":android_vh_rwsem_write_wait_finish", on_rwsem_finish },
	{ ":android_vh_mutex_wait_start", on_mutex_start },
	{ ":android_vh_rwsem_read_wait_start", on_read_start },
	{ ":android_vh_rwsem_write_wait_start", on_write_start },
};

#else

static bool called(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call,
		   enum wc_wait_kind kind)
{
	call->args[0] = lock_at(wc_hit_arg(hit, 0));
	wc_waits_begin(wc_tap_watch(tap), hit, (struct wc_wanted){ call->args[0], kind });
	return true;
}

static bool on_mutex_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)
{
	return called(tap, hit, call, WC_WAIT_MUTEX);
}

static bool on_read_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)
{
	return called(tap, hit, call, WC_WAIT_READ);
}

static bool on_write_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)
{
	return called(tap, hit, call, WC_WAIT_WRITE);
}

static void on_return(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
		      unsigned long result)
{
	wc_waits_end(wc_tap_watch(tap), hit, call->args[0]);
}

#define SLOW_PATH(name, on_call) \
	{ .function = name, .called = on_call, .returned = on_return, .internal = true }

static const struct wc_watch_hook hooks[] = {
	RELEASE_HOOKS,
	SLOW_PATH("__mutex_lock_slowpath", on_mutex_call),
	SLOW_PATH("__mutex_lock_killable_slowpath", on_mutex_call),
	SLOW_PATH("__mutex_lock_interruptible_slowpath", on_mutex_call),
	SLOW_PATH("__ww_mutex_lock_slowpath", on_mutex_call),
	SLOW_PATH("__ww_mutex_lock_interruptible_slowpath", on_mutex_call),
	SLOW_PATH("rwsem_down_read_slowpath", on_read_call),
	SLOW_PATH("rwsem_down_write_slowpath", on_write_call),
};

#endif

#if defined(CONFIG_PREEMPT_RT)
#define MISSING WC_LOCKS_NEED_NO_RT
#elif defined(WC_WAITS_BY_CALLS) && !defined(WC_KRETPROBE)
#define MISSING WC_LOCKS_NEED_KRETPROBES
#elif defined(WC_WAITS_BY_CALLS) && (defined(CONFIG_DEBUG_LOCK_ALLOC) || defined(CONFIG_LTO_CLANG))
#define MISSING WC_LOCKS_NEED_SLOW_PATHS
#else
#define MISSING NULL
#endif

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	unsigned int i;

	if (!secret[0])
		get_random_bytes(secret, sizeof(secret));
	for (i = 0; i < ARRAY_SIZE(hooks); i++) {
		if (!hooks[i].returned)
			continue;
		watch->entry.taps[i].max_calls = WC_FOLLOWED_WAITS;
		watch->entry.taps[i].reads_data = true;
	}
	watch->state = kzalloc(sizeof(struct wc_locks), GFP_KERNEL);
	return watch->state ? 0 : -ENOMEM;
}

static void cleanup(struct wc_watch *watch)
{
	kfree(watch->state);
}

static void enumerate(struct wc_census *census)
{
	struct wc_watch *watch = census->watch;
	struct wc_locks *locks = watch->state;
	unsigned int i;

	for (i = 0; census->is_first && i < ARRAY_SIZE(locks->misses_releases); i++) {
		struct wc_tap_status status = {};

		wc_tap_status(&watch->entry.taps[i], &status);
		WRITE_ONCE(locks->misses_releases[i], !status.attached);
		watch->partial |= !status.attached;
	}
	wc_lock_census(census);
}

/* Names a lock that is in a variable, as "variable+0x40[module]"; or returns false. */
static bool name_variable(unsigned long lock, char name[WC_OBJECT_NAME_SIZE])
{
	char symbol[KSYM_SYMBOL_LEN], *offset, *module;

	/* Without this option a module's data would be named after its last function. */
	if (!IS_ENABLED(CONFIG_KALLSYMS_ALL))
		return false;
	sprint_symbol(symbol, lock);
	offset = strchr(symbol, '+');
	if (!offset)
		return false;
	module = strchrnul(offset, '[');
	*(str_has_prefix(offset, "+0x0/") ? offset : strchrnul(offset, '/')) = '\0';
	scnprintf(name, WC_OBJECT_NAME_SIZE, "%s%s", symbol, module);
	return true;
}

static void name_object(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE])
{
	u64 lock = hold->object;

	if (!name_variable(lock, name))
		snprintf(name, WC_OBJECT_NAME_SIZE, "%s-%08x",
			 wc_hold_wanted(hold).kind == WC_WAIT_MUTEX ? "mutex" : "rwsem",
			 jhash_2words(lower_32_bits(lock) ^ secret[0],
				      upper_32_bits(lock) ^ secret[1], secret[2]));
}

const struct wc_watch_type wc_locks_watch = {
	.missing = MISSING,
	.shape = WC_SHAPE_KEYED,
	.size = 4096,
	.hold_size = sizeof(struct wc_wait),
	.options = WC_OPTS_TASK,
	.skip = wc_plumbing_waits,
	.counts_live_time = true,
	WC_WATCH_HOOKS(hooks),
	.prepare = prepare,
	.cleanup = cleanup,
	.enumerate = enumerate,
	.name_object = name_object,
	.show_hold = wc_lock_holder_show,
};
