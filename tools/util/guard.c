// SPDX-License-Identifier: GPL-2.0-or-later
#include <setjmp.h>
#include <signal.h>

#include "util/guard.h"
#include "util/types.h"

static const int crashes[] = { SIGSEGV, SIGBUS, SIGFPE, SIGABRT };
static sigjmp_buf way_out;

static void on_crash(int signal __maybe_unused)
{
	siglongjmp(way_out, 1);
}

int guard_call(int (*read)(void *data, int fd), void *data, int fd, int if_crashed)
{
	/* The crash may be a recursion that has used the stack up. */
	static char room[1 << 16];
	struct sigaction action = { .sa_handler = on_crash, .sa_flags = SA_ONSTACK };
	stack_t stack = { .ss_sp = room, .ss_size = sizeof(room) }, old_stack;
	struct sigaction old[ARRAY_SIZE(crashes)];
	volatile int err = if_crashed;

	sigaltstack(&stack, &old_stack);
	for (size_t i = 0; i < ARRAY_SIZE(crashes); i++)
		sigaction(crashes[i], &action, &old[i]);
	if (!sigsetjmp(way_out, 1))
		err = read(data, fd);
	for (size_t i = 0; i < ARRAY_SIZE(crashes); i++)
		sigaction(crashes[i], &old[i], NULL);
	sigaltstack(&old_stack, NULL);
	return err;
}
