/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads an operand from a hit's registers or record. */
#ifndef WC_PROBE_OPERAND_H
#define WC_PROBE_OPERAND_H

#include "../hook/tap.h"
#include "../spec/spec.h"

/* Under wc_mutex, before @tap is attached: finds @operand there, and tells the tap. */
int wc_operand_bind(struct wc_operand *operand, struct wc_tap *tap, struct wc_refusal *why);

static __always_inline s64 wc_type_cast(struct wc_type type, u64 value)
{
	unsigned int shift = 64 - 8 * type.size;

	return type.is_signed ? (s64)(value << shift) >> shift : value << shift >> shift;
}

bool wc_operand_read_slowly(const struct wc_operand *operand, struct wc_hit *hit);

/* In a hit. Sets hit->operand, or returns false if a pointer on the way is bad. */
static __always_inline bool wc_operand_read(const struct wc_operand *operand, struct wc_hit *hit)
{
	if (unlikely(!operand->is_word))
		return wc_operand_read_slowly(operand, hit);
	hit->operand = wc_type_cast(operand->type, *(const u64 *)(hit->data + operand->offset));
	return true;
}

#endif
