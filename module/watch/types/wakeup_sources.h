/* SPDX-License-Identifier: GPL-2.0-only */
/* The wakeup sources that were active before the watch began. */
#ifndef WC_WATCH_WAKEUP_SOURCES_H
#define WC_WATCH_WAKEUP_SOURCES_H

struct wc_watch;

/**
 * wc_wakeup_sources_adopt() - Give each active wakeup source a hold with no caller
 * @watch: the watch, whose hooks are attached. It is marked partial if any may be missed.
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_wakeup_sources_adopt(struct wc_watch *watch);

#endif
