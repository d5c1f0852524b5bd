// SPDX-License-Identifier: GPL-2.0-only
/*
 * The names of each subsystem's own functions, in every supported kernel.
 *
 * An entry is a glob for a whole name, less any compiler suffix and "_noprof". Unless it begins
 * with an underscore, it also matches after any number of them. It matches only in vmlinux,
 * since a driver may call its functions what it likes. The exception is marked ANYWHERE(): mostly
 * a header's inline function, of which the compiler can leave a copy in any module.
 *
 * List a function only if its caller is the one that wanted the thing done. So list no system
 * call, and no callback or thread that acts of its own accord, such as hrtimer_wakeup().
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "../../trace/abi.h"
#include "names.h"
#include "plumbing.h"

#define ANYWHERE_MARK	"+"
#define ANYWHERE(glob)	ANYWHERE_MARK glob

/* A tracepoint's own inline functions, where they were not inlined. */
#define EVENT(glob)	"trace_" glob, "do_trace_" glob

/* The slab allocator, and what is built on it. */
#define SLAB											\
	"kmalloc*", "do_kmalloc*", "kmem_cache_*alloc*", "slab_alloc*",			\
	EVENT("km*"), EVENT("kfree"), "krealloc*",						\
	"do_krealloc", "kvmalloc*", "kvrealloc*", "kmemdup*", "kvmemdup*", "kstrdup*",		\
	"kstrndup", "kasprintf", "kvasprintf*", "memdup_user*", "vmemdup_user", "strndup_user",	\
	"devm_kmalloc", "devm_krealloc", "devm_kmemdup*", "devm_kstrdup*", "devm_k*asprintf",	\
	"sock_kmalloc", "bitmap_alloc", "bitmap_alloc_node", "bitmap_zalloc*",			\
	"alloc_cpumask_var*", "free_cpumask_var", "mempool_alloc*", "mempool_kmalloc",		\
	"mempool_free*", "mempool_kfree", "kfree", "kvfree", "kfree_const", "k*free_sensitive",	\
	"kfree_nolock", "kvfree_atomic", "k*free_call_rcu*", "devm_kfree", "kmem_cache_free*",	\
	ANYWHERE("k[mzc]alloc"), ANYWHERE("k[mzc]alloc_node"),					\
	ANYWHERE("kv[mzc]alloc"), ANYWHERE("kv[mzc]alloc_node"), ANYWHERE("k*alloc_array"),	\
	ANYWHERE("k*alloc_array_node"), ANYWHERE("kmem_cache_zalloc"),				\
	ANYWHERE("devm_k[zc]alloc"), ANYWHERE("devm_kmalloc_array")

#define VMALLOC											\
	"vmalloc", "vmalloc_node*", "vmalloc_area_node", "vmalloc_user", "vmalloc_32*",		\
	"vmalloc_huge*", "vmalloc_array", "vzalloc*", "vcalloc", "vrealloc*",			\
	"vm_area_alloc_pages", "vfree", "vfree_atomic", "vunmap"

/* These keep some of their own objects after vfree(), and vmalloc's caller does not hold those. */
#define VMAP_AREAS "vmap", "get_vm_area*", "alloc_vmap_area", "remove_vm_area"

#define PAGES											\
	"alloc_pages*", "alloc_frozen_pages*", "alloc_page_interleave", "folio_alloc",		\
	"folio_alloc_mpol", "folio_alloc_node", "get_free_pages", "get_zeroed_page",		\
	"get_page_from_freelist", "rmqueue*", "free_pages*", "free_frozen_pages",		\
	"free_unref_*", "free_pcp_prepare", "free_the_page", "folio_put", "folios_put*",	\
	"put_page", "release_pages", EVENT("mm_page_*")

/* What these allocate is the slab allocator's own, whoever happened to call it. */
#define SHEAVES "pcs_replace_*", "refill_objects*", "refill_sheaf*"
#define SLAB_PAGES "alloc_slab_page", "allocate_slab", "new_slab", SHEAVES

