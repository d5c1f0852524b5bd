/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads from objects that we hold no reference to. */
#ifndef WC_PEEK_H
#define WC_PEEK_H

#include <linux/uaccess.h>

/* Any context. Sets @to to the lvalue @from, and is false if that cannot be read. */
#define wc_peek(to, from) (!copy_from_kernel_nofault(&(to), &(from), sizeof(to)))

#endif
