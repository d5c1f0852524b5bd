// SPDX-License-Identifier: GPL-2.0-only
/*
 * usage: hoard sockets|dma-buf|pages MEGABYTES
 * Makes the kernel hold about that much, prints a line, and waits to be killed.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/dma-heap.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

static int must(int result, const char *what)
{
	if (result < 0)
		err(1, "%s", what);
	return result;
}

/* Sends over the loopback device until nothing more fits. Returns the bytes that nobody reads. */
static size_t fill_socket(int type)
{
	struct sockaddr_in address = {
		.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
	};
	int receiver = must(socket(AF_INET, type, 0), "socket"), room = 1 << 20;
	int sender = must(socket(AF_INET, type, 0), "socket");
	socklen_t size = sizeof(address);
	static char data[1400];
	size_t sent = 0;

	must(setsockopt(receiver, SOL_SOCKET, SO_RCVBUFFORCE, &room, sizeof(room)), "setsockopt");
	must(bind(receiver, (struct sockaddr *)&address, size), "bind");
	must(getsockname(receiver, (struct sockaddr *)&address, &size), "getsockname");
	if (type == SOCK_STREAM)
		must(listen(receiver, 1), "listen");
	must(connect(sender, (struct sockaddr *)&address, size), "connect");
	while (sent < (size_t)room && send(sender, data, sizeof(data), MSG_DONTWAIT) > 0)
		sent += sizeof(data);
	return sent;
}

int main(int argc, char **argv)
{
	size_t bytes = argc == 3 ? strtoul(argv[2], NULL, 0) << 20 : 0, sent = 0;
	struct dma_heap_allocation_data request = { .len = bytes, .fd_flags = O_RDWR };

	if (!bytes)
		errx(2, "usage: hoard sockets|dma-buf|pages MEGABYTES");
	if (!strcmp(argv[1], "sockets")) {
		while (sent < bytes)
			sent += fill_socket(SOCK_STREAM) + fill_socket(SOCK_DGRAM);
	} else if (!strcmp(argv[1], "dma-buf")) {
		must(ioctl(must(open("/dev/dma_heap/system", O_RDONLY), "open"),
			   DMA_HEAP_IOCTL_ALLOC, &request), "ioctl");
	} else if (mmap(NULL, bytes, PROT_READ | PROT_WRITE,
			MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0) == MAP_FAILED) {
		err(1, "mmap");
	}
	puts("ready");
	fflush(stdout);
	return pause();
}
