/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits that the intel_pstate driver applies by itself, which the module cannot see. */
#ifndef WHOCALLED_KERNEL_INTEL_PSTATE_H
#define WHOCALLED_KERNEL_INTEL_PSTATE_H

#include "kernel/file.h"

#define CPU_FOLDER "/sys/devices/system/cpu"

/*
 * Calls @visit with a holders row, which has setting=, for each such limit on each policy.
 * @folder is CPU_FOLDER, or a copy of it.
 */
int intel_pstate_each_row(const char *folder, line_fn visit, void *data);

#endif /* WHOCALLED_KERNEL_INTEL_PSTATE_H */
