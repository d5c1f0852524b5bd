// SPDX-License-Identifier: GPL-2.0-only
/* everyday WORKLOAD ROUNDS [ARGUMENT]: system calls whose paths through the kernel are known. */
#define _GNU_SOURCE
#include <linux/filter.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/wait.h>

#include "work.h"

#define PAGE 4096
#define NAP_US 3000

static const char *argument = "";
static char byte;

static int must_open(const char *path, int flags)
{
	return (int)must(open(path, flags | O_CLOEXEC | O_NOCTTY), path);
}

static void close_both(const int *ends)
{
	close(ends[0]);
	close(ends[1]);
}

/* The process that ARGUMENT names, or this one, which ignores SIGUSR1. */
static pid_t victim(void)
{
	return *argument ? (pid_t)strtol(argument, NULL, 10) : getpid();
}

static int signal_for_victim(void)
{
	return *argument ? SIGKILL : SIGUSR1;
}

static void do_kill(void)
{
	must(kill(victim(), signal_for_victim()), "kill");
}

static void do_tgkill(void)
{
	must(tgkill(victim(), victim(), signal_for_victim()), "tgkill");
}

static void do_pidfd(void)
{
	int pidfd = (int)must(syscall(SYS_pidfd_open, victim(), 0), "pidfd_open");

	must(syscall(SYS_pidfd_send_signal, pidfd, signal_for_victim(), NULL, 0), "pidfd");
	close(pidfd);
}

static void do_seq_file(void)
{
	int file = must_open("/proc/uptime", O_RDONLY);

	must(read(file, &byte, 1), "read");
	close(file);
}

static void do_pipe(void)
{
	int ends[2];

	must(pipe2(ends, O_CLOEXEC), "pipe");
	must(write(ends[1], &byte, 1), "write");
	must(read(ends[0], &byte, 1), "read");
	close_both(ends);
}

static void do_filter(void)
{
	struct sock_filter accept_all = BPF_STMT(BPF_RET | BPF_K, 0xffff);
	const struct sock_fprog program = { .len = 1, .filter = &accept_all };
	int sock = open_socket(SOCK_DGRAM);

	must(setsockopt(sock, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof(program)), "filter");
	close(sock);
}

/* Each process runs only while the other sleeps in read(), or is about to. */
static void do_ping_pong(void)
{
	int there[2], back[2];
	pid_t child;

	must(pipe2(there, O_CLOEXEC), "pipe");
	must(pipe2(back, O_CLOEXEC), "pipe");
	child = (pid_t)must(fork(), "fork");
	for (int i = 0; i < 4; i++) {
		if (child)
			must(write(there[1], &byte, 1), "write");
		must(read(child ? back[0] : there[0], &byte, 1), "read");
		if (!child)
			must(write(back[1], &byte, 1), "write");
	}
	if (!child)
		_exit(0);
	must(wait(NULL), "wait");
	close_both(there);
	close_both(back);
}

static void do_nanosleep(void)
{
	usleep(NAP_US);
	usleep(NAP_US);
}

static void do_futex(void)
{
	int *word = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	if (word == MAP_FAILED)
		err(1, "mmap");
	if (!must(fork(), "fork"))
		_exit(syscall(SYS_futex, word, FUTEX_WAIT, 0, NULL) != 0);
	while (!must(syscall(SYS_futex, word, FUTEX_WAKE, 1), "futex"))
		usleep(NAP_US);
	must(wait(NULL), "wait");
	munmap(word, PAGE);
}

static void do_timeout(void)
{
	const struct timeval soon = { .tv_usec = 1 };
	int ends[2];

	must(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), "socketpair");
	must(setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &soon, sizeof(soon)), "setsockopt");
	if (read(ends[0], &byte, 1) >= 0)
		errx(1, "the read did not time out");
	close_both(ends);
}

static void do_timerfd(void)
{
	const struct itimerspec later = { .it_value.tv_sec = 100 };
	int timer = (int)must(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC), "timerfd_create");

	must(timerfd_settime(timer, 0, &later, NULL), "timerfd_settime");
	close(timer);
}

static struct sockaddr_in bind_to_loopback(int sock)
{
	struct sockaddr_in address = { .sin_family = AF_INET };
	socklen_t size = sizeof(address);

	address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
	must(bind(sock, (struct sockaddr *)&address, size), "bind");
	must(getsockname(sock, (struct sockaddr *)&address, &size), "getsockname");
	return address;
}

