// SPDX-License-Identifier: GPL-2.0-or-later
#include "kernel/functions.h"
#include "kernel/suggest.h"
#include "kernel/tracepoints.h"

#define FAR SIZE_MAX

/*
 * The edit distance from @a to @b, counting a swap of neighbours as one edit; FAR if it
 * exceeds @most.
 */
static size_t count_edits(struct span a, struct span b, size_t most)
{
	u8 rows[3][WC_MAX_NAME];

	if (MAX(a.len, b.len) - MIN(a.len, b.len) > most || MAX(a.len, b.len) >= WC_MAX_NAME)
		return FAR;
	for (size_t j = 0; j <= b.len; j++)
		rows[0][j] = j;

	for (size_t i = 1; i <= a.len; i++) {
		u8 *row = rows[i % 3], *above = rows[(i + 2) % 3], *twice = rows[(i + 1) % 3];
		size_t least = i;

		row[0] = i;
		for (size_t j = 1; j <= b.len; j++) {
			row[j] = MIN(MIN(row[j - 1], above[j]) + 1,
				     above[j - 1] + (a.at[i - 1] != b.at[j - 1]));
			if (i > 1 && j > 1 && a.at[i - 1] == b.at[j - 2] && a.at[i - 2] == b.at[j - 1])
				row[j] = MIN(row[j], twice[j - 2] + 1);
			least = MIN(least, row[j]);
		}
		if (least > most)
			return FAR;
	}
	return rows[a.len % 3][b.len] <= most ? rows[a.len % 3][b.len] : FAR;
}

static const char *without_system(const char *name)
{
	return strchr(name, ':') ? strchr(name, ':') + 1 : name;
}

/* Ranks typos first, then names that extend the wanted one, such as with _noprof. */
static size_t distance(const char *wanted, const char *name)
{
	struct span a = span_of(without_system(wanted)), b = span_of(without_system(name));
	size_t most = MIN(1 + a.len / 6, 3), edits = count_edits(a, b, most);

	if (!strcmp(wanted, name))
		return 0;
	if (edits != FAR)
		return 1 + edits;
	return a.len > 3 && strstr(b.at, a.at) ? 1 + most + b.len - a.len : FAR;
}

void suggest_offer(struct suggest *suggest, const char *name)
{
	struct suggestion offer = { .distance = distance(suggest->wanted, name) };
	int at = 0;

	if (offer.distance == FAR || strlen(name) >= sizeof(offer.text))
		return;
	for (; at < suggest->count && suggest->names[at].distance <= offer.distance; at++)
		if (!strcmp(suggest->names[at].text, name))
			return;
	if (at == MAX_SUGGESTIONS)
		return;

	suggest->count = MIN(suggest->count + 1, MAX_SUGGESTIONS);
	memmove(&suggest->names[at + 1], &suggest->names[at], (suggest->count - at - 1) * sizeof(offer));
	strcpy(offer.text, name);
	suggest->names[at] = offer;
}

static int offer_function(void *suggest, const char *name, const char *module __maybe_unused)
{
	/*
	 * The kernel generates such functions for every tracepoint. Suggest the tracepoint,
	 * not these.
	 */
	static const char *const helpers[] = {
		"perf_trace_", "trace_event_", "trace_raw_", "__traceiter_", "__probestub_", "__bpf_trace_",
	};

	for (size_t i = 0; i < ARRAY_SIZE(helpers); i++)
		if (starts_with(name, helpers[i]))
			return 0;
	suggest_offer(suggest, name);
	return 0;
}

static int offer_tracepoint(void *suggest, char *name, char *end __maybe_unused)
{
	suggest_offer(suggest, name);
	return 0;
}

void suggest_offer_targets(struct suggest *suggest)
{
	struct error unused;

	tracepoints_each(offer_tracepoint, suggest, &unused);
	if (!strchr(suggest->wanted, ':'))
		functions_each(offer_function, suggest, &unused);
}

void suggest_append(const struct suggest *suggest, struct error *error)
{
	for (int i = 0; i < suggest->count && suggest->names[0].distance; i++) {
		size_t len = strlen(error->text);
		bool last = i == suggest->count - 1;

		snprintf(error->text + len, sizeof(error->text) - len, "%s%s%s",
			 !i ? ". Did you mean " : last ? " or " : ", ", suggest->names[i].text,
			 last ? "?" : "");
	}
}
