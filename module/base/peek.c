// SPDX-License-Identifier: GPL-2.0-only
/* Copies a string of unknown length from an address that may be bad. */
#include <linux/mm.h>

#include <asm/word-at-a-time.h>

#include "peek.h"

/* Each read has a fixed cost, and most strings are short. */
#define WC_KERNEL_CHUNK	32U
/* MTE's granule. To read past the one in which a string ends could get the task killed. */
#define WC_USER_CHUNK	16U

static noinline bool peek_user(char *to, unsigned long from, unsigned int size)
{
	bool done;

	if (!current->mm || from < PAGE_SIZE)
		return false;
	pagefault_disable();
	done = wc_compat_peek_user(to, (const void __user *)from, size);
	pagefault_enable();
	return done;
}

/* Where the first NUL of @text is, if that is within @size bytes; or else at least @size. */
static __always_inline unsigned int find_nul(const char *text, unsigned int size)
{
	const struct word_at_a_time constants = WORD_AT_A_TIME_CONSTANTS;
	unsigned long word, bits;
	unsigned int at;

	for (at = 0; at < size; at += sizeof(word)) {
		__builtin_memcpy(&word, text + at, sizeof(word));
		if (has_zero(word, &bits, &constants))
			return at + find_zero(create_zero_mask(prep_zero_mask(word, bits, &constants)));
	}
	return at;
}

int wc_peek_text(char *to, unsigned long from, unsigned int size, bool may_be_user)
{
	unsigned int len, chunk, nul;

	for (len = 0; len < size; len += chunk, from += chunk) {
		if (likely(wc_compat_is_kernel_address(from))) {
			chunk = min3(size - len, max(len, WC_KERNEL_CHUNK),
				     (unsigned int)(PAGE_SIZE - offset_in_page(from)));
			if (!wc_peek_bytes(to + len, (void *)from, chunk))
				return -EFAULT;
		} else {
			chunk = min(size - len, WC_USER_CHUNK - (unsigned int)from % WC_USER_CHUNK);
			if (!may_be_user || !peek_user(to + len, from, chunk))
				return -EFAULT;
		}
		nul = find_nul(to + len, chunk);
		if (nul < chunk)
			return len + nul;
	}
	return size;
}
