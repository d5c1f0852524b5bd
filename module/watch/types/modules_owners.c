// SPDX-License-Identifier: GPL-2.0-only
/* Looks through the modules, every process's files and the superblocks, and pins none of them. */
#include <linux/cdev.h>
#include <linux/fdtable.h>
#include <linux/fs_struct.h>
#include <linux/sched/signal.h>
#include <linux/sort.h>
#include <net/sock.h>

#include "../../base/peek.h"
#include "../../compat/block.h"
#include "../../compat/module_use.h"
#include "../../hook/attach.h"
#include "modules_owners.h"

#ifdef CONFIG_MODULE_UNLOAD

#define WC_FIRST_OWNERS	256
#define WC_MAX_OWNERS	65536U
/* Bounds the walk of the superblocks, which are not locked. */
#define WC_MAX_SUPERS	65536

struct scan {
	struct wc_ref_owners *owners;
	const struct task_struct *task;
};

/* Counts an owner, and returns it for the caller to name; or NULL if there is no room. */
static struct wc_ref_owner *add(struct wc_ref_owners *owners, const struct module *mod,
				enum wc_ref_kind kind, const void *thing,
				const struct task_struct *process, unsigned int refs)
{
	struct wc_ref_owner *owner;

	if (!mod || !refs || owners->count++ >= owners->room)
		return NULL;
	owner = &owners->of[owners->count - 1];
	*owner = (struct wc_ref_owner){
		.mod = mod, .thing = thing, .refs = refs, .order = owners->count,
	};
	if (process)
		wc_task_set(&owner->task, process);
	else
		wc_task_clear(&owner->task);
	owner->handle = wc_ref_part(kind, owner->task.tgid) | hash_ptr(thing, 32) | 1;
	return owner;
}

static void set_name(struct wc_ref_owner *owner, const char *prefix, const char *name)
{
	if (owner)
		snprintf(owner->name, sizeof(owner->name), "%s%s", prefix, name);
}

/* The loader drops its reference just before it frees the module's init text. */
static bool is_loading(const struct module *mod)
{
	struct wc_range core, init;

	wc_compat_module_text(mod, &core, &init);
	return mod->state == MODULE_STATE_COMING || init.size;
}

/* What a module uses is settled before it joins wc_modules, and until it has left. */
static void find_derived(struct wc_ref_owners *owners)
{
	const struct wc_module *module;
	const struct wc_module_use *use;
	const struct module *mod;

	list_for_each_entry(module, &wc_modules, node) {
		mod = module->mod;
		list_for_each_entry(use, &mod->target_list, target_list)
			set_name(add(owners, use->target, WC_REF_DERIVED, use, NULL, 1), "module:",
				 mod->name);
		set_name(add(owners, mod, WC_REF_DERIVED, mod, NULL, is_loading(mod)), "loading",
			 "");
		set_name(add(owners, mod, WC_REF_DERIVED, THIS_MODULE, NULL, wc_taps_pins(mod)),
			 KBUILD_MODNAME, "");
	}
}

/* @bdev may be NULL, or closed meanwhile. Returns NULL if its driver is built in. */
static const struct module *driver_of(const struct block_device *bdev)
{
	const struct block_device_operations *ops;
	const struct gendisk *disk;
	const struct module *mod;

	return wc_peek(disk, bdev->bd_disk) && wc_peek(ops, disk->fops) &&
	       wc_peek(mod, ops->owner) ? mod : NULL;
}

static void add_file(const struct scan *scan, const struct file *file, const void *thing,
		     const struct module *mod, unsigned int refs)
{
	struct wc_ref_owner *owner = add(scan->owners, mod, WC_REF_FILE, thing,
					 scan->task->group_leader, refs);
	char buffer[WC_OWNER_SIZE - sizeof("file:") + 1], *path;

	if (!owner)
		return;
	path = d_path(&file->f_path, buffer, sizeof(buffer));
	if (IS_ERR(path))
		snprintf(owner->name, sizeof(owner->name), "file:.../%pD", file);
	else
		set_name(owner, "file:", path);
}

/* A file has two references, each of which may be on no module, and both on the same one. */
static void add_pair(const struct scan *scan, const struct file *file, const struct module *first,
		     const struct module *second)
{
	add_file(scan, file, file, first, 1 + (first == second));
	add_file(scan, file, file, second, first != second);
}

static void add_socket(const struct scan *scan, const struct file *file)
{
	const struct module *family = NULL, *protocol = NULL;
	const struct socket *socket = file->private_data;
	const struct proto_ops *ops;
	const struct proto *proto;
	const struct sock *sk;

	if (wc_peek(ops, socket->ops))
		wc_peek(family, ops->owner);
	if (wc_peek(sk, socket->sk) && wc_peek(proto, sk->sk_prot_creator))
		wc_peek(protocol, proto->owner);
	add_pair(scan, file, family, protocol);
}

