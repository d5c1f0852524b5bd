/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The module's channel, through which a session's call events come: see trace/channel.h. */
#ifndef WHOCALLED_KERNEL_CHANNEL_H
#define WHOCALLED_KERNEL_CHANNEL_H

#include "kernel/session.h"
#include "trace/channel.h"

/* Returns a descriptor, or a negative errno. Without probes, it only tells of watches that go. */
int channel_open(struct error *error);

/* Sends the events of all the session's probes to the channel. @buffer_kb is for each CPU. */
int channel_start(int fd, const struct session *session, size_t buffer_kb, struct error *error);

/* When this returns, no more cells can come. */
int channel_stop(int fd, struct error *error);

/* Returns how many cells it took from that buffer, or a negative errno. */
ssize_t channel_read(int fd, int buffer, struct wc_cell *cells, size_t most, struct error *error);

#endif /* WHOCALLED_KERNEL_CHANNEL_H */
