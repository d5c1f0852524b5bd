/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Popular calls that the kernel's headers define as inline functions or as macros. */
#ifndef WHOCALLED_KERNEL_HEADERS_H
#define WHOCALLED_KERNEL_HEADERS_H

/*
 * If @name is one of them, returns the targets that its calls may reach, with commas between:
 * the first that the kernel has is the right one. Otherwise returns NULL.
 */
const char *header_call_targets(const char *name);

#endif /* WHOCALLED_KERNEL_HEADERS_H */
