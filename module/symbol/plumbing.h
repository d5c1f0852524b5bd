/* SPDX-License-Identifier: GPL-2.0-only */
/* The functions of each subsystem that only pass a request on, and so are not responsible. */
#ifndef WC_SYMBOL_PLUMBING_H
#define WC_SYMBOL_PLUMBING_H

/* Each is a NULL-terminated array of globs. */
extern const char * const wc_plumbing_handoffs[];

#endif
