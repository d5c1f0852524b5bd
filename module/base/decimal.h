/* SPDX-License-Identifier: GPL-2.0-only */
/* Writes numbers. The printf family is far slower, and Android does not list num_to_str(). */
#ifndef WC_BASE_DECIMAL_H
#define WC_BASE_DECIMAL_H

#include <linux/math64.h>

#define WC_DECIMAL_SIZE sizeof("-18446744073709551615")

/* Any context. Writes @number so that it ends just before @end, and returns where it begins. */
static inline char *wc_decimal(char *end, u64 number, bool is_signed)
{
	bool negative = is_signed && (s64)number < 0;
	u64 magnitude = negative ? -number : number;

	do {
		*--end = '0' + do_div(magnitude, 10);
	} while (magnitude);
	if (negative)
		*--end = '-';
	return end;
}

#endif
