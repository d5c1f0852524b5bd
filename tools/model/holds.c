// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "model/holds.h"

#define WATCH_ROW(id, name, combine, unit) { name, combine, unit },

static const struct watch_kind known_watches[] = { WC_WATCHES(WATCH_ROW) };

const struct watch_kind *watch_kind_of(const char *watch)
{
	static const struct watch_kind own = { "", WC_COMBINE_SUM, "" };
	struct span name = span_between(watch, strchrnul(watch, WC_TAG_MARK));

	for (size_t i = 0; i < ARRAY_SIZE(known_watches); i++)
		if (span_is(name, known_watches[i].name))
			return &known_watches[i];
	return &own;
}

enum watch_style watch_style_of(const char *watch)
{
	static const char *const kinds[] = {
		[STYLE_MODULES] = "modules", [STYLE_OWN] = "", [STYLE_MEMORY] = "memory",
		[STYLE_BLOCKED] = "blocked", [STYLE_LOCKS] = "locks",
	};
	const char *kind = watch_kind_of(watch)->name;

	for (enum watch_style style = STYLE_OBJECTS + 1; style < ARRAY_SIZE(kinds); style++)
		if (!strcmp(kinds[style], kind))
			return style;
	return STYLE_OBJECTS;
}

struct watch *holds_watch(struct holds *holds, struct span name)
{
	struct watch *watch = map_intern(&holds->watches, struct watch, name, name.at, name.len);
	const struct watch_kind *kind;

	if (!watch || watch->unit)
		return watch;

	kind = watch_kind_of(watch->name);
	watch->style = watch_style_of(watch->name);
	watch->combine = kind->combine;
	watch->unit = kind->unit;
	return watch;
}

struct source *holds_new_source(struct holds *holds, const char *name)
{
	struct source *source = calloc(1, sizeof(*source));

	if (!source)
		return NULL;
	source->name = name;
	source->next = holds->sources;
	holds->sources = source;
	return source;
}

struct namesake {
	struct object_key key;	/* with no instance */
	struct object *first;
};

struct object *holds_object(struct holds *holds, const struct object_key *key)
{
	struct object *object = map_find(&holds->objects, key, sizeof(*key));
	struct object_key name = { key->watch, key->source, key->name, NULL };
	struct namesake *namesake;

	if (object)
		return object;
	object = map_intern(&holds->objects, struct object, key, key, sizeof(*key));
	if (watch_is_memory(key->watch))
		key->watch->has_kinds |= span_lists(span_of(MEMORY_BEYOND_SLAB), key->name);
	if (!object || watch_is_grouped(key->watch))
		return object;
	namesake = map_intern(&holds->namesakes, struct namesake, key, &name, sizeof(name));
	if (!namesake)
		return NULL;
	namesake->first = namesake->first ?: object;
	if (namesake->first != object)
		namesake->first->has_namesake = object->has_namesake = true;
	return object;
}

struct hold *holds_new_hold(struct object *object, const struct hold *like)
{
	struct hold *hold = malloc(sizeof(*hold));

	if (!hold)
		return NULL;
	*hold = *like;
	hold->object = object;
	LIST_INSERT_HEAD(&object->live, hold, link);
	return hold;
}

const struct blocker *holds_blocker(struct holds *holds, const struct blocker *like)
{
	return map_get(&holds->blockers, like, sizeof(*like), 0, sizeof(*like));
}

const struct wait *holds_wait(struct holds *holds, const struct wait *like)
{
	return map_get(&holds->waits, like, sizeof(*like), 0, sizeof(*like));
}

struct object_label object_label(const struct object *object)
{
	bool needs_instance = object->has_namesake && *object->key.instance;
	struct object_label label;

	snprintf(label.text, sizeof(label.text), needs_instance ? "%s (%s)" : "%s", object->key.name,
		 object->key.instance);
	return label;
}

int limit_compare(const struct object *object, s64 a, s64 b)
{
	const char *ending = strrchr(object->key.name, '/');

	return COMPARE(a == WC_DEFAULT_VALUE, b == WC_DEFAULT_VALUE) ?:
	       COMPARE(a, b) * (ending && !strcmp(ending, "/min") ? -1 : 1);
}

int holds_impose(const struct hold *limit)
{
	struct object *object = limit->object;
	struct hold *hold, *same = NULL;
	int rank;

	if (LIST_EMPTY(&object->live))
		object->effective = WC_DEFAULT_VALUE;
	rank = limit_compare(object, limit->value, object->effective);
	if (rank < 0)
		object->effective = limit->value;

	LIST_FOREACH(hold, &object->live, link) {
		hold->winner &= rank >= 0;
		if (hold->unexplained && !hold->id && !hold->setting && hold->value == limit->value)
			same = hold;
	}
	hold = same ?: holds_new_hold(object, limit);
	if (!hold)
		return -ENOMEM;
	hold->setting = limit->setting;
	hold->winner = rank <= 0;
	return 0;
}

int totals_add(struct map *totals, const struct total *total)
{
	struct total *sum = map_intern(totals, struct total, key, &total->key, sizeof(total->key));

	if (!sum)
		return -ENOMEM;
	sum->holds = add_clamped(sum->holds, total->holds);
	sum->held_ns = add_clamped(sum->held_ns, total->held_ns);
	sum->winning_ns = add_clamped(sum->winning_ns, total->winning_ns);
	sum->longest_ns = MAX(sum->longest_ns, total->longest_ns);
	sum->unchanged = add_clamped(sum->unchanged, total->unchanged);
	sum->stray = add_clamped(sum->stray, total->stray);
	return 0;
}

static void free_list(struct hold_list *list)
{
	struct hold *hold, *next;

	for (hold = LIST_FIRST(list); hold; hold = next) {
		next = LIST_NEXT(hold, link);
		free(hold);
	}
}

void holds_free(struct holds *holds)
{
	struct object *object;

	map_for_each(object, &holds->objects) {
		free_list(&object->live);
		free_list(&object->ended);
		free(object->steps.items);
		free(object->reigns.items);
	}
	while (holds->sources) {
		struct source *source = holds->sources;

		holds->sources = source->next;
		free(source);
	}
	map_free(&holds->watches);
	map_free(&holds->objects);
	map_free(&holds->namesakes);
	map_free(&holds->totals);
	map_free(&holds->ids);
	parked_free(&holds->parked);
	map_free(&holds->batches);
	map_free(&holds->blockers);
	map_free(&holds->waits);
}
