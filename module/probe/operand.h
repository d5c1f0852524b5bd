/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads an operand from a hit's registers or record. */
#ifndef WC_PROBE_OPERAND_H
#define WC_PROBE_OPERAND_H

#include "../hook/tap.h"
#include "../spec/spec.h"
#include "names.h"

/* Are "retval" or "duration" what @operand would read in a function? Any context. */
bool wc_operand_needs_return(const struct wc_operand *operand);

/**
 * wc_operand_bind() - Work out where an operand lies in a tap's registers or record
 * @operand: the parsed operand, which receives its offset and source type
 * @tap: the tap, not yet attached, which is marked as reading data or the result
 * @why: receives the reason for a failure
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_operand_bind(struct wc_operand *operand, struct wc_tap *tap, struct wc_refusal *why);

/* As wc_names_new(), for a bound operand. Only a tracepoint's own fields have names. */
struct wc_names *wc_operand_names(const struct wc_operand *operand, const struct wc_tap *tap);

/* Converts @value to the type of a bound operand, and extends it again. */
static __always_inline s64 wc_operand_cast(const struct wc_operand *operand, u64 value)
{
	return ((value & operand->mask) ^ operand->sign) - operand->sign;
}

/* In a hit. The bits of an operand that has is_word, yet to be cast. */
static __always_inline u64 wc_operand_word(const struct wc_operand *operand,
					   const struct wc_hit *hit)
{
	return *(const u64 *)(hit->data + operand->offset);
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
	hit->operand = wc_operand_cast(operand, wc_operand_word(operand, hit));
	return true;
}

#endif