#define USER_PAGES										\
	"vma_alloc_folio", "vma_alloc_zeroed_*", "alloc_zeroed_user_highpage*",			\
	"filemap_alloc_folio", "page_cache_alloc"

/* What gives out pages that then belong to its caller alone, or to its caller's pool. */
#define PAGE_WRAPPERS										\
	ANYWHERE("alloc_pages"), ANYWHERE("alloc_pages_node"), "devm_get_free_pages",		\
	"cma_alloc*", "cma_release", "free_contig_*", "dma_alloc_*", "dmam_alloc_attrs",	\
	"dma_direct_alloc*", "dma_common_alloc_pages", "iommu_dma_alloc*", "dma_pool_alloc",	\
	"pool_alloc_page", "page_pool_alloc*", "dma_buf_export",				\
	ANYWHERE("dma_alloc_coherent"), ANYWHERE("zs_malloc"), ANYWHERE("alloc_zspage")

#define PERCPU											\
	"pcpu_alloc", "alloc_percpu*", "free_percpu", "devm_alloc_percpu"

#define SPINLOCKS										\
	"raw_spin_*lock*", "_raw_read_*lock*", "_raw_write_*lock*", "__raw_read_*lock*",	\
	"__raw_write_*lock*", "do_raw_*lock", "atomic_dec_and_lock*",				\
	"*queued_*_lock_slowpath"

#define LOCKS											\
	SPINLOCKS, "mutex_lock*", "mutex_trylock", "mutex_unlock*", "mutex_optimistic_spin",	\
	"mutex_spin_on_owner", "ww_mutex_*lock*", "rt_mutex_*lock*", "rt_mutex_schedule",	\
	"rtlock_slowlock*", "rt_spin_*lock", "rt_read_*lock", "rt_write_*lock", "down",		\
	"down_read*", "down_write*", "down_interruptible", "down_killable", "down_timeout",	\
	"down_trylock", "down_common", "up", "up_read*", "up_write", "rwsem_*", "rwbase_*",	\
	"percpu_down_*", "percpu_up_write", "percpu_rwsem_wait", "osq_lock", "lock_acquire*",	\
	"lock_release", "lock_contended", EVENT("contention_*")

#define TIMED_WAITS										\
	"schedule_timeout*", "schedule_hrtimeout*", "io_schedule*", "msleep*", "usleep_range*",	\
	"wait_for_common*", "do_wait_for_common", "wait_for_completion*", "wait_woken"

#define WAITS											\
	TIMED_WAITS, LOCKS, "schedule", "schedule_loop", "schedule_preempt_disabled",		\
	"schedule_rtlock", EVENT("sched_switch")

#define WORK											\
	"queue_work*", "queue_delayed_work*", "mod_delayed_work*", "queue_rcu_work",		\
	"schedule_work*", "schedule_delayed_work*", "schedule_on_each_cpu", "work_on_cpu*",	\
	"insert_work", "insert_wq_barrier", "kick_pool", "wake_up_worker", "flush_work",	\
	"start_flush_work", "flush_delayed_work", "flush_workqueue", "drain_workqueue",		\
	"cancel_work*", "cancel_delayed_work*", "try_to_grab_pending", "work_grab_pending",	\
	"kthread_insert_work", "kthread_queue_*work", "kthread_mod_delayed_work",		\
	"kthread_flush_work", EVENT("workqueue_*"), EVENT("sched_kthread_work_*"),		\
	ANYWHERE("queue_work"), ANYWHERE("queue_delayed_work"), ANYWHERE("mod_delayed_work"),	\
	ANYWHERE("schedule_work"), ANYWHERE("schedule_delayed_work")

#define TIMERS											\
	"enqueue_timer", "internal_add_timer", "mod_timer*", "add_timer", "add_timer_on",	\
	"add_timer_local", "add_timer_global", "timer_reduce", "detach_if_pending",		\
	"detach_timer", "del_timer*", "try_to_del_timer_sync", "timer_delete*",			\
	"timer_shutdown*", "sk_reset_timer", "sk_stop_timer*", "enqueue_hrtimer",		\
	"remove_hrtimer", "remove_and_enqueue_same_base", "hrtimer_start*",			\
	"hrtimer_sleeper_start_expires", "hrtimer_cancel", "hrtimer_try_to_cancel",		\
	"debug_activate", "debug_deactivate", EVENT("timer_*"), EVENT("hrtimer_*"),		\
	ANYWHERE("hrtimer_start"), ANYWHERE("hrtimer_start_expires"),				\
	ANYWHERE("hrtimer_restart")

