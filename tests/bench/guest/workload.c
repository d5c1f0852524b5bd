// SPDX-License-Identifier: GPL-2.0-only
/*
 * The work that probes are measured on. $WORK is "COUNT KIND [DETAIL]": it is
 * done COUNT times to warm up, and COUNT times against the clock. Under QEMU's
 * -icount, a nanosecond is an instruction.
 */
#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>

#include "../../vm/guest/work.h"

static const char *detail;

static void look_up(const char *name, int count)
{
	/* Without AT_EACCESS, some kernels allocate credentials too. */
	while (count--)
		must(syscall(SYS_faccessat2, AT_FDCWD, name, F_OK, AT_EACCESS), "faccessat2");
}

/* System calls that each make one kmem_cache_alloc(). */
static void allocate(int count)
{
	look_up(".", count);
}

/* The same with a path of DETAIL bytes: a dot and slashes. */
static void path(int count)
{
	char name[256] = ".";
	size_t len = strtoul(detail, NULL, 10);

	if (!len || len >= sizeof(name))
		errx(2, "the length must be 1 to %zu bytes", sizeof(name) - 1);
	memset(name + 1, '/', len - 1);
	look_up(name, count);
}

/* allocate() on DETAIL CPUs at once, each in a folder of its own. */
static void crowd(int count)
{
	char folder[] = "XXXXXX";
	cpu_set_t cpus;

	for (long cpu = strtol(detail, NULL, 10); cpu--;) {
		if (must(fork(), "fork"))
			continue;
		CPU_ZERO(&cpus);
		CPU_SET(cpu, &cpus);
		must(sched_setaffinity(0, sizeof(cpus), &cpus), "sched_setaffinity");
		must(chdir(mkdtemp(folder)), "chdir");
		allocate(count);
		_exit(0);
	}
	while (wait(NULL) > 0)
		;
}

/* Each byte puts this process to sleep until its twin, which sleeps elsewhere, has answered. */
static void doze(int count)
{
	static int there[2], back[2];
	char byte = 0;

	if (!there[1] && !must(pipe(there), "pipe") && !must(pipe(back), "pipe") && !fork()) {
		close(there[1]);
		sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){});
		while (readv(there[0], &(struct iovec){ &byte, 1 }, 1) == 1)
			must(write(back[1], &byte, 1), "write");
		_exit(0);
	}
	while (count--) {
		must(write(there[1], &byte, 1), "write");
		must(read(back[0], &byte, 1), "read");
	}
}

static void files(int count)
{
	while (count--)
		use_files();
}

static void network(int count)
{
	while (count--) {
		use_network(SOCK_STREAM);
		use_network(SOCK_DGRAM);
	}
}

/* DETAIL is a command of wc_bench, which does the repeating. */
static void loop(int count)
{
	int fd = (int)must(open("/sys/module/wc_bench/parameters/run", O_WRONLY), "wc_bench");

	must(dprintf(fd, "%s %d", detail, count), detail);
	close(fd);
}

/* DETAIL is "ACQUIRE;RELEASE", two commands of wc_holds. */
static void hold(int count)
{
	int fd = (int)must(open("/sys/module/wc_holds/parameters/run", O_WRONLY), "wc_holds");
	const char *release = strchr(detail, ';') + 1;

	while (count--) {
		must(write(fd, detail, release - 1 - detail), detail);
		must(write(fd, release, strlen(release)), release);
	}
	close(fd);
}

static const struct kind {
	const char *name;
	void (*run)(int count);
} kinds[] = {
	{ "allocate", allocate }, { "crowd", crowd }, { "sleep", doze }, { "files", files },
	{ "network", network }, { "loop", loop }, { "hold", hold }, { "path", path }, {}
};

static double now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(void)
{
	const char *work = getenv("WORK") ?: "";
	const struct kind *kind = kinds;
	char name[16] = "";
	int count, used;
	double start;

	if (sscanf(work, "%d %15s %n", &count, name, &used) != 2)
		errx(2, "WORK is COUNT KIND [DETAIL]");
	detail = work + used;
	while (kind->name && strcmp(kind->name, name))
		kind++;
	if (!kind->name)
		errx(2, "no work is called %s", name);
	kind->run(count);
	/* Lets the kernel finish optimising kprobes, and other deferred work. */
	sleep(1);
	start = now_ns();
	kind->run(count);
	printf("workload %.1f\n", (now_ns() - start) / count);
	return 0;
}
