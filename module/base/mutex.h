/* SPDX-License-Identifier: GPL-2.0-only */
/* The module's one big mutex. */
#ifndef WC_BASE_MUTEX_H
#define WC_BASE_MUTEX_H

#include <linux/mutex.h>

/*
 * Guards all state that hits do not change. Our module notifier takes it too, so no other
 * module can finish unloading while it is held.
 */
extern struct mutex wc_mutex;

#endif
