/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A channel carries call events to a recorder: see trace/channel.h. It is not tracefs because
 * an event there costs several times as much as its hit, and must repeat every name so that
 * it can be read alone. A channel sends the names of a row once, and then only their number.
 */
#ifndef WC_COUNT_CHANNEL_H
#define WC_COUNT_CHANNEL_H

#include <linux/irq_work.h>
#include <linux/mutex.h>
#include <linux/poll.h>

#include "../../trace/channel.h"
#include "counts.h"

struct wc_channel {
	struct wc_channel_buffer *buffers;
	bool is_awaited;		/* the reader may be asleep, so the next event wakes it */
	bool has_news;			/* an entry was removed or cleared since the last read */
	struct irq_work wake_work;
	wait_queue_head_t readers;
	struct mutex mutex;		/* serialises reading */
	bool is_sized;			/* this and @node are under wc_mutex */
	struct list_head node;
};

/* Sets up a zeroed @channel, with no room for events yet. Sleeps. Returns 0 or -ENOMEM. */
int wc_channel_init(struct wc_channel *channel);

/* Sleeps. No hit may be able to reach @channel any more. */
void wc_channel_cleanup(struct wc_channel *channel);

/**
 * wc_channel_allocate() - Give each CPU its buffers
 * @channel: a channel that no hit can reach yet
 * @kb: the size of a CPU's main buffer
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0, -EBUSY if it was called before, or -ENOMEM.
 */
int wc_channel_allocate(struct wc_channel *channel, unsigned int kb);

/**
 * wc_channel_send_again() - Send a call whose text this CPU has sent before
 * @channel: where to send it
 * @hit: the hit, whose key is complete
 * @row: the row that it was counted in
 * @value: its value
 *
 * Context: In a hit.
 * Return: false if wc_channel_send() is needed instead.
 */
bool wc_channel_send_again(struct wc_channel *channel, const struct wc_hit *hit,
			   const struct wc_row *row, s64 value);

/**
 * wc_channel_send() - Send a call with its text, or count it as lost
 * @channel: where to send it
 * @hit: the hit, whose @event has been formatted
 * @row: the row that it was counted in, or NULL if the text is this call's alone
 * @value: its value
 * @probe: the probe's name
 *
 * Context: In a hit.
 */
void wc_channel_send(struct wc_channel *channel, const struct wc_hit *hit,
		     const struct wc_row *row, s64 value, const struct wc_string *probe);

/* Adds the last losses to the buffers. Under wc_mutex, once no hit can reach @channel. */
void wc_channel_finish(struct wc_channel *channel);

/* Sleeps. Moves whole cells from buffer @number to @to. Returns the bytes, or a negative errno. */
ssize_t wc_channel_read(struct wc_channel *channel, u64 number, char __user *to, size_t size);

__poll_t wc_channel_poll(struct wc_channel *channel, struct file *file, poll_table *table);

/* Under wc_mutex. Tells every reader that a probe or a watch was removed or cleared. */
void wc_channels_notify(void);

/* Under wc_mutex, before a sweep frees symbol ids. Has every text sent again. */
void wc_channels_forget(void);

#endif
