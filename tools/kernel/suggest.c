// SPDX-License-Identifier: GPL-2.0-or-later
#include "kernel/functions.h"
#include "kernel/suggest.h"
#include "kernel/tracepoints.h"

#define FAR SIZE_MAX

/*
 * A typo is a wrong letter, or a missing or extra one and a swap of neighbours. Any more would
 * turn get into put, and lock into unlock.
 */
#define SWAP_COST	1
#define EDIT_COST	2
#define WRONG_COST	3
#define MAX_TYPO	3

/* The kinds of match, best first. Only the best kind that has any is shown. */
enum { SAME, VARIANT, TYPO, COMPLETION };
#define RANK(kind, within)	((size_t)(kind) * WC_MAX_NAME + (within))
#define KIND_OF(rank)		((rank) / WC_MAX_NAME)

/* The cost of the edits from @a to @b; FAR if it exceeds @most. */
static size_t count_edits(struct span a, struct span b, size_t most)
{
	u32 rows[3][WC_MAX_NAME];

	if (EDIT_COST * (MAX(a.len, b.len) - MIN(a.len, b.len)) > most || MAX(a.len, b.len) >= WC_MAX_NAME)
		return FAR;
	for (size_t j = 0; j <= b.len; j++)
		rows[0][j] = EDIT_COST * j;

	for (size_t i = 1; i <= a.len; i++) {
		u32 *row = rows[i % 3], *above = rows[(i + 2) % 3], *twice = rows[(i + 1) % 3];
		size_t least = row[0] = EDIT_COST * i;

		for (size_t j = 1; j <= b.len; j++) {
			row[j] = MIN(MIN(row[j - 1], above[j]) + EDIT_COST,
				     above[j - 1] + WRONG_COST * (a.at[i - 1] != b.at[j - 1]));
			if (i > 1 && j > 1 && a.at[i - 1] == b.at[j - 2] && a.at[i - 2] == b.at[j - 1])
				row[j] = MIN(row[j], twice[j - 2] + SWAP_COST);
			least = MIN(least, row[j]);
		}
		/* Halfway through a swap, a row is dearer than the next. */
		if (least > most + WRONG_COST - SWAP_COST)
			return FAR;
	}
	return rows[a.len % 3][b.len] <= most ? rows[a.len % 3][b.len] : FAR;
}

static const char *without_system(const char *name)
{
	return strchr(name, ':') ? strchr(name, ':') + 1 : name;
}

/* Whether each of the words between underscores in @text is one of @list. */
static bool has_only(struct span text, const char *list)
{
	char word[WC_MAX_NAME];

	for (const char *p = text.at; p < span_end(text); p += strlen(word) + 1) {
		snprintf(word, sizeof(word), "%.*s", (int)(MIN(strchrnul(p, '_'), span_end(text)) - p), p);
		if (*word && !span_lists(span_of(list), word))
			return false;
	}
	return true;
}

/*
 * Whether @name is @wanted with only the words that the kernel adds to name what is behind a
 * wrapper: __f, _raw_f, f_noprof. Any other word makes another function, as in devm_kmalloc.
 */
static bool is_variant(struct span wanted, struct span name)
{
	const char *at = strstr(name.at, wanted.at), *after = at ? at + wanted.len : NULL;

	return at && (at == name.at || at[-1] == '_') && (!*after || *after == '_') &&
	       has_only(span_between(name.at, at), "arch,arm64,do,enter,ksys,raw,sys,x64") &&
	       has_only(span_of(after), "current,key,node,nodemask,noprof,on,reason");
}

/* Only a name of three words or more says enough to be completed. */
static bool is_completion(struct span wanted, struct span name)
{
	const char *first = strchr(wanted.at + strspn(wanted.at, "_"), '_');

	return first && strchr(first + 1, '_') && !strncmp(name.at, wanted.at, wanted.len);
}

static size_t distance(const char *wanted, const char *name)
{
	struct span a = span_of(without_system(wanted)), b = span_of(without_system(name));
	size_t edits;

	if (!strcmp(wanted, name))
		return RANK(SAME, 0);
	if (!strcasecmp(wanted, name))
		return RANK(VARIANT, 0);
	if (is_variant(a, b))
		return RANK(VARIANT, b.len - a.len);
	edits = count_edits(a, b, a.len < 4 ? SWAP_COST : MAX_TYPO);
	if (edits != FAR)
		return RANK(TYPO, edits);
	return is_completion(a, b) ? RANK(COMPLETION, b.len - a.len) : FAR;
}

void suggest_offer(struct suggest *suggest, const char *name)
{
	struct suggestion offer;
	int at = 0;

	if (strlen(name) >= sizeof(offer.text))
		return;
	/* A probe on f covers f.isra.0, so offer f, unless the user is asking for a clone. */
	*(char *)mempcpy(offer.text, name, strchr(suggest->wanted, '.') ? strlen(name) : function_stem(name)) = '\0';
	offer.distance = distance(suggest->wanted, offer.text);
	if (offer.distance == FAR)
		return;
	for (; at < suggest->count && suggest->names[at].distance <= offer.distance; at++)
		if (!strcmp(suggest->names[at].text, offer.text))
			return;
	if (at == MAX_SUGGESTIONS)
		return;

	suggest->count = MIN(suggest->count + 1, MAX_SUGGESTIONS);
	memmove(&suggest->names[at + 1], &suggest->names[at], (suggest->count - at - 1) * sizeof(offer));
	suggest->names[at] = offer;
	while (KIND_OF(suggest->names[suggest->count - 1].distance) != KIND_OF(suggest->names[0].distance))
		suggest->count--;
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
