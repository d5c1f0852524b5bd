// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/format.h"

#define ANY (FORMAT_COUNTS | FORMAT_HOLDS | FORMAT_DIFF)
#define EVERYTHING (KEY_SITE | KEY_STACK | KEY_PID)

const struct format formats[] = {
	{ "table",	ANY | FORMAT_LOSSES,	0,			table_write },
	{ "tree",	ANY | FORMAT_LOSSES,	KEY_STACK,		tree_write },
	{ "csv",	ANY,			0,			csv_write },
	{ "json",	ANY | FORMAT_LOSSES,	0,			json_write },
	{ "folded",	ANY,			KEY_STACK,		folded_write },
	{ "snapshot",	FORMAT_COUNTS,		EVERYTHING,		snapshot_write },
	{}
};
