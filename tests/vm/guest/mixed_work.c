// SPDX-License-Identifier: GPL-2.0-only
/* mixed_work ROUNDS: files, loopback TCP and UDP, page faults in both modes, and forks. */
#define _GNU_SOURCE
#include <sys/wait.h>

#include "work.h"

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: mixed_work ROUNDS");
	for (long round = strtol(argv[1], NULL, 10); round > 0; round--) {
		use_files();
		use_network(SOCK_STREAM);
		use_network(SOCK_DGRAM);
		if (round % 16)
			continue;
		if (!must(fork(), "fork"))
			_exit(0);
		must(wait(NULL), "wait");
	}
	return 0;
}
