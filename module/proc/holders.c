// SPDX-License-Identifier: GPL-2.0-only
/* holders: a row for each live hold, once a census has checked it against the kernel. */
#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>

#include "../control/control.h"
#include "../symbol/modules.h"
#include "../watch/view.h"
#include "row.h"

/* wc_now() and a task's start time can be a little apart. */
#define WC_CLOCK_SLACK_NS (10 * NSEC_PER_MSEC)

struct state {
	struct wc_view view;
	int count;		/* of the view's batch */
	struct wc_key key;
};

/* *@pos has a watch's serial number in its upper half, and a batch's place in its lower half. */
static void *batch_at(struct seq_file *file, loff_t *pos)
{
	struct state *state = wc_proc_state(file);
	struct wc_entry *entry;
	unsigned int place;

	list_for_each_entry(entry, &wc_entries, node) {
		if (!wc_entry_watch(entry) || entry->serial < upper_32_bits(*pos))
			continue;
		place = entry->serial == upper_32_bits(*pos) ? lower_32_bits(*pos) : 0;
		state->count = wc_view_take(&state->view, wc_entry_watch(entry), &place);
		*pos = (loff_t)entry->serial << 32 | place;
		if (state->count)
			return state->count < 0 ? ERR_PTR(state->count) : state;
	}
	return NULL;
}

static void *start(struct seq_file *file, loff_t *pos)
{
	struct state *state = wc_proc_state(file);

	mutex_lock(&wc_mutex);
	if (*pos)
		return batch_at(file, pos);
	wc_view_cleanup(&state->view);
	return SEQ_START_TOKEN;
}

static void *next(struct seq_file *file, void *item, loff_t *pos)
{
	++*pos;
	return batch_at(file, pos);
}

/* A process that is younger than the hold only has its holder's number. */
static bool has_exited(const struct wc_hold *hold)
{
	struct task_struct *leader;
	bool exited;

	rcu_read_lock();
	leader = pid_task(find_pid_ns(hold->task.tgid, &init_pid_ns), PIDTYPE_TGID);
	exited = !leader || leader->start_boottime > hold->since + WC_CLOCK_SLACK_NS ||
		 (READ_ONCE(leader->exit_state) && thread_group_empty(leader));
	rcu_read_unlock();
	return exited;
}

static void show_holder(struct seq_file *file, const struct wc_hold *hold)
{
	const struct wc_task *task = &hold->task;

	wc_show_task(file, task->comm, task->pid);
	if (task->pid != task->tgid) {
		wc_show_text(file, " process=", task->process, TASK_COMM_LEN);
		wc_show_s64(file, " tgid=", task->tgid);
	}
	/* The idle tasks have the number 0. A found hold's task was alive at the census. */
	if (hold->row && task->tgid && has_exited(hold))
		seq_puts(file, " exited=1");
}

static void show_notes(struct seq_file *file, const struct wc_viewed *viewed)
{
	static const char * const nettings[] = WC_NETTING_NAMES;

	if (viewed->excuse)
		seq_printf(file, " idle_limit=%s", viewed->excuse);
	if (viewed->netted)
		seq_printf(file, " netted=%s", nettings[viewed->netted]);
	if (viewed->hold.flags & WC_HOLD_OLDER)
		seq_puts(file, " older=1");
	if (viewed->hold.flags & WC_HOLD_IDLE)
		seq_puts(file, " idle=1");
	if (viewed->owner[0])
		wc_show_text(file, " owner=", viewed->owner, WC_OWNER_SIZE);
	else if (!viewed->hold.row)
		seq_puts(file, " unexplained=1");
}

static void show_hold(struct seq_file *file, struct state *state, const struct wc_viewed *viewed)
{
	struct wc_watch *watch = state->view.watch;
	const struct wc_hold *hold = &viewed->hold;
	struct wc_tally *tally = watch->entry.tally;

	seq_puts(file, "watch=");
	seq_puts(file, watch->entry.spec->name);
	wc_show_text(file, " object=", viewed->label.name, WC_OBJECT_NAME_SIZE);
	if (viewed->label.instance[0])
		wc_show_text(file, " instance=", viewed->label.instance, WC_INSTANCE_SIZE);
	wc_show_s64(file, " value=", hold->value);
	wc_show_u64(file, " winner=", viewed->wins);
	wc_show_u64(file, " age_ns=", viewed->age);
	if (hold->row || watch->type->shape == WC_SHAPE_LIMIT)
		wc_show_u64(file, " id=", hold->id);
	if (hold->task.pid >= 0)
		show_holder(file, hold);
	wc_show_u64(file, " winning_ns=", viewed->winning);
	wc_show_s64(file, " effective=", viewed->effective);
	if (watch->type->show_object)
		watch->type->show_object(file, hold->object);
	if (watch->type->show_hold)
		watch->type->show_hold(file, watch, hold);
	/* A section has ended, so nothing of it is left behind. */
	if (watch->type->shape != WC_SHAPE_LONGEST &&
	    wc_modules_has_left(wc_watch_symbol(hold->row), hold->since))
		seq_puts(file, " unloaded=1");
	show_notes(file, viewed);
	wc_row_key(hold->row ?: &tally->overflow, &state->key);
	wc_show_caller(file, &state->key);
}

static int show(struct seq_file *file, void *item)
{
	struct state *state = item;
	int i;

	if (item == SEQ_START_TOKEN) {
		wc_show_header(file);
		return 0;
	}
	for (i = 0; i < state->count; i++)
		show_hold(file, state, &state->view.batch[i]);
	return 0;
}

static void close(void *state, const void *owner)
{
	wc_view_cleanup(&((struct state *)state)->view);
}

static const struct seq_operations batches = {
	.start = start,
	.next = next,
	.stop = wc_rows_stop,
	.show = show,
};

const struct wc_proc_file wc_holders_file = {
	.name = "holders",
	.seq = &batches,
	.state_size = sizeof(struct state),
	.close = close,
};
