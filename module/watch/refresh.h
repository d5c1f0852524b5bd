/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes a census of a watch. */
#ifndef WC_WATCH_REFRESH_H
#define WC_WATCH_REFRESH_H

#include "watch.h"

/**
 * wc_refresh_begin() - Make a watch's holds agree with the kernel
 * @watch: the watch, whose hooks are attached
 *
 * This takes up to a quarter of a second if the two differ. Until wc_refresh_end(), no
 * object that was labelled loses its record. If the type cannot list the kernel's objects,
 * this only labels those that it knows, by label_object() with no subject.
 *
 * Context: Sleeps, under wc_mutex, as does wc_refresh_end().
 */
void wc_refresh_begin(struct wc_watch *watch);
void wc_refresh_end(struct wc_watch *watch);

#endif
