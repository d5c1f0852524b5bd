/* SPDX-License-Identifier: GPL-2.0-only */
/* A probe: counts the hits on one target. */
#ifndef WC_PROBE_PROBE_H
#define WC_PROBE_PROBE_H

#include "../count/emit.h"
#include "entry.h"
#include "values.h"

extern const struct wc_entry_ops wc_probe_ops;

/* The values of the probe @entry, and the WC_BY_* by which its rows are split. Under wc_mutex. */
const struct wc_values *wc_probe_values(const struct wc_entry *entry);
unsigned int wc_probe_by(const struct wc_entry *entry);

/* Where the events of the probe @entry go. Under wc_mutex. */
struct wc_emitter *wc_probe_emitter(struct wc_entry *entry);

#endif
