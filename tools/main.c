// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "trace/abi.h"

int main(void)
{
	puts(WC_NAME " " WC_VERSION);
	return 0;
}
