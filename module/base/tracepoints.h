/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds the tracepoints of vmlinux by name: most of them are not exported. */
#ifndef WC_BASE_TRACEPOINTS_H
#define WC_BASE_TRACEPOINTS_H

#include <linux/tracepoint.h>

/**
 * wc_kernel_tracepoint() - Find a tracepoint of vmlinux
 * @name: its name, without the "system:" prefix
 *
 * Context: Any.
 * Return: The tracepoint, or NULL.
 */
struct tracepoint *wc_kernel_tracepoint(const char *name);

#endif