static void do_keepalive(void)
{
	int ends[2] = { open_socket(SOCK_STREAM), open_socket(SOCK_STREAM) };
	struct sockaddr_in address = bind_to_loopback(ends[0]);
	const int on = 1;

	must(listen(ends[0], 1), "listen");
	must(connect(ends[1], (struct sockaddr *)&address, sizeof(address)), "connect");
	must(setsockopt(ends[1], SOL_SOCKET, SO_KEEPALIVE, &on, sizeof(on)), "setsockopt");
	close_both(ends);
}

static void do_closed_port(void)
{
	int closed = open_socket(SOCK_DGRAM), sender = open_socket(SOCK_DGRAM);
	struct sockaddr_in address = bind_to_loopback(closed);

	bind_to_loopback(sender);
	close(closed);
	must(sendto(sender, &byte, 1, 0, (struct sockaddr *)&address, sizeof(address)), "sendto");
	close(sender);
}

static void do_datagram(void)
{
	int ends[2];

	must(socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends), "socketpair");
	must(write(ends[1], &byte, 1), "write");
	must(read(ends[0], &byte, 1), "read");
	close_both(ends);
}

static void do_vmstat(void)
{
	int file = must_open("/proc/sys/vm/stat_refresh", O_WRONLY);

	must(write(file, "1", 1), "write");
	close(file);
}

static void open_terminal(int *ends)
{
	char name[32];

	ends[0] = must_open("/dev/ptmx", O_RDWR);
	if (unlockpt(ends[0]) || ptsname_r(ends[0], name, sizeof(name)))
		err(1, "ptmx");
	ends[1] = must_open(name, O_RDWR);
}

static void do_terminal(void)
{
	int ends[2];

	open_terminal(ends);
	must(write(ends[0], "\n", 1), "write");
	must(read(ends[1], &byte, 1), "read");
	close_both(ends);
}

/* The first reader of a terminal sleeps with a mutex held, and the second waits for that. */
static void do_two_readers(void)
{
	int ends[2];

	open_terminal(ends);
	for (int i = 0; i < 3; i++)
		if (!must(fork(), "fork"))
			_exit(read(ends[1], &byte, 1) != 1);
	usleep(20 * NAP_US);
	must(write(ends[0], "\n\n\n", 3), "write");
	while (wait(NULL) > 0)
		;
	close_both(ends);
}

static void do_disk_read(void)
{
	static char block[PAGE] __attribute__((aligned(PAGE)));
	int disk = must_open(argument, O_RDONLY | O_DIRECT);

	must(read(disk, block, sizeof(block)), "read");
	close(disk);
}

static void do_disk_sync(void)
{
	int disk = must_open(argument, O_RDWR);

	must(fsync(disk), "fsync");
	close(disk);
}

static void do_fault(void)
{
	char *page = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (page == MAP_FAILED)
		err(1, "mmap");
	*page = 1;
	munmap(page, PAGE);
}

#define WORKLOAD(name) { #name, do_##name }

static const struct {
	const char *name;
	void (*round)(void);
} workloads[] = {
	WORKLOAD(kill), WORKLOAD(tgkill), WORKLOAD(pidfd), WORKLOAD(seq_file), WORKLOAD(pipe),
	WORKLOAD(filter), WORKLOAD(ping_pong), WORKLOAD(nanosleep), WORKLOAD(futex),
	WORKLOAD(timeout), WORKLOAD(timerfd), WORKLOAD(keepalive), WORKLOAD(closed_port),
	WORKLOAD(datagram), WORKLOAD(vmstat), WORKLOAD(terminal), WORKLOAD(two_readers),
	WORKLOAD(disk_read), WORKLOAD(disk_sync), WORKLOAD(fault),
};

int main(int argc, char **argv)
{
	cpu_set_t first;

	if (argc != 3 && argc != 4)
		errx(2, "usage: everyday WORKLOAD ROUNDS [ARGUMENT]");
	if (argc == 4)
		argument = argv[3];
	signal(SIGUSR1, SIG_IGN);
	/* A wakeup on another CPU would be finished there, in an interrupt. */
	CPU_ZERO(&first);
	CPU_SET(0, &first);
	must(sched_setaffinity(0, sizeof(first), &first), "sched_setaffinity");
	for (size_t i = 0; i < sizeof(workloads) / sizeof(*workloads); i++) {
		if (strcmp(workloads[i].name, argv[1]) != 0)
			continue;
		for (long round = strtol(argv[2], NULL, 10); round > 0; round--)
			workloads[i].round();
		return 0;
	}
	errx(2, "no workload is called %s", argv[1]);
}
