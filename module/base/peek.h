/* SPDX-License-Identifier: GPL-2.0-only */
/* Non-faulting reads of objects that we hold no reference to. All work in any context. */
#ifndef WC_BASE_PEEK_H
#define WC_BASE_PEEK_H

#include <linux/mm.h>
#include <linux/uaccess.h>

#include "../compat/memory.h"

/*
 * Copies @size bytes, or returns false if they cannot be read. The MTE tag is stripped
 * from @from first, because the stale tag of a freed object would trap.
 */
static inline bool wc_peek_bytes(void *to, const void *from, size_t size)
{
	unsigned long addr = wc_compat_untagged((unsigned long)from);

	return wc_compat_is_kernel_address(addr) &&
	       !copy_from_kernel_nofault(to, (void *)addr, size);
}

/* Copies the lvalue @from to @to. Evaluates to false if @from cannot be read. */
#define wc_peek(to, from) wc_peek_bytes(&(to), &(from), sizeof(to))

/* Reads an integer of @size bytes into the low bits of *@to, or returns false. */
static __always_inline bool wc_peek_integer(u64 *to, unsigned long from, unsigned int size)
{
	unsigned long word = 0;
	bool done;

	if (unlikely(!wc_compat_can_load(from) ||
		     offset_in_page(from) > PAGE_SIZE - sizeof(word))) {
		done = wc_peek_bytes(to, (void *)from, size);
		if (IS_ENABLED(CONFIG_CPU_BIG_ENDIAN))
			*to >>= BITS_PER_BYTE * (sizeof(*to) - size);
		return done;
	}
	pagefault_disable();
	done = wc_compat_load(&word, from);
	pagefault_enable();
	*to = word;
	return done;
}

/* What wc_peek_text() may write past the end of the size that it is given. */
#define WC_PEEK_SLACK sizeof(long)

/**
 * wc_peek_text() - Copy a string from the kernel's memory, or from the current task's
 * @to: room for @size + WC_PEEK_SLACK bytes. What follows the string there is not defined.
 * @from: its address
 * @size: the most bytes to read
 * @may_be_user: the current task made the hooked call, so a user address is one of its own
 *
 * Context: Any.
 * Return: The string's length, which is @size if it has no NUL that soon; or -EFAULT.
 */
int wc_peek_text(char *to, unsigned long from, unsigned int size, bool may_be_user);

#define WC_MAX_PEEKED_NAME 128

/*
 * Copies a kernel object's name, cut to fit in @size bytes with its NUL, and to no more than
 * WC_MAX_PEEKED_NAME characters. The copy is empty if the name cannot be read.
 */
void wc_peek_string(char *to, const char *from, size_t size);

#endif
