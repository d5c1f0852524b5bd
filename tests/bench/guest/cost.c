// SPDX-License-Identifier: GPL-2.0-only
/*
 * Runs a command, and prints its CPU time in nanoseconds and its peak memory in
 * KiB to standard error. Under QEMU's -icount, a nanosecond is an instruction.
 */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static long long nanoseconds(struct timeval time)
{
	return time.tv_sec * 1000000000LL + time.tv_usec * 1000LL;
}

int main(int argc, char **argv)
{
	struct rusage usage;
	int status;

	if (argc < 2)
		return 2;
	if (!fork()) {
		execvp(argv[1], argv + 1);
		perror(argv[1]);
		return 1;
	}
	if (wait4(-1, &status, 0, &usage) < 0 || status)
		return 1;
	fprintf(stderr, "cost %lld %ld\n", nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime),
		usage.ru_maxrss);
	return 0;
}
