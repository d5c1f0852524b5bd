/* SPDX-License-Identifier: GPL-2.0-only */
/* A probe: counts the hits on one target. */
#ifndef WC_PROBE_PROBE_H
#define WC_PROBE_PROBE_H

#include "entry.h"

extern const struct wc_entry_ops wc_probe_ops;

#endif
