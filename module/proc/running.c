// SPDX-License-Identifier: GPL-2.0-only
/* running: the stack on each CPU now. */
#include "../count/samples.h"
#include "row.h"

static void show_sample(struct seq_file *file, unsigned int cpu)
{
	bool is_late = wc_samples_is_late(cpu);
	const struct wc_sample *sample = wc_samples_of(cpu);

	if (sample) {
		seq_printf(file, "cpu=%u", cpu);
		wc_show_task(file, sample->comm, sample->pid);
		seq_printf(file, " state=%s%s%s\n", sample->state,
			   sample->stack[0] ? " stack=" : "", sample->stack);
	} else if (is_late) {
		seq_printf(file, "cpu=%u state=unreachable\n", cpu);
	}
}

static int show(struct seq_file *file)
{
	bool *asked = wc_proc_state(file);
	unsigned int cpu;
	int err;

	mutex_lock(&wc_samples_mutex);
	err = *asked ? 0 : wc_samples_take(cpu_possible_mask);
	for_each_possible_cpu(cpu)
		show_sample(file, cpu);
	/* After an overflow seq_file calls show() again: reuse the same samples. */
	*asked = seq_has_overflowed(file);
	mutex_unlock(&wc_samples_mutex);
	return err;
}

const struct wc_proc_file wc_running_file = {
	.name = "running",
	.show = show,
	.state_size = sizeof(bool),
};
