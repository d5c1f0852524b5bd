/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The groupings by which a put is matched with gets, from the finest to the coarsest. */
#ifndef WC_COMMON_NETTING_H
#define WC_COMMON_NETTING_H

enum wc_netting {
	WC_NETTED_NOT_YET,
	WC_NETTED_HANDLE,
	WC_NETTED_FUNCTION,
	WC_NETTED_PROCESS,
	WC_NETTED_MODULE,
	WC_NETTED_NONE,
};

/* Initialises an array with the values of the field netted=. WC_NETTED_NOT_YET has none. */
#define WC_NETTING_NAMES {							\
	[WC_NETTED_HANDLE] = "handle", [WC_NETTED_FUNCTION] = "function",	\
	[WC_NETTED_PROCESS] = "process", [WC_NETTED_MODULE] = "module",		\
	[WC_NETTED_NONE] = "none",						\
}

#endif
