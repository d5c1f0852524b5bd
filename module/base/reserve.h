/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Each table that all probes and watches share has a reserve on top of its nominal size,
 * so that one probe or watch cannot starve the others by filling the table.
 */
#ifndef WC_BASE_RESERVE_H
#define WC_BASE_RESERVE_H

#include <linux/kernel.h>
#include <linux/types.h>

/* The reserve of a table of @size entries. */
static inline unsigned int wc_reserve_size(unsigned int size)
{
	return max(size / 8, 1024U);
}

/**
 * wc_reserve_allows() - Decide whether a probe or watch may take more from a reserve
 * @size: the size of the reserve
 * @free: how much of the reserve is free
 * @held: how much the probe or watch has already
 * @is_watch: true for a watch. Half of the reserve is for watches alone.
 *
 * A probe or watch may hold at most half as much as remains free, so even a greedy one
 * leaves two thirds of what was free for the others.
 *
 * Context: Any.
 * Return: true if it may take one more entry.
 */
static inline bool wc_reserve_allows(unsigned int size, unsigned int free, unsigned int held,
				     bool is_watch)
{
	return free > 2 * held + (is_watch ? 0 : size / 2);
}

#endif
