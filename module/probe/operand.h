/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads an operand from a hit's registers or record. */
#ifndef WC_PROBE_OPERAND_H
#define WC_PROBE_OPERAND_H

#include "../hook/tap.h"
#include "../spec/spec.h"

/**
 * wc_operand_bind() - Work out where an operand lies in a tap's registers or record
 * @operand: the parsed operand, which receives its offset and source type
 * @tap: the tap, not yet attached, which is marked as reading data
 * @why: receives the reason for a failure
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_operand_bind(struct wc_operand *operand, struct wc_tap *tap, struct wc_refusal *why);

static __always_inline s64 wc_type_cast(struct wc_type type, u64 value)
{
	unsigned int shift = 64 - 8 * type.size;

	return type.is_signed ? (s64)(value << shift) >> shift : value << shift >> shift;
}

/* The slow path of wc_operand_read(): a narrow source, or pointers to follow. */
bool wc_operand_read_slowly(const struct wc_operand *operand, struct wc_hit *hit);

/**
 * wc_operand_read() - Read an operand's value into @hit->operand
 * @operand: an operand that has been bound to the hit's tap
 * @hit: the current hit
 *
 * Context: In a hit.
 * Return: false if a pointer that had to be followed leads to unreadable memory.
 */
static __always_inline bool wc_operand_read(const struct wc_operand *operand, struct wc_hit *hit)
{
	if (unlikely(!operand->is_word))
		return wc_operand_read_slowly(operand, hit);
	hit->operand = wc_type_cast(operand->type, *(const u64 *)(hit->data + operand->offset));
	return true;
}

#endif
