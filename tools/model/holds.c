// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/holds.h"

#define WATCH_ROW(id, name, combine, unit) { name, combine, unit },

static const struct {
	const char *name;
	enum wc_combine combine;
	const char *unit;
} known_watches[] = { WC_WATCHES(WATCH_ROW) };

struct watch *holds_watch(struct holds *holds, struct span name)
{
	struct watch *watch = map_intern(&holds->watches, struct watch, name, name.at, name.len);

	if (!watch || watch->unit)
		return watch;

	watch->combine = WC_COMBINE_SUM;
	watch->unit = "";
	for (size_t i = 0; i < ARRAY_SIZE(known_watches); i++) {
		if (span_is(name, known_watches[i].name)) {
			watch->combine = known_watches[i].combine;
			watch->unit = known_watches[i].unit;
		}
	}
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

struct object *holds_object(struct holds *holds, const struct object_key *key)
{
	return map_intern(&holds->objects, struct object, key, key, sizeof(*key));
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
	map_free(&holds->totals);
	map_free(&holds->ids);
}
