/* SPDX-License-Identifier: GPL-2.0-only */
/* The census of the modules watch. */
#ifndef WC_WATCH_MODULES_AUDIT_H
#define WC_WATCH_MODULES_AUDIT_H

#include "../census.h"

/* The watch's enumerate(). */
void wc_modules_audit(struct wc_census *census);

#endif
