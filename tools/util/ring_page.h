/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A page of the kernel's ring buffer begins with a timestamp, and then a long that has the
 * number of bytes in use and some flags: see struct buffer_data_page in the kernel.
 */
#ifndef WHOCALLED_UTIL_RING_PAGE_H
#define WHOCALLED_UTIL_RING_PAGE_H

#include "util/types.h"

#define PAGE_MISSED_EVENTS	BIT(31)		/* events were dropped before this page */
#define PAGE_MISSED_STORED	BIT(30)		/* the number dropped follows the last record */
#define PAGE_USED_MASK		(BIT(27) - 1)

/* The first word of a record has its type in the low bits, and the time since the last above. */
#define RECORD_TYPE_BITS	5
#define RECORD_DELTA_BITS	27

/*
 * Readers ignore the upper half of a 64-bit little-endian long. "whocalled record" stamps the
 * page's CPU there, so that the pages of a file that was never finished can be told apart.
 */
#define PAGE_STAMP_OFFSET	12
#define PAGE_STAMP_MAGIC	0x6377

struct page_stamp {
	__u16 cpu, magic;
};

/* The line in the notes of such a file. */
#define UNFINISHED_NOTE		"# unfinished\n"

#endif /* WHOCALLED_UTIL_RING_PAGE_H */
