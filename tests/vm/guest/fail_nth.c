// SPDX-License-Identifier: GPL-2.0-only
/*
 * fail_nth N write FILE TEXT, fail_nth N insmod FILE PARAMETERS: makes the Nth
 * allocation of that one system call fail. Prints 0, or more if it made fewer.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	char left[16] = "";
	int control, file, writes;
	long result;

	if (argc != 5)
		errx(2, "usage: fail_nth N write|insmod FILE TEXT");
	writes = !strcmp(argv[2], "write");
	control = open("/proc/self/fail-nth", O_RDWR | O_CLOEXEC);
	file = open(argv[3], (writes ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
	if (control < 0 || file < 0 || write(control, argv[1], strlen(argv[1])) < 0)
		err(1, "cannot begin");
	if (writes)
		result = write(file, argv[4], strlen(argv[4]));
	else
		result = syscall(SYS_finit_module, file, argv[4], 0);
	if (pread(control, left, sizeof(left) - 1, 0) < 0 || write(control, "0", 1) < 0)
		err(1, "cannot end");
	fputs(left, stdout);
	if (result < 0 && left[0] != '0')
		errx(1, "it failed with no allocation failing");
	return 0;
}
