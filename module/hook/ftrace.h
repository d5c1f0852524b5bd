/* SPDX-License-Identifier: GPL-2.0-only */
/* Hooks points with ftrace. All under wc_mutex. Changes take effect by the next flush. */
#ifndef WC_HOOK_FTRACE_H
#define WC_HOOK_FTRACE_H

#include "point.h"

/* Returns -EOPNOTSUPP if the function tracer cannot hook the point. */
int wc_ftrace_add(struct wc_point *point);
void wc_ftrace_remove(struct wc_point *point);

/* Returns the first error in adding a point since the last flush. */
int wc_ftrace_flush(void);

#endif
