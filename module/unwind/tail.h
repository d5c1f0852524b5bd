/* SPDX-License-Identifier: GPL-2.0-only */
/* Searches a function's code for evidence that it left by a tail call. */
#ifndef WC_UNWIND_TAIL_H
#define WC_UNWIND_TAIL_H

#include "../symbol/text.h"

/* A walk starts no new search once it has done this much work. One search does at most 57. */
#define WC_TAIL_WORK_A_WALK 128

/* Scratch space for a search, which is too large for the stack. */
struct wc_tail_scratch {
	char symbol[KSYM_SYMBOL_LEN];
	char inner[KSYM_SYMBOL_LEN];
	u8 work;	/* cost of the last search, in units of about a kilobyte of code */
};

/**
 * wc_tail_leads_to() - Decide whether a function left by a tail call
 * @scratch: this hit's scratch space
 * @callee: the function that was called
 * @inner: the start of the function that is going to return from that call
 * @may_be_indirect: a jump through a pointer counts as one that can lead to @inner
 *
 * Context: In a hit.
 * Return: true if @callee is an ordinary function whose jumps can lead to @inner, and
 * @inner is not just its .cold part.
 */
bool wc_tail_leads_to(struct wc_tail_scratch *scratch, unsigned long callee, unsigned long inner,
		      bool may_be_indirect);

#endif
