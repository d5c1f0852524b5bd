/* SPDX-License-Identifier: GPL-2.0-only */
/* What the programs that make random operations have in common. */
#ifndef WC_GUEST_MODEL_RUN_H
#define WC_GUEST_MODEL_RUN_H

#include <fcntl.h>
#include <stdarg.h>
#include <unistd.h>

#include "model_check.h"

#define PROBES	"/proc/whocalled/probes"
#define HOLDERS	"/proc/whocalled/holders"

__attribute__((format(printf, 2, 3)))
static void tell(const char *path, const char *format, ...)
{
	int fd = open(path, O_WRONLY | O_APPEND);
	va_list arguments;

	va_start(arguments, format);
	if (fd < 0 || vdprintf(fd, format, arguments) < 0 || close(fd))
		err(2, "%s: %s", path, format);
	va_end(arguments);
}

/* Returns the operations that the ledger has counted. */
static long check_files(struct tally *tally, const char *ledger_path, const char *holders_path)
{
	struct rows holders = read_rows(holders_path), ledger = read_rows(ledger_path);
	long operations = number_of(ledger.row, "operations");

	check(tally, ledger, holders);
	free_rows(ledger);
	free_rows(holders);
	return operations;
}

#endif
