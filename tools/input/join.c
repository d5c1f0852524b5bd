// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "input/notes.h"

/* A stack whose event was lost, filtered or not enabled, is counted under this name. */
#define ORPHAN_EVENT "stack-trace"

/* Frames that a probe and its breakpoint may put before the probed function. */
#define MAX_TRACER_FRAMES 24

/* Room for the two frames that complete_stack() may put back. */
#define SPARE_FRAMES 2

/* The task in an event's header was only interrupted. Its pid is needed until the stack is joined. */
static __noinline int blame_interrupt(struct reader *reader, struct slot *slot)
{
	struct origin *origin = &slot->record.origin;

	origin->task = slot->interrupt ?: notes_flagged_interrupt(reader, slot->irq);
	origin->pid = NO_PID;
	return origin->task ? 0 : -ENOMEM;
}

static int flush(struct reader *reader, struct slot *slot)
{
	struct origin *origin = &slot->record.origin;

	if (!slot->waiting)
		return 0;
	slot->waiting = false;
	if (!slot->record.event)
		return 0;

	if (!origin->caller && !origin->depth) {
		reader->losses->callerless++;
		return 0;
	}
	if (origin->caller && (origin->caller->flags & SITE_RETURN)) {
		origin->caller = names_unknown(&reader->report->names);
		if (!origin->caller)
			return -ENOMEM;
	}
	if (reader->needs_frames && slot->point && !origin->depth) {
		origin->frames[origin->depth++] = slot->point;
		origin->frames[origin->depth++] = origin->caller;
	}
	if ((slot->interrupt || slot->irq != IN_TASK) && blame_interrupt(reader, slot))
		return -ENOMEM;
	return reader_add(reader, &slot->record);
}

static struct slot **place_of(struct join *join, const struct context *context)
{
	return &join->slots[context->origin.cpu + 1][context->irq];
}

int join_begin_event(struct reader *reader, const struct context *context, struct slot **result)
{
	struct slot **place = place_of(&reader->join, context), *slot = *place;
	int err;

	if (!slot) {
		slot = calloc(1, sizeof(*slot));
		if (!slot)
			return -ENOMEM;
		*place = slot;
		reader->join.nr_rows = MAX(reader->join.nr_rows, context->origin.cpu + 2);
	}
	err = flush(reader, slot);

	reader_tick(reader, &context->origin);
	slot->record.event = NULL;
	slot->record.origin = context->origin;
	slot->record.origin.frames = slot->frames;
	slot->record.cause = NULL;
	slot->record.details = NULL;
	slot->record.tally.count = 1;
	slot->record.tally.flags = 0;
	slot->record.tally.last_time = context->origin.time;
	slot->record.tally.last_order = ++reader->report->order;
	slot->point = NULL;
	slot->interrupt = NULL;
	slot->irq = context->irq;
	slot->has_stack = false;
	slot->waiting = true;
	*result = slot;
	return err;
}

/* Makes an ORPHAN_EVENT for the stack being read, which belongs to no event that was seen. */
static int make_orphan(struct reader *reader, struct slot **slot)
{
	struct span none = {};
	int err = join_begin_event(reader, &reader->join.context, slot);

	if (err)
		return err;
	(*slot)->record.event = report_event(reader->report, span_of(ORPHAN_EVENT), none, none, none);
	return (*slot)->record.event ? 0 : -ENOMEM;
}

int join_begin_stack(struct reader *reader, const struct context *context)
{
	struct slot *slot = *place_of(&reader->join, context);

	reader->join.context = *context;
	if (!slot || !slot->waiting || slot->record.origin.pid != context->origin.pid) {
		int err = make_orphan(reader, &slot);

		if (err)
			return err;
	}
	reader->join.owner = slot;
	reader->join.depth = 0;
	reader->join.trapped = false;
	reader->join.enough = MAX_TRACER_FRAMES + 2;
	return 0;
}

bool join_wants_frames(const struct reader *reader)
{
	const struct slot *slot = reader->join.owner;

	if (!slot || !slot->record.event || slot->has_stack)
		return false;
	/* Even if stacks are not kept, the first frames are needed to find the event and caller. */
	return reader->needs_frames || reader->join.depth < reader->join.enough;
}

