// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/instead.h"
#include "kernel/functions.h"
#include "kernel/headers.h"
#include "kernel/tracepoints.h"

/* Suggest at most MAX_NAMES targets of each kind, and try at most MAX_TRIES containers. */
#define MAX_NAMES	3
#define MAX_TRIES	8
/* Ignore a callee or a tracepoint that is in fewer than one in this many inlined calls. */
#define RARE		10

struct choice {
	char names[MAX_NAMES][WC_MAX_NAME];
	size_t count;
};

static int remember(void *functions, const char *name, const char *module __maybe_unused)
{
	return map_get(functions, name, function_stem(name), 0, function_stem(name) + 1) ? 0 : -ENOMEM;
}

static int is_wanted(void *wanted, char *name, char *end __maybe_unused)
{
	return !strcmp(name, wanted);
}

static bool can_probe(struct judge *judge, const char *target)
{
	struct error ignored;

	if (strlen(target) >= WC_MAX_NAME || !is_plain_word(target, ":*"))
		return false;
	if (judge->is_offline)
		return true;
	if (judge->session)
		return !session_try(judge->session, target);
	if (strchr(target, ':'))
		return tracepoints_each(is_wanted, (void *)target, &ignored) > 0;
	if (!map_count(&judge->functions) && functions_each_traceable(remember, &judge->functions))
		functions_each(remember, &judge->functions, &ignored);
	return map_find(&judge->functions, target, strlen(target));
}

static void offer(struct judge *judge, struct choice *choice, const char *target)
{
	if (choice->count < MAX_NAMES && can_probe(judge, target))
		strcpy(choice->names[choice->count++], target);
}

static void choose_from_headers(struct judge *judge, const char *function, struct choice *choice)
{
	struct span list = span_of(header_call_targets(function) ?: "");

	while (list.len && !choice->count) {
		struct span name = span_split(&list, ',');
		char target[WC_MAX_NAME];

		snprintf(target, sizeof(target), "%.*s", (int)name.len, name.at);
		offer(judge, choice, target);
	}
}

/* Replaces "*:EVENT" in @data with "SYSTEM:EVENT", if the tracepoint @name is that event. */
static int find_system(void *data, char *name, char *end __maybe_unused)
{
	char *target = data;

	if (strcmp(strchrnul(name, ':'), target + 1))
		return 0;
	snprintf(target, WC_MAX_NAME, "%s", name);
	return 1;
}

static void choose_events(struct judge *judge, const struct inlines *inlines, struct choice *choice)
{
	const struct mention *event;
	char target[WC_MAX_NAME];
	struct error ignored;

	map_for_each(event, &inlines->events) {
		snprintf(target, sizeof(target), "*:%s", event->name);
		if (event->sites * RARE >= inlines->sites &&
		    (judge->is_offline || tracepoints_each(find_system, target, &ignored) > 0))
			offer(judge, choice, target);
	}
}

/* Whether @name is a sanitizer, printk or similar helper, which says nothing about its caller. */
static bool is_incidental(const char *name)
{
	static const char *const prefixes[] = {
		"SCT__", "asan_", "builtin_", "dev_crit", "dev_err", "dev_info", "dev_notice", "dev_warn",
		"dynamic_", "fortify_", "hwasan_", "kasan_", "list_add_valid", "list_del_entry_valid",
		"memcpy", "memset", "might_", "preempt_", "printk", "rcu_read_", "refcount_warn_",
		"stack_chk_", "traceiter_", "ubsan_", "warn_",
	};

	name += strspn(name, "_");
	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++)
		if (starts_with(name, prefixes[i]))
			return true;
	return false;
}

/* Chooses none if there are more than MAX_NAMES, as no single callee can then stand in for it. */
static void choose_callees(struct judge *judge, const struct inlines *inlines, struct choice *choice)
{
	const char *names[MAX_NAMES];
	const struct mention *callee;
	size_t count = 0;

	map_for_each(callee, &inlines->callees) {
		if (callee->sites * RARE < inlines->sites || is_incidental(callee->name))
			continue;
		if (count == MAX_NAMES)
			return;
		names[count++] = callee->name;
	}
	for (size_t i = 0; i < count; i++)
		offer(judge, choice, names[i]);
}

static void choose_containers(struct judge *judge, const struct inlines *inlines, struct choice *choice)
{
	const struct mention *container = map_first(&inlines->containers);

	for (int i = 0; container && i < MAX_TRIES; i++, container = map_next(container))
		offer(judge, choice, container->name);
}

/* Adds " A and B (WHY)", after *@lead, which then becomes ", or". */
static void add_choice(struct words *text, const char **lead, const struct choice *choice, const char *why)
{
	if (!choice->count)
		return;
	words_add(text, "%s", *lead);
	for (size_t i = 0; i < choice->count; i++)
		words_add(text, "%s %s", !i ? "" : i == choice->count - 1 ? " and" : ",", choice->names[i]);
	words_add(text, " (%s)", why);
	*lead = ", or";
}

void instead_describe(struct judge *judge, const char *function, const struct inlines *inlines,
		      struct words *text)
{
	struct choice reached = {}, events = {}, callees = {}, containers = {};
	size_t total = map_count(&inlines->containers);
	const char *lead;

	/* The headers' list has targets for several versions; only a running kernel can choose. */
	if (!judge->is_offline)
		choose_from_headers(judge, function, &reached);
	if (!reached.count)
		choose_events(judge, inlines, &events);
	/* Prefer the containers if all can be named: a callee may have other callers, or be rare. */
	if (total <= MAX_NAMES)
		choose_containers(judge, inlines, &containers);
	if (!reached.count && containers.count < total)
		choose_callees(judge, inlines, &callees);
	if (total > MAX_NAMES && (inlines->has_copy || !callees.count) && !reached.count && !events.count)
		choose_containers(judge, inlines, &containers);

	lead = inlines->has_copy ? ". To see those calls, probe" : ". Probe instead";
	add_choice(text, &lead, &reached, "which its calls reach");
	add_choice(text, &lead, &events, events.count > 1 ? "tracepoints in it" : "a tracepoint in it");
	add_choice(text, &lead, &callees, "which it calls");
	add_choice(text, &lead, &containers, containers.count < total ? "among those that contain it" :
					      total > 1 ? "which contain it" : "which contains it");
	if (total && !(reached.count + events.count + callees.count + containers.count))
		words_add(text, ". It is in %s, which cannot be probed",
			  ((const struct mention *)map_first(&inlines->containers))->name);
}

void judge_free(struct judge *judge)
{
	map_free(&judge->functions);
}
