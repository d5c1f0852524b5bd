// SPDX-License-Identifier: GPL-2.0-only
/* channel: the events of a recorder's probes. trace/channel.h describes the file. */
#include "../base/mutex.h"
#include "../control/control.h"
#include "../probe/probe.h"
#include "proc.h"

static struct wc_emitter *emitter_of(struct wc_entry *entry)
{
	return entry->ops == &wc_probe_ops && wc_spec_has(entry->spec, EMIT) ?
	       wc_probe_emitter(entry) : NULL;
}

static int add_probe(struct wc_channel *channel, const char *name, struct wc_refusal *why)
{
	struct wc_entry *entry = wc_control_find(name);
	struct wc_emitter *emitter = entry ? emitter_of(entry) : NULL;

	if (!emitter)
		return wc_refuse(why, -ENOENT, "no probe with emit is called '%s'", name);
	if (emitter->channel)
		return wc_refuse(why, -EBUSY, "%s has a channel already", name);
	if (!channel->is_sized)
		return wc_refuse(why, -EINVAL, "a channel needs its size first");
	/* Pairs with the dependent reads in emit.c. */
	smp_store_release(&emitter->channel, channel);
	return 0;
}

static int stop(struct wc_channel *channel)
{
	struct wc_emitter *emitter;
	struct wc_entry *entry;

	list_for_each_entry(entry, &wc_entries, node) {
		emitter = emitter_of(entry);
		if (emitter && emitter->channel == channel)
			WRITE_ONCE(emitter->channel, NULL);
	}
	wc_guard_synchronize();
	wc_channel_finish(channel);
	return 0;
}

static int run(struct wc_channel *channel, const char *verb, const char *operand,
	       struct wc_refusal *why)
{
	unsigned int kb;

	if (!strcmp(verb, "size") && operand && !kstrtouint(operand, 10, &kb) &&
	    kb <= WC_CHANNEL_MAX_KB)
		return wc_channel_allocate(channel, kb);
	if (!strcmp(verb, "add") && operand)
		return add_probe(channel, operand, why);
	if (!strcmp(verb, "stop") && !operand)
		return stop(channel);
	return wc_refuse(why, -EINVAL, "channel takes only 'size KB', 'add NAME' or 'stop'");
}

static int command(void *channel, const char *verb, const char *operand, struct wc_refusal *why)
{
	int err;

	mutex_lock(&wc_mutex);
	err = run(channel, verb, operand, why);
	mutex_unlock(&wc_mutex);
	return err;
}

static int open(void *channel)
{
	return wc_channel_init(channel);
}

static ssize_t read(void *channel, char __user *to, size_t size, loff_t offset)
{
	return wc_channel_read(channel, offset, to, size);
}

static __poll_t poll(void *channel, struct file *file, poll_table *table)
{
	return wc_channel_poll(channel, file, table);
}

static void close(void *channel, const void *owner)
{
	mutex_lock(&wc_mutex);
	stop(channel);
	mutex_unlock(&wc_mutex);
	wc_channel_cleanup(channel);
}

const struct wc_proc_file wc_channel_file = {
	.name = "channel",
	.state_size = sizeof(struct wc_channel),
	.open = open,
	.read = read,
	.poll = poll,
	.line = wc_proc_command,
	.command = command,
	.close = close,
};
