// SPDX-License-Identifier: GPL-2.0-only
/* Creates the files, restricts them to CAP_SYS_ADMIN, and splits what is written into lines. */
#include <linux/capability.h>
#include <linux/module.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "../../trace/abi.h"
#include "../base/lockdown.h"
#include "../compat/proc.h"
#include "../count/samples.h"
#include "proc.h"

/*
 * stdio flushes a full buffer even in the middle of a line, and its buffer sizes are
 * multiples of this. A write of any other size ends its last line, newline or not.
 */
#define WC_STDIO_BLOCK 1024

static const struct wc_proc_file * const files[] = {
	&wc_probes_file, &wc_callers_file, &wc_holders_file, &wc_totals_file, &wc_stats_file,
	&wc_errors_file, &wc_running_file, &wc_channel_file,
};

struct opener {
	const struct wc_proc_file *file;
	struct mutex mutex;	/* guards line and len */
	char *line;		/* NULL until the first write */
	size_t len;
	bool pins;		/* holds a reference to this module */
	u64 state[];
};

static struct proc_dir_entry *directory;

void *wc_proc_state(struct seq_file *seq)
{
	return ((struct opener *)seq->private)->state;
}

int wc_proc_command(const char *line, size_t len, const void *owner, struct wc_refusal *why)
{
	char *copy = kmemdup_nul(line, len, GFP_KERNEL), *rest, *verb;
	struct opener *opener = (struct opener *)owner;
	int err = 0;

	if (!copy)
		return -ENOMEM;
	rest = strim(copy);
	verb = strsep(&rest, " \t");
	if (*verb)
		err = opener->file->command(opener->state, verb, rest ? skip_spaces(rest) : NULL,
					    why);
	kfree(copy);
	return err;
}

static struct opener *opener_of(struct file *filp)
{
	return ((struct seq_file *)filp->private_data)->private;
}

static int show_whole(struct seq_file *seq, void *unused)
{
	return ((struct opener *)seq->private)->file->show(seq);
}

static int free_opener(struct inode *inode, struct file *filp)
{
	struct opener *opener = opener_of(filp);
	bool is_single = opener->file->show;

	/* This is safe because unloading waits in proc_remove() for open and release to return. */
	if (opener->pins)
		module_put(THIS_MODULE);
	kfree(opener->line);
	kfree(opener);
	return is_single ? single_release(inode, filp) : seq_release(inode, filp);
}

/* Privilege is checked at open, so passing the descriptor to a privileged program gains nothing. */
static int on_open(struct inode *inode, struct file *filp)
{
	const struct wc_proc_file *file = wc_compat_proc_data(inode);
	struct opener *opener;
	int err;

	if (!capable(CAP_SYS_ADMIN) || wc_locked_down())
		return -EPERM;
	if (filp->f_mode & FMODE_WRITE && !file->line)
		return -EACCES;
	opener = kzalloc(sizeof(*opener) + file->state_size, GFP_KERNEL);
	if (!opener)
		return -ENOMEM;
	opener->file = file;
	mutex_init(&opener->mutex);
	err = file->show ? single_open(filp, show_whole, NULL) : seq_open(filp, file->seq);
	if (err) {
		kfree(opener);
		return err;
	}
	((struct seq_file *)filp->private_data)->private = opener;
	/*
	 * A writer may be in the middle of a measurement, so keep the module loaded. If it
	 * is being unloaded already, the writes will fail.
	 */
	opener->pins = filp->f_mode & FMODE_WRITE && try_module_get(THIS_MODULE);
	err = file->open ? file->open(opener->state) : 0;
	if (err)
		free_opener(inode, filp);
	return err;
}

static ssize_t on_read(struct file *filp, char __user *to, size_t size, loff_t *pos)
{
	struct opener *opener = opener_of(filp);

	return opener->file->read(opener->state, to, size, *pos);
}

