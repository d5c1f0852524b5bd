/* SPDX-License-Identifier: GPL-2.0-only */
/* The wakeup sources that were active before the watch began. */
#ifndef WC_WATCH_WAKEUP_SOURCES_H
#define WC_WATCH_WAKEUP_SOURCES_H

struct wc_watch;

/* Under wc_mutex, once the hooks are attached. Gives each a hold with no caller. */
void wc_wakeup_sources_adopt(struct wc_watch *watch);

#endif
