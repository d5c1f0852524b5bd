// SPDX-License-Identifier: GPL-2.0-or-later
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#include "cmd/command.h"
#include "output/escape.h"
#include "trace/abi.h"

static atomic_int stop;

void complain(const char *format, ...)
{
	char text[2 * BUFSIZ];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);

	fputs(WC_NAME ": ", stderr);
	escape_print(stderr, text, "");
	fputc('\n', stderr);
}

enum status say(int err, struct error *error, enum status status)
{
	if (err)
		complain("%s", error_text(error, err));
	*error->text = '\0';
	return err ? STATUS_FAILED : status;
}

enum status flush_output(enum status status)
{
	if (!fflush(stdout) && !ferror(stdout))
		return status;
	complain("cannot write the output: %m");
	return STATUS_FAILED;
}

static void on_stop_signal(int number)
{
	stop = number;
}

atomic_int *catch_stop_signals(void)
{
	struct sigaction action = { .sa_handler = on_stop_signal }, hangup;

	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	/* Under nohup, a hang-up is not a request to stop. */
	if (!sigaction(SIGHUP, NULL, &hangup) && hangup.sa_handler != SIG_IGN)
		sigaction(SIGHUP, &action, NULL);
	return &stop;
}