static __poll_t on_poll(struct file *filp, poll_table *table)
{
	struct opener *opener = opener_of(filp);

	/* A task that sleeps in poll() could outlive a module that is not pinned. */
	return opener->pins ? opener->file->poll(opener->state, filp, table) : EPOLLERR;
}

/* Runs and removes the line in the buffer's first @len bytes. An error empties the buffer. */
static int run_line(struct opener *opener, size_t len)
{
	size_t used = min(len + 1, opener->len);
	struct wc_refusal why = {};
	int err;

	if (len < WC_MAX_LINE)
		err = opener->file->line(opener->line, len, opener, &why);
	else
		err = wc_refuse(&why, -E2BIG, "a line has at most %d bytes", WC_MAX_LINE - 1);
	if (err)
		wc_errors_add(err, task_tgid_vnr(current), opener->line, len, &why);
	opener->len = err ? 0 : opener->len - used;
	memmove(opener->line, opener->line + used, opener->len);
	return err;
}

static int take_text(struct opener *opener, const char __user *text, size_t count)
{
	bool may_go_on = count % WC_STDIO_BLOCK == 0;
	const char *newline;
	size_t part;
	int err = 0;

	for (; count && !err; text += part, count -= part) {
		part = min(count, WC_MAX_LINE - opener->len);
		if (copy_from_user(opener->line + opener->len, text, part))
			return -EFAULT;
		opener->len += part;
		while (!err && (newline = memchr(opener->line, '\n', opener->len)))
			err = run_line(opener, newline - opener->line);
		if (opener->len == WC_MAX_LINE)
			err = run_line(opener, opener->len);
		if (!err && fatal_signal_pending(current))
			err = -EINTR;
	}
	return !err && opener->len && !may_go_on ? run_line(opener, opener->len) : err;
}

static ssize_t on_write(struct file *filp, const char __user *text, size_t count, loff_t *pos)
{
	struct opener *opener = opener_of(filp);
	int err = -ENOMEM;

	mutex_lock(&opener->mutex);
	if (!opener->line)
		opener->line = kmalloc(WC_MAX_LINE, GFP_KERNEL);
	if (opener->line)
		err = take_text(opener, text, count);
	if (err)
		opener->len = 0;
	mutex_unlock(&opener->mutex);
	return err ?: count;
}

static int on_release(struct inode *inode, struct file *filp)
{
	struct opener *opener = opener_of(filp);
	const struct wc_proc_file *file = opener->file;

	/* A writer that was killed may have been in the middle of its last line. */
	if (opener->len && !fatal_signal_pending(current) && !(current->flags & PF_SIGNALED))
		run_line(opener, opener->len);
	if (file->close)
		file->close(opener->state, opener->line ? opener : NULL);
	return free_opener(inode, filp);
}

static const struct proc_ops binary_operations = {
	.proc_open = on_open,
	.proc_read = on_read,
	.proc_poll = on_poll,
	.proc_lseek = noop_llseek,
	.proc_write = on_write,
	.proc_release = on_release,
};

static const struct proc_ops text_operations = {
	.proc_open = on_open,
	.proc_read = seq_read,
	.proc_lseek = seq_lseek,
	.proc_write = on_write,
	.proc_release = on_release,
};

int wc_proc_init(void)
{
	unsigned int i;

	directory = proc_mkdir(WC_NAME, NULL);
	for (i = 0; directory && i < ARRAY_SIZE(files); i++) {
		if (!proc_create_data(files[i]->name, files[i]->line ? 0600 : 0400, directory,
				      files[i]->read ? &binary_operations : &text_operations,
				      (void *)files[i])) {
			wc_proc_cleanup();
			return -ENOMEM;
		}
	}
	return directory ? 0 : -ENOMEM;
}

/* proc_remove() waits for reads and writes, and releases the files that are still open. */
void wc_proc_cleanup(void)
{
	proc_remove(directory);
	wc_samples_cleanup();
}
