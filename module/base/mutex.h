/* SPDX-License-Identifier: GPL-2.0-only */
/* The module's one big mutex. */
#ifndef WC_BASE_MUTEX_H
#define WC_BASE_MUTEX_H

#include <linux/mutex.h>

/* Guards everything that is not changed in a hit, and keeps other modules from unloading. */
extern struct mutex wc_mutex;

#endif
