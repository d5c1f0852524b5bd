// SPDX-License-Identifier: GPL-2.0-only
/* in_thread FILE: a second thread prints its id, and then copies a line of its input to FILE. */
#define _GNU_SOURCE
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void *copy_line(void *path)
{
	FILE *file = fopen(path, "w");
	char line[256];

	if (!file || printf("%d\n", gettid()) < 0 || fflush(stdout) ||
	    !fgets(line, sizeof(line), stdin) || fputs(line, file) < 0 || fclose(file))
		err(1, "%s", (char *)path);
	return NULL;
}

int main(int argc, char **argv)
{
	pthread_t thread;

	if (argc != 2)
		errx(2, "usage: in_thread FILE");
	return pthread_create(&thread, NULL, copy_line, argv[1]) || pthread_join(thread, NULL);
}
