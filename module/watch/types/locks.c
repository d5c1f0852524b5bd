// SPDX-License-Identifier: GPL-2.0-only
#include "../watch.h"

const struct wc_watch_type wc_locks_watch = { .missing = "code that is not written yet" };
