// SPDX-License-Identifier: GPL-2.0-only
/* Copies a string of unknown length from an address that may be bad. */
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

/* Is there a NUL in @word? Then *@at is moved on by its place there. */
static __always_inline bool has_nul(unsigned long word, unsigned int *at)
{
	const struct word_at_a_time constants = WORD_AT_A_TIME_CONSTANTS;
	unsigned long bits = 0;

	if (!has_zero(word, &bits, &constants))
		return false;
	*at += find_zero(create_zero_mask(prep_zero_mask(word, bits, &constants)));
	return true;
}

static noinline int copy_chunks(char *to, unsigned long from, unsigned int size, bool may_be_user)
{
	unsigned int len, chunk, at;
	unsigned long word = 0;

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
		for (at = len; at < len + chunk; at += sizeof(word)) {
			__builtin_memcpy(&word, to + at, sizeof(word));
			if (has_nul(word, &at) && at < len + chunk)
				return at;
		}
	}
	return size;
}

static __always_inline int copy_words(char *to, unsigned long from, unsigned int size)
{
	unsigned long word = 0;
	unsigned int at;

	for (at = 0; at < size; at += sizeof(word)) {
		if (!wc_compat_load(&word, from + at))
			return -EFAULT;
		__builtin_memcpy(to + at, &word, sizeof(word));
		if (has_nul(word, &at))
			break;
	}
	return min(at, size);
}

int wc_peek_text(char *to, unsigned long from, unsigned int size, bool may_be_user)
{
	int len;

	if (!wc_compat_can_load(from) || offset_in_page(from) + size + WC_PEEK_SLACK > PAGE_SIZE)
		return copy_chunks(to, from, size, may_be_user);
	pagefault_disable();
	len = copy_words(to, from, size);
	pagefault_enable();
	return len;
}

void wc_peek_string(char *to, const char *from, size_t size)
{
	char name[WC_MAX_PEEKED_NAME + WC_PEEK_SLACK];
	int len = wc_peek_text(name, (unsigned long)from,
			       min_t(size_t, size - 1, WC_MAX_PEEKED_NAME), false);

	len = max(len, 0);
	memcpy(to, name, len);
	to[len] = '\0';
}
