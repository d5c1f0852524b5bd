/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Full-screen output and keys. It uses ANSI sequences directly, as devices have no terminfo. */
#ifndef WHOCALLED_OUTPUT_TERMINAL_H
#define WHOCALLED_OUTPUT_TERMINAL_H

#include <stddef.h>

/* Keys that are not characters. */
enum press {
	PRESS_UP = 0x100, PRESS_DOWN, PRESS_RIGHT, PRESS_LEFT, PRESS_HOME, PRESS_END,
	PRESS_PAGE_UP, PRESS_PAGE_DOWN, PRESS_QUIT, PRESS_OTHER,
};

/* What is shown: lines of escaped text. Those too long for it are cut. */
struct screen {
	char *text;
	size_t len;
	size_t marked;		/* the index of the line to highlight, or 0 for none */
};

/* Takes over the terminal. From then on, resizing it interrupts a wait with SIGWINCH. */
int terminal_enter(void);
void terminal_leave(void);

size_t terminal_rows(void);
void terminal_show(const struct screen *screen);

/* Does not wait: 0 if no key is there. Ctrl-Z is dealt with here. */
int terminal_key(void);

#endif /* WHOCALLED_OUTPUT_TERMINAL_H */
