/* SPDX-License-Identifier: GPL-2.0-only */
/* One round of work with files, or with the loopback network. */
#ifndef WC_GUEST_WORK_H
#define WC_GUEST_WORK_H

#include <arpa/inet.h>
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#define BYTES 16384

static inline long must(long result, const char *what)
{
	if (result < 0)
		err(1, "%s", what);
	return result;
}

static int open_socket(int type)
{
	return (int)must(socket(AF_INET, type | SOCK_CLOEXEC, 0), "socket");
}

/* Reading into fresh pages makes the kernel itself fault. */
static inline void use_files(void)
{
	char *pages = mmap(NULL, 2L * BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			   0);
	int file = (int)must(open(".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600), "open");

	if (pages == MAP_FAILED)
		err(1, "mmap");
	pages[0] = 1;
	must(write(file, pages, BYTES), "write");
	must(pread(file, pages + BYTES, BYTES, 0), "pread");
	close(file);
	munmap(pages, 2L * BYTES);
}

static inline void use_network(int type)
{
	struct sockaddr_in address = { .sin_family = AF_INET };
	const struct linger reset = { .l_onoff = 1 };
	int server = open_socket(type), client = open_socket(type), peer = server;
	struct sockaddr *generic = (struct sockaddr *)&address;
	socklen_t size = sizeof(address);
	static char data[2000];

	address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
	must(bind(server, generic, size), "bind");
	must(getsockname(server, generic, &size), "getsockname");
	if (type == SOCK_STREAM)
		must(listen(server, 1), "listen");
	must(connect(client, generic, size), "connect");
	if (type == SOCK_STREAM)
		peer = (int)must(accept4(server, NULL, NULL, SOCK_CLOEXEC), "accept");
	must(write(client, data, sizeof(data)), "send");
	must(read(peer, data, sizeof(data)), "receive");
	/* No socket stays behind in TIME_WAIT. */
	must(setsockopt(client, SOL_SOCKET, SO_LINGER, &reset, sizeof(reset)), "setsockopt");
	close(client);
	if (peer != server)
		close(peer);
	close(server);
}

#endif
