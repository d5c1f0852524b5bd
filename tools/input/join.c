// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "input/frames.h"
#include "input/notes.h"

/* A stack whose event was lost, filtered or not enabled, is counted under this name. */
#define ORPHAN_EVENT "stack-trace"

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
		reader->losses->callerless = add_clamped(reader->losses->callerless, slot->record.tally.count);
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

static __always_inline void fill_slot(struct reader *reader, struct slot *slot,
				      const struct context *context)
{
	reader_tick(reader, &context->origin);
	slot->record.event = NULL;
	/* Member by member: a wider load of the time, which was just stored, would stall the CPU. */
	slot->record.origin = (struct origin){
		.frames = slot->frames, .task = context->origin.task, .pid = context->origin.pid,
		.cpu = context->origin.cpu, .clock = context->origin.clock, .time = context->origin.time,
	};
	slot->record.cause = NULL;
	slot->record.details = NULL;
	slot->record.tally.count = 1;
	slot->record.tally.flags = 0;
	slot->record.tally.last_time = context->origin.time;
	slot->record.tally.last_order = ++reader->report->order;
	slot->point = NULL;
	slot->interrupt = NULL;
	slot->irq = context->irq;
	slot->waiting = true;
	slot->has_stack = false;
	slot->is_vague = false;
	slot->stack_start = START_IN_TRACER;
}

static __noinline struct slot *make_slots(struct join *join, const struct context *context)
{
	struct slot *pair = calloc(2, sizeof(*pair));

	if (!pair)
		return NULL;
	pair[0].earlier = &pair[1];
	pair[1].earlier = &pair[0];
	join->nr_rows = MAX(join->nr_rows, context->origin.cpu + 2);
	return pair;
}

int join_begin_event(struct reader *reader, const struct context *context, struct slot **result)
{
	struct slot **place = place_of(&reader->join, context);
	int err;

	if (!*place)
		*place = make_slots(&reader->join, context);
	if (!*place)
		return -ENOMEM;
	if ((*place)->waiting)
		*place = (*place)->earlier;
	*result = *place;
	err = flush(reader, *result);
	fill_slot(reader, *result, context);
	return err;
}

struct slot *join_last_event(struct reader *reader, const struct context *context)
{
	return *place_of(&reader->join, context);
}

struct slot *join_begin_lone(struct reader *reader, const struct context *context)
{
	fill_slot(reader, &reader->join.lone, context);
	return &reader->join.lone;
}