static int visit(const void *data, struct file *file, unsigned int fd)
{
	const struct inode *inode = file_inode(file);
	const struct block_device *bdev;
	const struct module *mod = NULL;
	const struct cdev *cdev;

	if (file->f_mode & FMODE_PATH)
		return 0;
	if (S_ISSOCK(inode->i_mode)) {
		add_socket(data, file);
	} else if (S_ISBLK(inode->i_mode)) {
		bdev = wc_compat_file_bdev(file);
		add_file(data, file, wc_compat_bdev_pinner(bdev, file), driver_of(bdev), 1);
	} else {
		cdev = S_ISCHR(inode->i_mode) ? READ_ONCE(inode->i_cdev) : NULL;
		if (cdev)
			wc_peek(mod, cdev->owner);
		add_pair(data, file, file->f_op->owner, mod);
	}
	return 0;
}

static void find_files(struct wc_ref_owners *owners)
{
	struct scan scan = { .owners = owners };
	struct task_struct *process, *thread;
	const struct files_struct *last = NULL;

	rcu_read_lock();
	for_each_process_thread(process, thread) {
		scan.task = thread;
		task_lock(thread);
		if (thread->files != last)
			iterate_fd(thread->files, 0, visit, &scan);
		last = thread->files;
		task_unlock(thread);
	}
	rcu_read_unlock();
}

/* @sb may have been freed, or be the list's head. */
static void add_mount(struct wc_ref_owners *owners, const struct super_block *sb)
{
	const struct file_system_type *type;
	const struct super_block *roots_sb;
	const struct block_device *bdev;
	const struct dentry *root;
	const struct module *mod;
	char id[sizeof(sb->s_id)];

	if (!wc_peek(root, sb->s_root) || !wc_peek(roots_sb, root->d_sb) || roots_sb != sb)
		return;
	wc_peek_string(id, sb->s_id, sizeof(id));
	if (wc_peek(type, sb->s_type) && wc_peek(mod, type->owner))
		set_name(add(owners, mod, WC_REF_MOUNT, &sb->s_type, NULL, 1), "mount:", id);
	if (wc_peek(bdev, sb->s_bdev))
		set_name(add(owners, driver_of(bdev), WC_REF_FILE, wc_compat_bdev_pinner(bdev, sb),
			     NULL, 1), "mount:", id);
}

/* The list of superblocks is not exported, but it is a ring, and the root's is in it. */
static void find_mounts(struct wc_ref_owners *owners)
{
	const struct list_head *node, *next, *back;
	const struct super_block *first;
	unsigned int i;

	if (!wc_peek(first, READ_ONCE(init_task.fs->root.dentry)->d_sb))
		return;
	node = &first->s_list;
	for (i = 0; i < WC_MAX_SUPERS; i++, node = next) {
		add_mount(owners, list_entry(node, struct super_block, s_list));
		if (!wc_peek(next, node->next) || !wc_peek(back, next->prev) || back != node ||
		    next == &first->s_list)
			break;
	}
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_thing(const void *left, const void *right)
{
	const struct wc_ref_owner *a = left, *b = right;

	return COMPARE(a->mod, b->mod) ?: COMPARE(a->thing, b->thing) ?:
	       COMPARE(a->order, b->order);
}

static int by_handle(const void *left, const void *right)
{
	const struct wc_ref_owner *a = left, *b = right;

	return COMPARE(a->mod, b->mod) ?: COMPARE(a->handle, b->handle);
}

/* A file that several processes have is left to the oldest. */
static void drop_repeats(struct wc_ref_owners *owners)
{
	struct wc_ref_owner *of = owners->of;
	unsigned int i, kept = 0;

	sort(of, owners->count, sizeof(*of), by_thing, NULL);
	for (i = 0; i < owners->count; i++)
		if (!kept || of[i].mod != of[kept - 1].mod || of[i].thing != of[kept - 1].thing)
			of[kept++] = of[i];
	owners->count = kept;
}

void wc_ref_owners_find(struct wc_ref_owners *owners)
{
	unsigned int room = WC_FIRST_OWNERS;

	lockdep_assert_held(&wc_mutex);
	do {
		vfree(owners->of);
		owners->of = wc_table_alloc(room, sizeof(*owners->of));
		owners->room = owners->of ? room : 0;
		owners->count = 0;
		find_derived(owners);
		find_files(owners);
		find_mounts(owners);
		room = min(2 * owners->count, WC_MAX_OWNERS);
	} while (owners->of && owners->count > owners->room && owners->room < WC_MAX_OWNERS);
	owners->count = min(owners->count, owners->room);
	drop_repeats(owners);
	sort(owners->of, owners->count, sizeof(*owners->of), by_handle, NULL);
}

#endif
