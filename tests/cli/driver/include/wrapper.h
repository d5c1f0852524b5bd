/* SPDX-License-Identifier: GPL-2.0-or-later */
void target(int value);

static inline __attribute__((always_inline)) void wrapper(int value)
{
	target(value);		/* in wrapper */
}
