// SPDX-License-Identifier: GPL-2.0-only
/* libFuzzer's way in. $FUZZ_LINES chooses the module's parser, and $FUZZ_LOGS the reader with no output. */
#include <stdio.h>
#include <stdlib.h>

#include "properties.h"

int LLVMFuzzerTestOneInput(const char *data, size_t len);

int LLVMFuzzerTestOneInput(const char *data, size_t len)
{
	const char *broken = NULL;

	if (getenv("FUZZ_LINES"))
		broken = check_line(data, len);
	else if (!len || data[0] != '\x17')	/* a trace.dat is not ours to parse */
		broken = getenv("FUZZ_LOGS") ? check_reading(data, len) : check_input(data, len);
	if (!broken)
		return 0;
	fprintf(stderr, "broken: %s\n", broken);
	abort();
}
