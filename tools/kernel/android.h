/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Advice differs on Android, which has no sudo, no /lib/modules and no modprobe database for us. */
#ifndef WHOCALLED_KERNEL_ANDROID_H
#define WHOCALLED_KERNEL_ANDROID_H

#include <stdbool.h>
#include <unistd.h>

/*
 * Looks at user space, not at uname: vendors rename kernels, and a GKI kernel can run other
 * systems.
 */
static inline bool is_android(void)
{
	return !access("/system/bin/getprop", F_OK);
}

static inline const char *how_to_be_root(bool on_android)
{
	return on_android ? "run 'adb root' on the host, or su" : "use sudo";
}

#endif /* WHOCALLED_KERNEL_ANDROID_H */