int join_end_lone(struct reader *reader)
{
	return flush(reader, &reader->join.lone);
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

/* If an event with vague columns waits in @slot, gives it those of its stack. */
static bool complete_vague(struct slot *slot, const struct context *context)
{
	struct origin *origin = slot ? &slot->record.origin : NULL;

	if (!slot || !slot->waiting || !slot->is_vague ||
	    (origin->pid != NO_PID && origin->pid != context->origin.pid))
		return false;
	origin->task = context->origin.task;
	origin->pid = context->origin.pid;
	origin->cpu = context->origin.cpu;
	slot->irq = context->irq;
	return true;
}

static bool waits_for(const struct slot *slot, const struct context *context)
{
	return slot->waiting && slot->record.origin.pid == context->origin.pid;
}

static struct slot *find_owner(struct join *join, const struct context *context)
{
	struct slot *slot = *place_of(join, context);
	struct slot *of_cpu = join->slots[context->origin.cpu + 1][IN_TASK];
	struct slot *of_none = join->slots[NO_CPU + 1][IN_TASK];

	if (complete_vague(slot, context) || (slot && waits_for(slot, context)))
		return slot;
	/* Only a synthetic event's stack leaves the earlier event waiting. */
	if (slot && !slot->waiting && waits_for(slot->earlier, context))
		return slot->earlier;
	return complete_vague(of_cpu, context) ? of_cpu : complete_vague(of_none, context) ? of_none : NULL;
}

__noinline int join_begin_stack(struct reader *reader, const struct context *context)
{
	struct join *join = &reader->join;
	struct slot *slot = find_owner(join, context);
	int err;

	join->context = *context;
	err = slot ? 0 : make_orphan(reader, &slot);
	if (err)
		return err;
	join->owner = slot;
	join->depth = 0;
	join->flags = 0;
	/* What a probe's stack lacks depends on the machine and its unwinder, which the outer frames tell. */
	join->enough = slot->stack_start != START_IN_TRACER && join->machine != SITE_ARM64 && !join->unwinder ?
		       MAX_FRAMES : MAX_TRACER_FRAMES + 2;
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
	join->flags |= site->flags;
	if (!(site->flags & (SITE_TRACER | SITE_ADDRESS)) && !(join->flags & SITE_TRAP) &&
	    !join->owner->point && join->owner->stack_start == START_IN_TRACER)
		join->enough = MIN(join->enough, join->depth + 2);
	join->frames[join->depth++] = site;
	return 0;
}

int join_add_unread_frame(struct reader *reader, int err)
{
	return err == -ENOMEM ? err : join_add_frame(reader, names_unknown(&reader->report->names)) ?: err;
}

void join_drop_frame(struct reader *reader)
{
	reader->join.depth--;
}

/* The CLASS in a first frame of trace_event_raw_event_CLASS, or NULL. */
static const char *class_of_stack(const struct join *join)
{
	const char *class = join->frames[0]->name;

	return take(&class, "trace_event_raw_event_") ? class : NULL;
}

/* An event's name mostly begins with that of its class. */
static bool is_of_class(const struct reader *reader, const struct slot *slot)
{
	return starts_with(slot->record.event->key.name, class_of_stack(&reader->join));
}

/*
 * Whether the stack belongs to a different event from the one in @slot. A stacktrace trigger
 * fires even if a filter dropped its event, and the stack's class often reveals that.
 */
static bool is_another_events(const struct reader *reader, const struct slot *slot)
{
	const char *class = class_of_stack(&reader->join);

	if (!class || is_of_class(reader, slot) || !strcmp(slot->record.event->key.name, ORPHAN_EVENT))
		return false;
	return slot->point || map_find(&reader->kinds, class, strlen(class));
}

/* The stack is not that of the event in *@slot: gives it to the event before, if it can be that one's. */
static int change_owner(struct reader *reader, struct slot **slot)
{
	struct slot *earlier = (*slot)->earlier;

	if (!waits_for(earlier, &reader->join.context) || !earlier->record.event || earlier->has_stack ||
	    !is_of_class(reader, earlier))
		return make_orphan(reader, slot);
	*slot = earlier;
	return 0;
}

__noinline int join_end_stack(struct reader *reader)
{
	struct join *join = &reader->join;
	struct slot *slot = join->owner;
	int err;

	if (!slot)
		return 0;
	join->owner = NULL;
	if (!slot->record.event)
		join->depth = 0;

	err = join->depth && is_another_events(reader, slot) ? change_owner(reader, &slot) : 0;
	if (!err && !(join->flags & SITE_TRIGGER))
		err = flush(reader, slot->earlier);
	if (!err && join->depth)
		err = frames_attach(reader, slot);
	join->machine = join->flags & SITE_MACHINES ?: join->machine;
	return err ?: flush(reader, slot);
}

int join_flush_cpu(struct reader *reader, int cpu)
{
	int err = join_end_stack(reader);

	for (int irq = 0; irq < NR_IRQ_CONTEXTS; irq++) {
		struct slot *slot = reader->join.slots[cpu + 1][irq];

		if (slot)
			err = err ?: flush(reader, slot->earlier) ?: flush(reader, slot);
	}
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
	for (int row = 0; row < join->nr_rows; row++) {
		for (int irq = 0; irq < NR_IRQ_CONTEXTS; irq++) {
			struct slot *slot = join->slots[row][irq];

			free(slot ? MIN(slot, slot->earlier) : NULL);
		}
	}
}
