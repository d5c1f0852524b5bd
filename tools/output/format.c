// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/format.h"

#define ONE (FORMAT_COUNTS | FORMAT_HOLDS)
#define ANY (ONE | FORMAT_DIFF | FORMAT_ORDER)
#define TEXT (ANY | FORMAT_LOSSES | FORMAT_LIMIT)
#define HISTORY (FORMAT_HOLDS | FORMAT_HISTORY)
#define STORY (KEY_STACK | KEEP_HISTORY)
#define EVERYTHING (KEY_SITE | KEY_STACK | KEY_PID | KEY_TEXT)

const struct format formats[] = {
	{ "table",	TEXT,			0,			table_write },
	{ "tree",	TEXT | FORMAT_WEIGHS,	KEY_STACK,		tree_write },
	{ "csv",	ANY,			0,			csv_write },
	{ "json",	ANY | FORMAT_LOSSES,	0,			json_write },
	{ "folded",	ANY | FORMAT_WEIGHS,	KEY_STACK,		folded_write },
	{ "html",	ANY | FORMAT_WEIGHS,	STORY,			html_write },
	{ "pprof",	ONE | FORMAT_BINARY | FORMAT_ORDER | FORMAT_WEIGHS, KEY_STACK, pprof_write },
	{ "timeline",	HISTORY,		STORY | KEEP_ALL_CALLS,	timeline_write },
	{ "prometheus",	ONE | FORMAT_LOSSES,	0,			prometheus_write },
	{ "snapshot",	ONE | FORMAT_ONE_SOURCE, EVERYTHING,		snapshot_write },
	{}
};
