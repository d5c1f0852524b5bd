/* SPDX-License-Identifier: GPL-2.0-only */
/* What all the preallocated tables have in common. */
#ifndef WC_BASE_TABLE_H
#define WC_BASE_TABLE_H

#include <linux/gfp.h>
#include <linux/overflow.h>
#include <linux/vmalloc.h>

/* How full a table is, for /proc/whocalled/stats. */
struct wc_usage {
	unsigned int used;
	unsigned int size;
	size_t bytes;
};

/*
 * Allocates a zeroed array, to be freed with vfree(). Sleeps. This avoids kvmalloc(),
 * which might round the size up to a power of two.
 */
static inline void *wc_table_alloc(size_t count, size_t size)
{
	return __vmalloc(array_size(count, size),
			 GFP_KERNEL | __GFP_ZERO | __GFP_NOWARN | __GFP_RETRY_MAYFAIL);
}

#endif
