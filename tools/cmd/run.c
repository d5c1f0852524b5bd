// SPDX-License-Identifier: GPL-2.0-or-later
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cmd/run.h"
#include "util/clock.h"

#define STATUS_NOT_RUN 127

static void be_child(char **command, int gate)
{
	char go;

	if (read(gate, &go, 1) == 1) {
		execvp(command[0], command);
		send(gate, &errno, sizeof(errno), MSG_NOSIGNAL);
	}
	_exit(STATUS_NOT_RUN);
}

static int fork_child(struct run *run, struct error *error)
{
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return -errno;
	run->child = fork();
	if (!run->child) {
		close(ends[0]);
		be_child(run->command, ends[1]);
	}
	run->gate = ends[0];
	close(ends[1]);
	return run->child < 0 ? fail(error, -errno, "cannot run %s: %m", run->command[0]) : 0;
}

static void wake(int number __maybe_unused)
{
}

int run_prepare(struct run *run, struct error *error)
{
	int err = run->command ? fork_child(run, error) : 0;

	run->stop = catch_stop_signals();
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = wake, .sa_flags = SA_RESTART }, NULL);
	return err;
}

int run_start(struct run *run, struct error *error)
{
	int cause;

	run->deadline = run->duration_ns ? now_ns() + run->duration_ns : FOREVER;
	if (!run->command || *run->stop || send(run->gate, "", 1, MSG_NOSIGNAL) != 1 ||
	    read(run->gate, &cause, sizeof(cause)) != sizeof(cause))
		return 0;
	return fail(error, -cause, "cannot run %s: %s", run->command[0], strerror(cause));
}

static bool is_over(struct run *run)
{
	int status;

	if (run->child && waitpid(run->child, &status, WNOHANG) == run->child) {
		run->child = 0;
		if (WIFEXITED(status) && WEXITSTATUS(status))
			complain("%s ended with status %d", run->command[0], WEXITSTATUS(status));
		else if (WIFSIGNALED(status) && !*run->stop)
			complain("%s ended: %s", run->command[0], strsignal(WTERMSIG(status)));
	}
	return *run->stop || (run->command && !run->child) || now_ns() >= run->deadline;
}

bool run_wait(struct run *run, s64 timeout_ns, int fd)
{
	s64 left = MAX(0, MIN(timeout_ns, run->deadline - now_ns()));
	sigset_t all, usual;

	/* Block signals until ppoll(), or one that came just after is_over() would not wake us. */
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &usual);
	if (!is_over(run))
		ppoll(&(struct pollfd){ .fd = fd, .events = POLLIN }, 1,
		      &(struct timespec){ MIN(left / NSEC_PER_SEC, INT32_MAX), left % NSEC_PER_SEC },
		      &usual);
	sigprocmask(SIG_SETMASK, &usual, NULL);
	return !is_over(run);
}

void run_end(struct run *run)
{
	if (run->child > 0)
		kill(run->child, SIGTERM);
	if (run->gate)
		close(run->gate);
}
