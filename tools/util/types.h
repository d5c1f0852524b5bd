/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Kernel-style integer types and macros, for user space. */
#ifndef WHOCALLED_UTIL_TYPES_H
#define WHOCALLED_UTIL_TYPES_H

#include <errno.h>
#include <linux/types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h>

typedef __u8 u8;
typedef __u32 u32;
typedef __u64 u64;
typedef __s64 s64;

#define ARRAY_SIZE(a)	(sizeof(a) / sizeof(*(a)))
#define BIT(n)		(1U << (n))
#define COMPARE(a, b)	(((a) > (b)) - ((a) < (b)))

typedef int (*compare_fn)(const void *a, const void *b);

#define __noinline	__attribute__((noinline))
#define __printf(a, b)	__attribute__((__format__(printf, a, b)))
#define __flatten	__attribute__((__flatten__))
#ifndef __maybe_unused	/* libtraceevent has it too */
#define __maybe_unused	__attribute__((__unused__))
#endif

#define NSEC_PER_USEC	1000LL
#define NSEC_PER_MSEC	1000000LL
#define NSEC_PER_SEC	1000000000LL

static inline u64 hash_64(u64 value, unsigned int bits)
{
	return value * 0x61c8864680b583eb >> (64 - bits);
}

/* Numbers come from files, so sums stop at the ends of the range instead of wrapping. */
static inline s64 add_clamped(s64 a, s64 b)
{
	s64 sum;

	if (__builtin_add_overflow(a, b, &sum))
		return b < 0 ? INT64_MIN : INT64_MAX;
	return sum;
}

static inline s64 sub_clamped(s64 a, s64 b)
{
	return add_clamped(a, b == INT64_MIN ? INT64_MAX : -b);
}

#endif /* WHOCALLED_UTIL_TYPES_H */
