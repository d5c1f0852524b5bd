/* SPDX-License-Identifier: GPL-2.0-or-later */
#define INLINED	static inline __attribute__((__always_inline__))
#define KEPT	__attribute__((__noinline__, __used__))

extern volatile int after;

void backend(int value);
void shared(int value);

INLINED void wrapper(int value)
{
	backend(value);
	after = 1;
}

INLINED void copied(void)
{
	after = 11;
}
