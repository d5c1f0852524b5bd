/* SPDX-License-Identifier: GPL-2.0-only */
/* Shell-style patterns. */
#ifndef WC_COMPAT_GLOB_H
#define WC_COMPAT_GLOB_H

#include <linux/glob.h>

#define WC_GLOB_CHARS "*?["

#ifdef WC_GKI
/* GKI's lists lack glob_match(). This knows * and ?, and lines with [ are refused. */
#define WC_GLOB_UNSUPPORTED "["

static inline bool wc_compat_glob(const char *pattern, const char *text)
{
	const char *star = NULL, *resume = NULL;

	while (*text) {
		if (*pattern == '*') {
			star = ++pattern;
			resume = text;
		} else if (*pattern == '?' || *pattern == *text) {
			pattern++;
			text++;
		} else if (star) {
			pattern = star;
			text = ++resume;
		} else {
			return false;
		}
	}
	while (*pattern == '*')
		pattern++;
	return !*pattern;
}
#else
#define WC_GLOB_UNSUPPORTED ""
#define wc_compat_glob glob_match
#endif

#endif
