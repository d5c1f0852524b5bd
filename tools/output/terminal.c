// SPDX-License-Identifier: GPL-2.0-or-later
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "output/terminal.h"
#include "util/span.h"

/* Switches to the alternate screen, hides the cursor and turns off line wrapping. */
#define ENTER		"\033[?1049h\033[?25l\033[?7l"
#define LEAVE		"\033[?7h\033[?25h\033[?1049l"
#define ESCAPE_WAIT_MS	50

static struct termios usual;

static void wake(int number __maybe_unused)
{
}

int terminal_enter(void)
{
	struct termios raw;

	if (tcgetattr(STDIN_FILENO, &usual))
		return -errno;
	raw = usual;
	/*
	 * Read Ctrl-C and Ctrl-Z as keys, so that we can restore the terminal before acting on
	 * them.
	 */
	raw.c_lflag &= ~(ICANON | ECHO | ISIG);
	raw.c_cc[VMIN] = 1;
	raw.c_cc[VTIME] = 0;
	if (tcsetattr(STDIN_FILENO, TCSANOW, &raw))
		return -errno;
	sigaction(SIGWINCH, &(struct sigaction){ .sa_handler = wake, .sa_flags = SA_RESTART }, NULL);
	fputs(ENTER, stdout);
	return 0;
}

void terminal_leave(void)
{
	fputs(LEAVE, stdout);
	fflush(stdout);
	tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

/* A serial console may not know its size. */
static struct winsize size(void)
{
	struct winsize window = {};

	ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
	return (struct winsize){ .ws_row = window.ws_row ?: 24, .ws_col = window.ws_col ?: 80 };
}

size_t terminal_rows(void)
{
	return size().ws_row;
}

void terminal_show(const struct screen *screen)
{
	struct winsize window = size();
	const char *line = screen->text;

	for (size_t row = 0; row < window.ws_row; row++) {
		const char *end = strchrnul(line, '\n');
		bool marked = row && row == screen->marked;

		printf("\033[%zuH\033[K%s%-*.*s%s", row + 1, marked ? "\033[7m" : "",
		       marked ? window.ws_col : 0, (int)MIN(end - line, window.ws_col), line,
		       marked ? "\033[m" : "");
		line = end + !!*end;
	}
	fflush(stdout);
}

/* Returns 0 if nothing comes in time. */
static int next_byte(int wait_ms)
{
	struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };
	u8 byte;

	if (poll(&input, 1, wait_ms) <= 0)
		return 0;
	return read(STDIN_FILENO, &byte, 1) == 1 ? byte ?: PRESS_OTHER : PRESS_QUIT;
}

static int read_sequence(void)
{
	static const struct {
		const char *ending;
		enum press press;
	} sequences[] = {
		{ "A", PRESS_UP }, { "B", PRESS_DOWN }, { "C", PRESS_RIGHT }, { "D", PRESS_LEFT },
		{ "H", PRESS_HOME }, { "1~", PRESS_HOME }, { "F", PRESS_END }, { "4~", PRESS_END },
		{ "5~", PRESS_PAGE_UP }, { "6~", PRESS_PAGE_DOWN },
	};
	int byte = next_byte(ESCAPE_WAIT_MS);
	char ending[16] = "";

	if (byte != '[' && byte != 'O')
		return PRESS_OTHER;
	for (size_t len = 0; len < sizeof(ending) - 1; len++) {
		byte = next_byte(ESCAPE_WAIT_MS);
		ending[len] = (char)byte;
		if (!is_digit(ending[len]) && byte != ';')
			break;
	}
	for (size_t i = 0; i < ARRAY_SIZE(sequences); i++)
		if (!strcmp(ending, sequences[i].ending))
			return sequences[i].press;
	return PRESS_OTHER;
}

int terminal_key(void)
{
	int byte = next_byte(0);

	if (!byte)
		return 0;
	if (byte == usual.c_cc[VINTR] || byte == usual.c_cc[VQUIT])
		return PRESS_QUIT;
	if (byte != usual.c_cc[VSUSP])
		return byte == '\033' ? read_sequence() : byte;

	terminal_leave();
	kill(0, SIGTSTP);
	return terminal_enter() ? PRESS_QUIT : PRESS_OTHER;
}