#define SIGNALS											\
	"send_signal", "send_signal_locked", "send_sig", "send_sig_info", "send_sig_fault*",	\
	"send_sig_mceerr", "send_sigqueue", "posixtimer_send_sigqueue", "send_sigio*",		\
	"send_sigurg*", "do_send_sig_info", "group_send_sig_info", "do_send_specific",		\
	"do_tkill", "do_rt_*sigqueueinfo", "do_pidfd_send_signal", "kill_something_info",	\
	"kill_proc_info", "kill_pid", "kill_pid_*", "kill_pgrp*", "kill_fasync*", "force_sig",	\
	"force_sig_*", "force_sigsegv", "force_fatal_sig", "force_exit_sig",			\
	"arm64_force_sig_*", "complete_signal", "signal_wake_up*"

#define WAKEUPS											\
	"try_to_wake_up", "ttwu_*", "wake_up", "wake_up_process", "wake_up_state", "wake_up_q",	\
	"wake_up_common*", "wake_up_locked*", "wake_up_sync*", "wake_up_on_current_cpu",	\
	"wake_up_pollfree", "wake_up_bit", "wake_up_var", "default_wake_function",		\
	"autoremove_wake_function", "woken_wake_function", "wake_bit_function",			\
	"var_wake_function", "wake_page_function", "receiver_wake_function", "pollwake",	\
	"ep_poll_callback", "ep_autoremove_wake_function", "child_wait_callback", "swake_up_*",	\
	"complete", "complete_all", "complete_on_current_cpu", "complete_with_flags",		\
	"rcuwait_wake_up", "wake_up_parent", "sock_def_readable", "sock_def_write_space",	\
	"sock_def_wakeup", "sock_def_error_report"

#define SOCKET_BUFFERS										\
	"alloc_skb*", "napi_alloc_skb", "netdev_alloc_skb*", "sock_alloc_send_*skb",		\
	"sock_[wo]malloc", "build_skb*", "napi_build_skb", "skb_clone", "skb_copy",		\
	"skb_copy_expand", "pskb_copy*", "kfree_skb_list*", "kfree_skb_partial",		\
	"kfree_skbmem", "sk_skb_reason_drop", "consume_skb", "napi_consume_skb",		\
	"consume_stateless_skb", "skb_consume_udp", "dev_kfree_skb*", "skb_free_datagram*",	\
	"skb_queue_purge*", "skb_release_*", "tcp_drop", "tcp_drop_reason",			\
	ANYWHERE("alloc_skb"), ANYWHERE("dev_alloc_skb"), ANYWHERE("netdev_alloc_skb"),		\
	ANYWHERE("kfree_skb"), ANYWHERE("kfree_skb_reason"), ANYWHERE("dev_kfree_skb_any"),	\
	ANYWHERE("skb_queue_purge"), ANYWHERE("nlmsg_new"), ANYWHERE("genlmsg_new")

#define BLOCK											\
	"submit_bio", "submit_bio_noacct*", "submit_bio_wait", "bio_await", "submit_bh*",	\
	"blkdev_issue_*", "blk_mq_submit_bio", "blk_mq_*alloc_request*",			\
	"blk_mq_get_new_requests", "blk_mq_start_request", "blk_mq_dispatch_*list",		\
	"blk_mq_do_dispatch_*", "blk_mq_*dispatch*_requests", "blk_mq_*issue*",			\
	"blk_mq_*run_hw_queue*", "blk_mq_*insert_request*", "blk_mq_flush_*list",		\
	"blk_add_rq_to_plug", "blk_flush_plug*", "blk_finish_plug", "blk_execute_rq*",		\
	"bio_alloc_bioset", "bio_alloc_clone"

