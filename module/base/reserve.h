/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A table that all probes and watches share has a reserve beyond its size, so
 * that one of them cannot starve the others by filling it.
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
 * @free: how much of it is free
 * @held: how much the taker has already
 * @is_watch: the taker is a watch. Half of the reserve is for watches alone.
 *
 * Nobody gets more than half of what it leaves free, so a greedy taker leaves
 * two thirds of what it found.
 *
 * Return: true if it may take one more.
 */
static inline bool wc_reserve_allows(unsigned int size, unsigned int free, unsigned int held,
				     bool is_watch)
{
	return free > 2 * held + (is_watch ? 0 : size / 2);
}

#endif
