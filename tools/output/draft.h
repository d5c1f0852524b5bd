/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A JSON object being built. jansson's calls accept NULL, so allocation is checked once, at the end. */
#ifndef WHOCALLED_OUTPUT_DRAFT_H
#define WHOCALLED_OUTPUT_DRAFT_H

#include "output/rowset.h"

struct draft {
	json_t *json;
	bool failed;
};

static inline void put(struct draft *draft, const char *key, json_t *value)
{
	draft->failed |= json_object_set_new_nocheck(draft->json, key, value);
}

static inline void put_number(struct draft *draft, const char *key, s64 number)
{
	put(draft, key, json_integer(number));
}

static inline void put_text(struct draft *draft, const char *key, const char *text)
{
	if (text && *text)
		put(draft, key, rowset_string(text));
}

static inline void put_flag(struct draft *draft, const char *key, bool is_set)
{
	if (is_set)
		put(draft, key, json_true());
}

#endif /* WHOCALLED_OUTPUT_DRAFT_H */
