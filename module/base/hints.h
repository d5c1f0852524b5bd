/* SPDX-License-Identifier: GPL-2.0-only */
/* Hints that get better code from the compiler, for the paths that every hit takes. */
#ifndef WC_BASE_HINTS_H
#define WC_BASE_HINTS_H

#include <linux/compiler.h>

/*
 * "@a && @b", for comparisons of two adjacent words. arm64 can load both words with one
 * instruction and branch once, so there the && is not short-circuited.
 */
#define wc_both(a, b) (IS_ENABLED(CONFIG_ARM64) ? (a) & (b) : likely(a) && likely(b))

/*
 * Lets gcc drop a later NULL check of @pointer. With -fno-delete-null-pointer-checks it
 * does not infer that from a dereference.
 */
#define wc_assume(pointer) do { if (!(pointer)) __builtin_unreachable(); } while (0)

/* Stops gcc moving code past this point, or merging the tests around it into one branch. */
#define wc_keep_order() asm volatile("")

/* READ_ONCE() for a hash bucket. On x86, gcc would spend an instruction on its address. */
#ifdef CONFIG_X86_64
#define wc_read_bucket(bucket) ({					\
	typeof(bucket) __first;						\
									\
	asm volatile("mov %1, %0" : "=r" (__first) : "m" (bucket));	\
	__first;							\
})
#else
#define wc_read_bucket(bucket) READ_ONCE(bucket)
#endif

#endif
