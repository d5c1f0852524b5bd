/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lets a diff compare live holds, by counting them in the profile as if they were calls. */
#ifndef WHOCALLED_MODEL_GROWTH_H
#define WHOCALLED_MODEL_GROWTH_H

#include "model/report.h"

/*
 * Adds each live hold to its input's side of the profile. A watch becomes an event, with an
 * owner as its target; a count or a size becomes the value; and a limit's request keeps its
 * object and what it asks for. *@by is changed to the keys that show the same of the profile.
 * @has_account says that the format gives memory's unexplained growth itself, so it needs no row.
 */
int growth_count(struct report *report, unsigned int *by, bool has_account);

#endif /* WHOCALLED_MODEL_GROWTH_H */
