// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/frames.h"

/* arm64's longest prologue, with ftrace's nops and a shadow call stack, is shorter than this. */
#define MAX_PROLOGUE_BYTES 0x40

/* x86 has its frame pointer set after endbr64, the call to __fentry__, a push and a move. */
#define X86_PROLOGUE_BYTES 13

/* Functions that hold the tracepoints which people most often count by stack. */
static const char *const usually_traced[] = {
	"__kmalloc", "kmalloc_trace", "kmalloc_node_trace", "kmalloc_large", "kmem_cache_alloc",
	"kmem_cache_free", "__alloc_pages", "__alloc_frozen_pages", "__schedule", "try_to_wake_up",
	NULL
};

/* Sets *@trapped if the tracer was entered by a breakpoint. */
static u32 count_tracer_frames(struct site *const *frames, u32 depth, const struct site *point,
			       bool *trapped)
{
	u32 limit = MIN(depth, MAX_TRACER_FRAMES), at;
	bool in_trap = false;

	for (at = 0; point && at < limit; at++) {
		if (frames[at]->name == point->name)
			return at;
		*trapped |= frames[at]->flags & SITE_TRAP;
	}

	for (at = 0; at < limit; at++) {
		unsigned int flags = frames[at]->flags;
		bool trampoline = (flags & SITE_ADDRESS) && at &&
				  (frames[at - 1]->flags & SITE_HANDLER);

		if (!(flags & SITE_TRACER) && !trampoline && !in_trap)
			break;
		*trapped |= flags & SITE_TRAP;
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
 * A kernel thread's stack may have no frame that only one machine has. Then earlier stacks
 * decide, or else the flags: arm64 runs a kprobe with interrupts off, and never as an NMI.
 */
static bool may_be_arm64(const struct join *join)
{
	unsigned int machine = join->flags & SITE_MACHINES ?: join->machine;

	if (machine)
		return machine & SITE_ARM64;
	return !join->context.irqs_on && join->context.irq != IN_NMI;
}

static bool is_within(const struct site *point, u64 bytes)
{
	return !(point->flags & SITE_OFFSET) || point->offset < bytes;
}

/*
 * A kernel with frame pointers is built with no tail calls, and one with ORC has them. Two
 * functions on the path of a system call show which: x64_sys_call() ends with a tail call unless
 * the task exits, and so does a system call that only wraps a ksys_*() function.
 */
static enum unwinder tell_unwinder(const struct origin *origin)
{
	for (u32 at = 1; at < origin->depth; at++) {
		const char *name = origin->frames[at]->name, *callee = origin->frames[at - 1]->name;

		if (strstr(callee, "exit"))
			break;
		if (!strcmp(name, "x64_sys_call") || !strcmp(name, "ia32_sys_call"))
			return UNWINDER_FRAME_POINTER;
		if (at > 1 && starts_with(callee, "ksys_") && !strcmp(name, "do_syscall_64"))
			return UNWINDER_ORC;
	}
	return UNWINDER_UNKNOWN;
}

/* No call returns to a function's first bytes, so such a frame is ftrace's hook. */
static bool is_hook(const struct site *frame)
{
	return (frame->flags & SITE_OFFSET) && frame->offset <= 5;
}

/*
 * Until a function has made its frame record, an unwinder that follows frame pointers goes from the
 * function straight to its caller's caller. Returns the machine if that happened, or else 0.
 */
static unsigned int lacks_caller(struct join *join, const struct slot *slot, u32 tracer, bool trapped)
{
	const struct origin *origin = &slot->record.origin;
	const struct site *point = slot->point ?: *origin->frames;
	bool at_probe = slot->stack_start == START_AT_PROBE;

	if (!trapped && !at_probe && !(slot->stack_start == START_UNSURE && is_hook(point)))
		return 0;
	/* On arm64, a tracer that ftrace called has frame records for the function and its caller. */
	if (may_be_arm64(join))
		return (trapped || (at_probe && !tracer)) && is_within(point, MAX_PROLOGUE_BYTES) ? SITE_ARM64 : 0;

	join->unwinder = join->unwinder ?: tell_unwinder(origin);
	if (!is_within(point, X86_PROLOGUE_BYTES))
		return 0;
	join->was_trusted |= !join->unwinder;
	return join->unwinder == UNWINDER_FRAME_POINTER ? SITE_X86 : 0;
}

/*
 * A hist trigger drops five frames, meaning to drop the tracer's. Where the tracer has only
 * four, the traced function goes too.
 */
static bool is_surely_traced(const struct site *innermost)
{
	return is_hook(innermost) || starts_with_any(innermost->name, usually_traced) ||
	       !strcmp(innermost->name, "kfree");
}

int frames_attach(struct reader *reader, struct slot *slot)
{
	struct origin *origin = &slot->record.origin;
	struct join *join = &reader->join;
	unsigned int machine;
	bool trapped = false;
	u32 tracer = count_tracer_frames(join->frames, join->depth, slot->point, &trapped);

	origin->frames = join->frames + tracer;
	origin->depth = join->depth - tracer;
	origin->first_level = 0;
	if (join->flags & SITE_TRAP)
		slot_doubt_nmi(slot);
	if (origin->caller && (origin->caller->flags & SITE_RETURN))
		origin->caller = NULL;
	if (slot->point)
		complete_stack(origin, slot->point);
	if (!origin->depth)
		return 0;

	machine = origin->caller ? 0 : lacks_caller(join, slot, tracer, trapped);
	if (machine) {
		struct site *unknown = names_unknown(&reader->report->names);

		if (!unknown)
			return -ENOMEM;
		insert_frame(origin, 1, unknown);
		reader->result->lacks_callers |= machine;
	} else if (slot->stack_start == START_UNSURE && !tracer && !is_surely_traced(*origin->frames)) {
		origin->first_level = 1;
		reader->result->lacks_traced |= !origin->caller;
	}
	return 0;
}
