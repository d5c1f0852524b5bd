// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "util/guard.h"
#include "util/types.h"

static const int crashes[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT };

/* All that the handler needs, copied beforehand so that it reads nothing on a corrupt heap. */
static struct {
	char message[2 * PATH_MAX];
	char unfinished[PATH_MAX];
	int status;
} ending;

static void on_crash(int signal __maybe_unused)
{
	if (*ending.unfinished)
		unlink(ending.unfinished);
	(void)!write(STDERR_FILENO, ending.message, strlen(ending.message));
	_exit(ending.status);
}

int guard_call(const struct guard *guard, const char *reason, int (*call)(void *data), void *data)
{
	/* The handler needs its own stack, as the crash may be a stack overflow. */
	static char room[1 << 16];
	struct sigaction action = { .sa_handler = on_crash, .sa_flags = SA_ONSTACK };
	stack_t stack = { .ss_sp = room, .ss_size = sizeof(room) }, old_stack;
	struct sigaction old[ARRAY_SIZE(crashes)];
	int err;

	if (!guard)
		return call(data);

	snprintf(ending.message, sizeof(ending.message), "%.*s%s\n", PATH_MAX, guard->prefix, reason);
	snprintf(ending.unfinished, sizeof(ending.unfinished), "%s", guard->unfinished ?: "");
	ending.status = guard->status;

	sigaltstack(&stack, &old_stack);
	for (size_t i = 0; i < ARRAY_SIZE(crashes); i++)
		sigaction(crashes[i], &action, &old[i]);
	err = call(data);
	for (size_t i = 0; i < ARRAY_SIZE(crashes); i++)
		sigaction(crashes[i], &old[i], NULL);
	sigaltstack(&old_stack, NULL);
	return err;
}
