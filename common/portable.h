/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The code in this folder is compiled into both the module and the tool. It may use only these. */
#ifndef WHOCALLED_PORTABLE_H
#define WHOCALLED_PORTABLE_H

#ifdef __KERNEL__
#include <linux/string.h>
#else
#include <stdbool.h>
#include <string.h>
#endif
#include <linux/types.h>

/* Part of a longer text, with no NUL of its own. */
struct wc_slice {
	const char *text;
	size_t len;
};

#endif
