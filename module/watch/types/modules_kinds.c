// SPDX-License-Identifier: GPL-2.0-only
/* Tells the kind of a reference by the innermost function that does not only pass the call on. */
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
	"mount_bdev", "mount_nodev", "mount_single", "get_tree_*", "vfs_get_super"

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

	if (walk->frames[level] != WC_SYMBOL_UNKEPT)
		WRITE_ONCE(verdicts[walk->frames[level]], verdict);
	return verdict;
}

enum wc_ref_kind wc_ref_kind_of(struct wc_hit *hit)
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

void wc_ref_kinds_forget(void)
{
	size_t i = verdicts ? wc_symbols_ids() : 0;

	while (i--)
		WRITE_ONCE(verdicts[i], 0);
}

int wc_ref_kinds_init(void)
{
	verdicts = wc_table_alloc(wc_symbols_ids(), sizeof(*verdicts));
	return verdicts ? 0 : -ENOMEM;
}

void wc_ref_kinds_cleanup(void)
{
	vfree(verdicts);
	verdicts = NULL;
}