/* The core's gets and puts are for a device link, or are paired with an inline helper. */
#define RUNTIME_PM_CORE										\
	"rpm_resume", "rpm_get_suppliers", "rpm_put_suppliers", "__rpm_put_suppliers",		\
	"__rpm_callback", "rpm_callback", "__pm_runtime_set_status",				\
	"pm_runtime_get_suppliers", "pm_runtime_put_suppliers", "device_link_add",		\
	"device_prepare", "dpm_prepare", "device_complete", "dpm_complete"

const char * const wc_plumbing_memory[] = {
	SLAB, VMALLOC, PAGES, PAGE_WRAPPERS, PERCPU, EVENT("percpu_*"), NULL
};

/* Any of these may be the one that its allocator's last step is inlined into. */
const char * const wc_plumbing_page_users[] = {
	SLAB_PAGES, "slab_alloc*", "alloc_from_new_slab", "kmem_getpages", "cache_grow_begin",
	"kmalloc*", "do_kmalloc*", "kvmalloc*", "vmalloc_node_range", "vmalloc_area_node",
	"vm_area_alloc_pages", "pcpu_alloc", "pcpu_alloc_pages", "pcpu_populate_chunk",
	"pcpu_balance_*", USER_PAGES, "alloc_pages_vma", "pagecache_get_page", "filemap_get_*",
	"page_cache_*ra*", "page_cache_readahead*", "do_read_cache_*", "shmem_alloc_*",
	"shmem_get*_gfp", NULL
};

const char * const wc_plumbing_waits[] = { WAITS, NULL };
const char * const wc_plumbing_handoffs[] = { WORK, TIMERS, TIMED_WAITS, NULL };
const char * const wc_plumbing_runtime_pm_core[] = { RUNTIME_PM_CORE, NULL };

const char * const wc_plumbing_sections[] = {
	SPINLOCKS, "trace_hardirqs_off*", "trace_irq_disable*", "trace_preempt_*",
	"preempt_count_add", "preempt_latency_start", ANYWHERE("__local_bh_disable_ip"),
	ANYWHERE("local_bh_disable"), "irqentry_enter*", "*enter_from_kernel_mode",
	"enter_el1_irq*", "irq_enter*", NULL
};

const char * const wc_plumbing_freq_qos[] = {
	"freq_qos_*_request", "dev_pm_qos_*_request", ANYWHERE("trace_android_vh_freq_qos_*"),
	"device_del", NULL
};

const char * const wc_plumbing_wakeup_sources[] = {
	"pm_stay_awake", "pm_relax", "pm_wakeup_ws_event", "pm_wakeup_dev_event",
	ANYWHERE("pm_wakeup_event"), ANYWHERE("pm_wakeup_hard_event"), "wakeup_source_unregister",
	"wakeup_source_destroy", NULL
};

const char * const wc_plumbing_runtime_pm[] = {
	RUNTIME_PM_CORE, "__pm_runtime_*", ANYWHERE("pm_runtime_get*"), ANYWHERE("pm_runtime_put*"),
	ANYWHERE("pm_runtime_resume_and_get"), "pm_runtime_forbid", "pm_runtime_allow",
	"pm_runtime_irq_safe", "pm_runtime_reinit", "device_del", NULL
};

const char * const wc_plumbing_clk[] = {
	"clk_enable", "clk_disable", "clk_prepare", "clk_unprepare", ANYWHERE("clk_prepare_enable"),
	ANYWHERE("clk_disable_unprepare"), ANYWHERE("clk_bulk_*"), "devm_clk_*", NULL
};

const char * const wc_plumbing_regulator[] = {
	"regulator_enable", "regulator_disable", "regulator_disable_deferred", "regulator_bulk_*",
	"devm_regulator_*", NULL
};

#define LIST(...) ((const char * const []){ __VA_ARGS__, NULL })

/*
 * A function belongs to the first subsystem that lists it. So one that is built on another, and
 * lists that one's functions as well as its own, comes after it.
 */
