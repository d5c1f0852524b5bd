// SPDX-License-Identifier: GPL-2.0-or-later
#include "shared.h"

KEPT void across(int value)
{
	shared(value);
	copied();
}
