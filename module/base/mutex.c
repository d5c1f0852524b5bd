// SPDX-License-Identifier: GPL-2.0-only
/* The module's one big mutex. */
#include "mutex.h"

DEFINE_MUTEX(wc_mutex);
