// SPDX-License-Identifier: GPL-2.0-only
/* Turns names into numbers, and back. */
#include <linux/err.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "names.h"

struct wc_names *wc_names_new(const char *target, const char *field)
{
	return NULL;
}

void wc_names_free(struct wc_names *names)
{
}

bool wc_names_number(const struct wc_names *names, const char *name, s64 *number)
{
	char text[32];

	for (*number = -MAX_ERRNO; *number < 0; ++*number)
		if (wc_names_spell(names, *number, text, sizeof(text)) && !strcmp(text, name))
			return true;
	return false;
}

unsigned int wc_names_spell(const struct wc_names *names, s64 number, char *to, size_t size)
{
	unsigned int len;

	if (number >= 0 || number < -MAX_ERRNO)
		return 0;
	len = scnprintf(to, size, "%pe", ERR_PTR(number));
	return to[1] == 'E' ? len : 0;
}
