// SPDX-License-Identifier: GPL-2.0-only
/* Tells the kind of a reference by the innermost function that does not only pass the call on. */
#include "../../count/verdicts.h"
#include "../../symbol/jump_tables.h"
#include "../../symbol/names.h"
#include "modules_kinds.h"

/* These lists are written as in plumbing.c. Each has the callers that inline its functions too. */
#define PASSING											\
	"try_module_get", "strong_try_module_get", "module_get", "module_put",			\
	"module_put_and_*exit", "symbol_get", "symbol_put", "symbol_put_addr",			\
	"get_filesystem", "put_filesystem", "get_fs_type", "trace_module_*", "do_trace_module_*"

#define FILE_HELPERS										\
	"cdev_get", "cdev_put", "exact_lock", "kobj_lookup", "bdev_open", "bdev_release",	\
	"bdev_open_by_*", "bdev_file_open_by_*", "blkdev_get", "blkdev_get_*", "blkdev_put",	\
	"blkdev_put_*", "get_gendisk", "bdev_get_gendisk", "???_disk_and_module",		\
	"anon_inode_*getf*", "sk_prot_alloc", "sk_prot_free", "sk_alloc", "sk_clone*",		\
	"sock_create", "sock_release"

#define MOUNT_HELPERS										\
	"sget", "sget_fc", "sget_dev", "deactivate_locked_super", "deactivate_super",		\
	"put_super", "mount_bdev", "mount_nodev", "mount_single", "get_tree_*", "vfs_get_super"

#define LIST(...) ((const char * const []){ __VA_ARGS__, NULL })

const char * const wc_ref_plumbing[] = { PASSING, FILE_HELPERS, MOUNT_HELPERS, NULL };

/* Stands for a kind, in a function that has none of its own. */
#define PASSES_ON WC_NR_REF_KINDS

static const char * const * const functions[] = {
	[WC_REF_DERIVED] = LIST("ref_module", "resolve_symbol*", "simplify_symbols", "load_module",
				"do_init_module", "module_unload_free", "free_module",
				"*sys_delete_module"),
	[WC_REF_FILE] = LIST(FILE_HELPERS, "do_dentry_open", "chrdev_open", "misc_open",
			     "open_proxy_open", "blkdev_open", "blkdev_close", "blkdev_release",
			     "fput", "do_accept", "sys_accept4*", "kernel_accept", "sock_close",
			     "sk_destruct"),
	[WC_REF_MOUNT] = LIST(MOUNT_HELPERS),
	[WC_REF_CONTEXT] = LIST("alloc_fs_context", "vfs_dup_fs_context", "put_fs_context"),
	[PASSES_ON] = LIST(PASSING),
};

/* Each of these gives a file its driver's operations, and may be in a module. */
static const char * const stubs[] = {
	"accel_stub_open", "drm_stub_open", "dvb_device_open", "snd_open", "soundcore_open",
	"usb_open",
};

/* By symbol id: its kind plus one, or 0 if that is not known yet. Allocated under wc_mutex. */
static u8 *verdicts;

/* The functions that change a count and have the tracepoints. */
static unsigned long counters[3];

static unsigned int judge(char *name)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(functions); i++)
		if (functions[i] && wc_plumbing_has(functions[i], name))
			return i;
	for (i = 0; i < ARRAY_SIZE(stubs); i++)
		if (wc_name_is(name, stubs[i]))
			return WC_REF_FILE;
	return WC_REF_OTHER;
}

static noinline unsigned int decide(struct wc_walk *walk, unsigned int level)
{
	unsigned int verdict = judge(wc_walk_name(walk, level)) + 1;

	wc_verdicts_note(verdicts, walk->frames[level], verdict);
	return verdict;
}

static noinline enum wc_ref_kind walk_to_kind(struct wc_hit *hit)
{
	struct wc_walk *walk = &hit->walk;
	unsigned int level, kind;

	wc_walk_begin(walk, hit->key.frames, 2, false);
	for (level = 0; level < WC_WALK_MAX; level++) {
		if (level >= walk->depth)
			wc_walk_proceed(walk, level + 1, NULL);
		if (level >= walk->depth)
			break;
		kind = (READ_ONCE(verdicts[hit->key.frames[level]]) ?: decide(walk, level)) - 1;
		if (kind != PASSES_ON)
			return kind;
	}
	return WC_REF_OTHER;
}

/* The cached site at @ip, if it calls one of the three. It does not if that was inlined. */
static __always_inline const struct wc_site *direct_site(struct wc_hit *hit, unsigned long ip)
{
	const struct wc_site *site = wc_sites_find(hit->walk.sites, ip);

	return site && (site->callee == counters[0] || site->callee == counters[1] ||
			site->callee == counters[2]) ? site : NULL;
}

enum wc_ref_kind wc_ref_kind_of(struct wc_hit *hit, unsigned long ip, u32 *direct)
{
	const struct wc_site *site = direct_site(hit, ip);
	unsigned int kind = site ? READ_ONCE(verdicts[site->symbol]) - 1 : PASSES_ON;

	*direct = site ? site->symbol : WC_SYMBOL_UNKEPT;
	return likely(kind < PASSES_ON) ? kind : walk_to_kind(hit);
}

void wc_ref_kinds_forget(void)
{
	if (verdicts)
		wc_verdicts_forget(verdicts);
}

int wc_ref_kinds_init(void)
{
	counters[0] = wc_jump_tables_follow((unsigned long)module_put);
	counters[1] = wc_jump_tables_follow((unsigned long)try_module_get);
	counters[2] = wc_jump_tables_follow((unsigned long)__module_get);
	verdicts = wc_table_alloc(wc_symbols_ids(), sizeof(*verdicts));
	return verdicts ? 0 : -ENOMEM;
}

void wc_ref_kinds_cleanup(void)
{
	vfree(verdicts);
	verdicts = NULL;
}