static const struct {
	const char * const *list;
	const char * const *events;	/* globs, or NULL */
} subsystems[] = {
	{ LIST(SLAB, SHEAVES, VMALLOC, VMAP_AREAS),
	  LIST("kmem:km*", "kmem:kfree", "vmalloc:*") },
	{ LIST(PAGES, SLAB_PAGES, USER_PAGES, SLAB, VMALLOC, VMAP_AREAS), LIST("kmem:mm_page_*") },
	{ LIST(PERCPU),			LIST("percpu:*") },
	{ LIST(LOCKS),			LIST("lock:*") },
	{ wc_plumbing_waits,		LIST("sched:sched_switch") },
	{ wc_plumbing_handoffs,		LIST("timer:*", "workqueue:*", "sched:sched_kthread_work*") },
	{ LIST(SIGNALS),		LIST("signal:signal_generate") },
	{ LIST(WAKEUPS, LOCKS, WORK, SIGNALS), LIST("sched:sched_waking", "sched:sched_wakeup") },
	{ LIST(SOCKET_BUFFERS),		LIST("skb:*") },
	/* A driver issues the requests that the block layer hands to it. */
	{ LIST(BLOCK, ANYWHERE("*_queue_rq"), ANYWHERE("*_queue_rqs")), LIST("block:*") },
	{ wc_plumbing_freq_qos },
	{ wc_plumbing_wakeup_sources },
	{ wc_plumbing_runtime_pm },
	{ wc_plumbing_clk },
	{ wc_plumbing_regulator },
};

/* What sets the layers of one operation apart, besides leading underscores and "_noprof". */
static const char layer_prefix[] = "do_";
static const char * const layer_suffixes[] = {
	"_locked", "_unlocked", "_nolock", "_common", "_internal", "_slowpath", "_slow",
};

/* The length of the first @len bytes of @name, less @suffix if they end in it. */
static size_t without(const char *name, size_t len, const char *suffix)
{
	size_t extra = strlen(suffix);

	return len > extra && !memcmp(name + len - extra, suffix, extra) ? len - extra : len;
}

static size_t plain_length(const char *name)
{
	return without(name, wc_name_stem(name), "_noprof");
}

static const char *past_underscores(const char *name)
{
	while (*name == '_')
		name++;
	return name;
}

bool wc_plumbing_has(const char * const *list, char *name)
{
	const char *bare = past_underscores(name), *glob;
	bool in_module = strstr(name, " ["), found = false;
	char *end = name + plain_length(name), kept = *end;

	*end = '\0';
	for (; *list && !found; list++) {
		glob = *list + (**list == *ANYWHERE_MARK);
		if (!in_module || glob != *list)
			found = glob_match(glob, *glob == '_' ? name : bare);
	}
	*end = kept;
	return found;
}

static bool has_event(const char * const *events, const char *event)
{
	for (; events && *events; events++)
		if (glob_match(*events, event))
			return true;
	return false;
}

const char * const *wc_plumbing_of(const char *target)
{
	char name[WC_MAX_NAME];
	unsigned int i;

	strscpy(name, target, sizeof(name));
	for (i = 0; i < ARRAY_SIZE(subsystems); i++)
		if (strchr(target, ':') ? has_event(subsystems[i].events, target) :
					  wc_plumbing_has(subsystems[i].list, name))
			return subsystems[i].list;
	return NULL;
}

/* Moves *@name to the part that all layers of an operation share, and returns its length. */
static size_t find_operation(const char **name)
{
	unsigned int i;
	size_t len;

	*name = past_underscores(*name);
	*name += str_has_prefix(*name, layer_prefix);
	len = plain_length(*name);
	for (i = 0; i < ARRAY_SIZE(layer_suffixes); i++)
		len = without(*name, len, layer_suffixes[i]);
	return len;
}

bool wc_plumbing_wraps(const char *name, const char *target)
{
	size_t len = wc_name_stem(target);

	/* A function that calls itself is a caller like any other. */
	if (wc_name_stem(name) == len && !memcmp(name, target, len))
		return false;
	len = find_operation(&target);
	return find_operation(&name) == len && !memcmp(name, target, len);
}
