/* SPDX-License-Identifier: GPL-2.0-only */
/* What the module's line parser takes from the kernel, so that it builds as a program. */
#ifndef WC_SHIM_KERNEL_H
#define WC_SHIM_KERNEL_H

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/types.h"

typedef __u16 u16;
typedef __s32 s32;

#define sizeof_field(type, member)	sizeof(((type *)NULL)->member)
#define scnprintf(...)			((void)snprintf(__VA_ARGS__))

/* Unlike strtoull(), the kernel's takes no spaces or minus, and nothing after the number. */
static inline int kstrtoull(const char *text, int base, unsigned long long *number)
{
	char *end;

	text += *text == '+';
	if (!isdigit((unsigned char)*text))
		return -EINVAL;
	errno = 0;
	*number = strtoull(text, &end, base);
	return *end ? -EINVAL : -errno;
}

static inline int kstrtoll(const char *text, int base, long long *number)
{
	bool minus = *text == '-';
	unsigned long long size;

	if (kstrtoull(text + minus, base, &size) || size > (unsigned long long)LLONG_MAX + minus)
		return -ERANGE;
	*number = (long long)(minus ? -size : size);
	return 0;
}

static inline int kstrtouint(const char *text, int base, unsigned int *number)
{
	unsigned long long wide;

	if (kstrtoull(text, base, &wide) || wide > UINT_MAX)
		return -ERANGE;
	*number = wide;
	return 0;
}

static inline int kstrtoint(const char *text, int base, int *number)
{
	long long wide;

	if (kstrtoll(text, base, &wide) || wide < INT_MIN || wide > INT_MAX)
		return -ERANGE;
	*number = (int)wide;
	return 0;
}

#endif