int join_add_frame(struct reader *reader, struct site *site)
{
	struct join *join = &reader->join;

	if (join->depth == MAX_FRAMES - SPARE_FRAMES) {
		site = names_unknown(&reader->report->names);
		join->depth--;
	}
	if (!site)
		return -ENOMEM;

	/*
	 * To find the caller, two frames past the tracer's are enough: the traced function and
	 * the next.
	 */
	if (site->flags & SITE_TRAP)
		join->trapped = true;
	if (!(site->flags & (SITE_TRACER | SITE_ADDRESS)) && !join->trapped && !join->owner->point)
		join->enough = MIN(join->enough, join->depth + 2);
	join->frames[join->depth++] = site;
	return 0;
}

static u32 count_tracer_frames(struct site *const *frames, u32 depth, const struct site *point)
{
	u32 limit = MIN(depth, MAX_TRACER_FRAMES), at;
	bool in_trap = false;

	for (at = 0; point && at < limit; at++)
		if (frames[at]->name == point->name)
			return at;

	for (at = 0; at < limit; at++) {
		unsigned int flags = frames[at]->flags;
		bool trampoline = (flags & SITE_ADDRESS) && at &&
				  (frames[at - 1]->flags & SITE_HANDLER);

		if (!(flags & SITE_TRACER) && !trampoline && !in_trap)
			break;
		in_trap = (in_trap || (flags & SITE_TRAP)) && !(flags & SITE_ENTRY);
	}
	return at;
}

static void insert_frame(struct origin *origin, u32 at, struct site *site)
{
	memmove(&origin->frames[at + 1], &origin->frames[at],
		(origin->depth++ - at) * sizeof(struct site *));
	origin->frames[at] = site;
}

/*
 * A return probe's stack lacks the probed function, and on arm64 that of a
 * probe at a function's entry lacks the caller. The event names them.
 */
static void complete_stack(struct origin *origin, struct site *point)
{
	if (!origin->depth || origin->frames[0]->name != point->name)
		insert_frame(origin, 0, point);
	if (!origin->caller || (origin->caller->flags & SITE_ADDRESS))
		return;

	for (u32 at = 1; at < origin->depth; at++)
		if (origin->frames[at]->name == origin->caller->name)
			return;
	insert_frame(origin, 1, origin->caller);
}

/*
 * Whether the stack belongs to a different event from the one in @slot. A stacktrace trigger
 * fires even if a filter dropped its event; the first frame, trace_event_raw_event_CLASS,
 * often reveals that.
 */
static bool is_another_events(const struct reader *reader, const struct slot *slot)
{
	const char *class = reader->join.frames[0]->name, *name = slot->record.event->key.name;

	if (!take(&class, "trace_event_raw_event_") || starts_with(name, class) ||
	    !strcmp(name, ORPHAN_EVENT))
		return false;
	return slot->point || map_find(&reader->kinds, class, strlen(class));
}

int join_end_stack(struct reader *reader)
{
	struct join *join = &reader->join;
	struct slot *slot = join->owner;

	if (!slot)
		return 0;
	join->owner = NULL;

	if (join->depth && is_another_events(reader, slot)) {
		int err = make_orphan(reader, &slot);

		if (err)
			return err;
	}
	if (join->depth) {
		struct origin *origin = &slot->record.origin;
		u32 tracer = count_tracer_frames(join->frames, join->depth, slot->point);

		origin->frames = join->frames + tracer;
		origin->depth = join->depth - tracer;
		origin->first_level = 0;
		if (join->trapped)
			slot_doubt_nmi(slot);
		if (origin->caller && (origin->caller->flags & SITE_RETURN))
			origin->caller = NULL;
		if (slot->point)
			complete_stack(origin, slot->point);
	}
	return flush(reader, slot);
}

int join_flush_cpu(struct reader *reader, int cpu)
{
	int err = join_end_stack(reader);

	for (int irq = 0; irq < NR_IRQ_CONTEXTS; irq++)
		if (reader->join.slots[cpu + 1][irq])
			err = err ?: flush(reader, reader->join.slots[cpu + 1][irq]);
	return err;
}

int join_flush_all(struct reader *reader)
{
	int err = 0;

	for (int row = 0; row < reader->join.nr_rows; row++)
		err = err ?: join_flush_cpu(reader, row - 1);
	return err;
}

void join_free(struct join *join)
{
	for (int row = 0; row < join->nr_rows; row++)
		for (int irq = 0; irq < NR_IRQ_CONTEXTS; irq++)
			free(join->slots[row][irq]);
}
