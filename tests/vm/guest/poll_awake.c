// SPDX-License-Identifier: GPL-2.0-only
/* poll_awake: keeps the system awake until it is killed, by leaving an EPOLLWAKEUP event unread. */
#include <err.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

int main(void)
{
	struct epoll_event event = { .events = EPOLLIN | EPOLLWAKEUP };
	int poll = epoll_create1(0), counter = eventfd(0, 0);

	if (epoll_ctl(poll, EPOLL_CTL_ADD, counter, &event) || eventfd_write(counter, 1))
		err(1, "epoll");
	return pause();
}
