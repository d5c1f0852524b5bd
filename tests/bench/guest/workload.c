// SPDX-License-Identifier: GPL-2.0-only
/*
 * The work that every probe is measured on: system calls that each make one
 * kmem_cache_alloc(). Under QEMU's -icount, a nanosecond is an instruction.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define WARM_CALLS 1000
#define TIMED_CALLS 10000

static long long now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void work(int calls)
{
	while (calls--) {
		/* Without AT_EACCESS, some kernels allocate credentials too. */
		if (syscall(SYS_faccessat2, AT_FDCWD, ".", F_OK, AT_EACCESS)) {
			perror("faccessat2");
			exit(1);
		}
	}
}

int main(void)
{
	long long start, spent;

	work(WARM_CALLS);
	/* Lets the kernel finish optimising kprobes, and other deferred work. */
	sleep(1);
	start = now_ns();
	work(TIMED_CALLS);
	spent = now_ns() - start;
	printf("workload %d %.1f\n", WARM_CALLS + TIMED_CALLS, (double)spent / TIMED_CALLS);
	return 0;
}
