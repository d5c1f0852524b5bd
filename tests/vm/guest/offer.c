// SPDX-License-Identifier: GPL-2.0-only
/*
 * offer FD < LINES: writes each line to FD, which is open on the probes file, as a temp probe.
 * Prints "TARGET accepted", or "TARGET refused" and the module's reason.
 */
#define _GNU_SOURCE
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_refusal(const char *target)
{
	FILE *errors = fopen("/proc/whocalled/errors", "r");
	char row[1024] = "";

	if (!errors)
		err(1, "errors");
	/* At the end of the file, fgets() leaves the last row in place. */
	while (fgets(row, sizeof(row), errors))
		;
	fclose(errors);
	if (!strstr(row, " reason="))
		errx(1, "%s was refused with no reason", target);
	printf("%s refused %s", target, row);
}

int main(int argc, char **argv)
{
	char line[1024];
	int probes;

	if (argc != 2)
		errx(2, "usage: offer FD < LINES");
	probes = strtol(argv[1], NULL, 10);
	for (unsigned int count = 0; scanf(" %1023[^\n]", line) == 1; count++) {
		int written = dprintf(probes, "%s name=offer%u temp\n", line, count);
		const char *target = strtok(line, " ");

		if (written < 0)
			print_refusal(target);
		else
			printf("%s accepted\n", target);
	}
	return 0;
}
