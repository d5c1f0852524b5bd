/* SPDX-License-Identifier: GPL-2.0-only */
/* The list of probes and watches. */
#ifndef WC_CONTROL_CONTROL_H
#define WC_CONTROL_CONTROL_H

#include "../probe/entry.h"

/* Oldest first. Guarded by wc_mutex. */
extern struct list_head wc_entries;

/* Under wc_mutex. The probe or watch called @name, or NULL. */
struct wc_entry *wc_control_find(const char *name);

/**
 * wc_control_line() - Parse and carry out one line written to /proc/whocalled/probes
 * @line: the text, which need not end in a NUL
 * @len: its length
 * @owner: the open file that a temp entry is removed with; NULL refuses "temp"
 * @why: receives the reason for a failure
 *
 * A line that is in force already shares the running entry, and so does a watch's line that
 * differs from it only in stack=, cause or temp.
 *
 * Context: Sleeps. Takes wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_control_line(const char *line, size_t len, const void *owner, struct wc_refusal *why);

typedef void (*wc_refused_fn)(int err, pid_t writer, const char *line, size_t len,
			      const struct wc_refusal *why);

/**
 * wc_control_retry() - Attach the probes with "wait" whose targets have turned up
 * @refused: told, once, of each whose line must be refused after all
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_control_retry(wc_refused_fn refused);

/**
 * wc_control_clear() - Reset the counts of one probe, or of all
 * @name: the probe's name, or NULL for all but the temp probes of other processes
 * @why: receives the reason for a failure
 *
 * Context: Sleeps. Takes wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_control_clear(const char *name, struct wc_refusal *why);

/**
 * wc_control_remove() - Remove the temp entries that only this open file uses, or every entry
 * @owner: as given to wc_control_line(), or NULL for every entry
 *
 * Context: Sleeps. Takes wc_mutex.
 */
void wc_control_remove(const void *owner);

#endif
