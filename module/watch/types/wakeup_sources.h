/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's wakeup sources. */
#ifndef WC_WATCH_WAKEUP_SOURCES_H
#define WC_WATCH_WAKEUP_SOURCES_H

struct wakeup_source;
struct wc_census;
struct wc_label;

/* Labels @source by its name, and its name in sysfs. It may have been freed. Any context. */
void wc_wakeup_source_label(const struct wakeup_source *source, struct wc_label *label);

/* The enumerate() of the wakeup watch. An active source's part is its active_count. */
void wc_wakeup_sources_enumerate(struct wc_census *census);

#endif
