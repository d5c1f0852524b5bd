// SPDX-License-Identifier: GPL-2.0-only
/*
 * The work that every probe is measured on: system calls that each make one
 * kmem_cache_alloc(), or with WORK=sleep, one sleep.
 * Under QEMU's -icount, a nanosecond is an instruction.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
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

static int there[2], back[2];

/* Each byte puts this process to sleep until its twin, which sleeps elsewhere, has answered. */
static void start_twin(void)
{
	char byte;

	if (pipe(there) || pipe(back)) {
		perror("pipe");
		exit(1);
	}
	if (fork())
		return;
	close(there[1]);
	sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){});
	while (readv(there[0], &(struct iovec){ &byte, 1 }, 1) == 1 && write(back[1], &byte, 1) == 1)
		;
	_exit(0);
}

static void sleep_often(int calls)
{
	char byte = 0;

	while (calls--)
		if (write(there[1], &byte, 1) != 1 || read(back[0], &byte, 1) != 1)
			exit(1);
}

static void allocate_often(int calls)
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
	const char *kind = getenv("WORK");
	void (*work)(int calls) = kind && !strcmp(kind, "sleep") ? sleep_often : allocate_often;
	long long start, spent;

	if (work == sleep_often)
		start_twin();
	work(WARM_CALLS);
	/* Lets the kernel finish optimising kprobes, and other deferred work. */
	sleep(1);
	start = now_ns();
	work(TIMED_CALLS);
	spent = now_ns() - start;
	printf("workload %d %.1f\n", WARM_CALLS + TIMED_CALLS, (double)spent / TIMED_CALLS);
	return 0;
}
