// SPDX-License-Identifier: GPL-2.0-only
/* Walks the stack: drops the tracers' frames, and puts back what tail calls removed. */
#include "../symbol/jump_tables.h"
#include "kernel.h"
#include "replaced.h"
#include "walk.h"

/* More frames than any tracer puts between the traced code and our hook. */
#define WC_TRACER_FRAMES 16

static bool uses_saved(const struct wc_walk *walk)
{
	return !WC_OWN_UNWINDER || (!IS_ENABLED(CONFIG_X86_64) && walk->from_saved);
}

/* The fast path knows only where the current task's stack ends. */
static bool can_walk_fast(const struct wc_walk *walk)
{
	return walk->step == WC_STEP_RETURN && !walk->unwrapping && !uses_saved(walk) &&
	       walk->origin.kind != WC_FROM_SLEEPER;
}

static void push(struct wc_walk *walk, u32 symbol, u64 place)
{
	if (symbol == WC_SYMBOL_UNKEPT)
		walk->scratch->unkept[walk->depth] = place;
	walk->frames[walk->depth++] = symbol;
}

static void rewind(struct wc_walk *walk)
{
	wc_walk_reset(walk);
	walk->cursor = walk->origin.cursor;
	wc_cursor_bound(&walk->cursor);
	walk->inner = walk->origin.function;
	walk->depth = !!walk->origin.function;
}

/*
 * function_graph or a kretprobe has replaced the return address at the cursor. Unless we
 * have noted the original: on x86-64, ask the kernel for it; elsewhere, restart the walk with
 * the kernel's unwinder. None of these works on another task's stack.
 */
static void recover(struct wc_walk *walk)
{
	unsigned long ip = uses_saved(walk) ? 0 : wc_replaced_find(&walk->cursor);

	if (walk->origin.kind == WC_FROM_SLEEPER) {
		walk->step = WC_STEP_CUT;
	} else if (ip) {
		walk->cursor.ip = ip;
	} else if (IS_ENABLED(CONFIG_X86_64)) {
		ip = wc_cursor_recover(&walk->cursor);
		if (!ip || ip == walk->cursor.ip)
			walk->step = WC_STEP_CUT;
		walk->cursor.ip = ip;
	} else if (uses_saved(walk)) {
		walk->step = WC_STEP_CUT;
	} else {
		rewind(walk);
		walk->from_saved = true;
		walk->step = wc_kernel_begin(walk);
	}
}

/*
 * Should the frame at @site be left out? A tracer's frames are dropped when they lie
 * between our hook and the target. They are also dropped when an interrupt arrived in the
 * tracer, along with whatever the tracer had called. Anywhere else, the tracer really is
 * the caller.
 */
static bool drop(struct wc_walk *walk, const struct wc_site *site)
{
	/*
	 * A traced function calls its BPF trampoline, which calls the function again.
	 * Drop the outer of those two frames.
	 */
	bool repeated = walk->unwrapping && site->function == walk->inner;

	walk->unwrapping = site->flags & WC_SITE_WRAPPER;
	if (walk->unwrapping || repeated)
		return true;
	if (!(site->flags & WC_SITE_TRACER) || (walk->depth && !walk->resume))
		return false;
	walk->depth = walk->resume;
	walk->inner = 0;
	return true;
}

/*
 * Puts back a function that left by a tail call, given what the search for it returned.
 * If the search budget is spent, a frame may be missing, so the stack ends in "?". The
 * searches so far are cached, so the next walk gets further.
 */
static void put_back(struct wc_walk *walk, int symbol, unsigned long function)
{
	if (symbol < 0)
		walk->step = WC_STEP_CUT;
	else if (symbol != WC_SYMBOL_UNKNOWN)
		push(walk, symbol, function ^ WC_PLACE_TAIL);
}

/*
 * Is @site in the innermost dispatcher, before any interrupted frame? Only that one is sure
 * to be running the current context's callback.
 */
static bool runs_callback(const struct wc_walk *walk, const struct wc_site *site)
{
	return site->flags >= WC_SITE_RUNS && walk->inner && !walk->dispatcher && !walk->boundary;
}

/* For a @site that runs_callback(). */
static __always_inline void leave_callback(struct wc_walk *walk, const struct wc_site *site)
{
	enum wc_runs runs = site->flags / WC_SITE_RUNS;
	unsigned long callback = 0;
	int symbol;

	walk->callback = walk->inner;
	if (runs != WC_RUNS_HANDLER && walk->origin.kind != WC_FROM_SLEEPER)
		callback = (unsigned long)wc_callback_function(runs,
							       wc_origin_context(&walk->origin));
	if (callback && callback != walk->inner) {
		symbol = wc_sites_callback_symbol(&walk->scratch->sites, callback, walk->inner,
						  &walk->tail_work);
		if (symbol > 0)
			walk->callback = wc_jump_tables_follow(callback);
		put_back(walk, symbol, walk->callback);
	}
	if (walk->step != WC_STEP_CUT)
		walk->dispatcher = walk->depth;
}

/*
 * The slow path for one frame: adds or drops the frame at the cursor. Returns the site to
 * step out of, or NULL if the cursor was moved or the walk was cut short.
 */
static const struct wc_site *visit(struct wc_walk *walk)
{
	bool is_return = walk->step == WC_STEP_RETURN;
	unsigned long ip = walk->cursor.ip;
	const struct wc_site *site;

	site = wc_sites_get(&walk->scratch->sites,
			    ip ^ (is_return ? WC_PLACE_RETURN : WC_PLACE_EXACT));
	if (site->flags & WC_SITE_RETURN_HOOK || drop(walk, site)) {
		if (++walk->detours > WC_WALK_MAX)
			walk->step = WC_STEP_CUT;
		else if (site->flags & WC_SITE_RETURN_HOOK)
			recover(walk);
		else
			return site;
		return NULL;
	}
	if (!site->flags && wc_site_calls_other(site, walk->inner))
		put_back(walk, wc_sites_tail_symbol(&walk->scratch->sites, site, walk->inner,
						    &walk->tail_work), site->callee);
	else if (runs_callback(walk, site))
		leave_callback(walk, site);
	if (walk->step == WC_STEP_CUT)
		return NULL;
	push(walk, site->symbol, site->place);
	/*
	 * With frame pointers, an interrupted function may have no frame record yet. Its
	 * caller is then missed, which must not be taken for a tail call.
	 */
	walk->inner = is_return || __is_defined(WC_UNWIND_ORC) ? site->function : 0;
	return site;
}

static void step(struct wc_walk *walk, const struct wc_site *site)
{
	if (uses_saved(walk))
		walk->step = wc_kernel_step(walk, site);
	else
		walk->step = wc_cursor_step(&walk->cursor, site, &walk->regs);
	if (walk->step != WC_STEP_INTERRUPTED)
		return;
	walk->resume = walk->depth;
	if (!walk->boundary)
		walk->boundary = walk->depth;
}

static __always_inline void proceed(struct wc_walk *walk, unsigned long want,
				    const struct wc_site *site, bool to_dispatcher)
{
	for (;;) {
		if (site)
			step(walk, site);
		if (!wc_walk_wants_more(walk, want) || (to_dispatcher && walk->boundary))
			return;
		site = NULL;
		if (can_walk_fast(walk))
			site = wc_walk_fast(walk, walk->frames, walk->cursor, walk->inner,
					    walk->depth, want);
		if (site || !wc_walk_wants_more(walk, want))
			continue;
		site = visit(walk);
		if (to_dispatcher && walk->dispatcher)
			return;
		if (site && site->flags >= WC_SITE_RUNS && can_walk_fast(walk) &&
		    wc_cursor_step_fast(&walk->cursor, site))
			site = NULL;
	}
}

void wc_walk_proceed(struct wc_walk *walk, unsigned long want, const struct wc_site *site)
{
	proceed(walk, want, site, false);
}

static noinline void proceed_to_dispatcher(struct wc_walk *walk, const struct wc_site *site)
{
	proceed(walk, WC_WALK_MAX, site, true);
}

void wc_walk_to_dispatcher(struct wc_walk *walk)
{
	const struct wc_site *stuck = NULL, *next;

	if (unlikely(!wc_walk_begin_fast(walk, walk->frames, WC_WALK_MAX, true, &stuck))) {
		wc_walk_begin_slowly(walk, 1, true);
	} else if (!stuck && wc_walk_wants_more(walk, WC_WALK_MAX)) {
		/* The fast path stops at any site that has flags, which is usually the answer. */
		next = wc_sites_find(walk->sites, walk->cursor.ip);
		if (next && runs_callback(walk, next))
			leave_callback(walk, next);
	}
	if (!walk->dispatcher)
		proceed_to_dispatcher(walk, stuck);
}

void wc_walk_begin_slowly(struct wc_walk *walk, unsigned long want, bool name_entry)
{
	u64 place = walk->origin.function ^ WC_PLACE_EXACT;

	rewind(walk);
	if (walk->origin.function && name_entry) {
		walk->depth = 0;
		push(walk, wc_sites_get(&walk->scratch->sites, place)->symbol, place);
	}
	if (walk->origin.kind == WC_FROM_NOWHERE)
		walk->step = WC_STEP_CUT;
	else if (!WC_OWN_UNWINDER)
		walk->step = wc_kernel_begin(walk);
	wc_walk_proceed(walk, want, NULL);
}

void wc_walk_rebase(struct wc_walk *walk, unsigned long ret)
{
	struct wc_origin *origin = &walk->origin;
	struct wc_cursor cursor = origin->cursor;
	const struct pt_regs *regs = NULL;
	const struct wc_site *site;
	unsigned int i;

	if (!WC_OWN_UNWINDER) {
		origin->cursor.ip = ret;
		return;
	}
	wc_cursor_bound(&cursor);
	for (i = 0; i < WC_TRACER_FRAMES; i++) {
		if (cursor.ip == ret) {
			origin->cursor = cursor;
			return;
		}
		site = wc_sites_get(&walk->scratch->sites, cursor.ip);
		if (!wc_cursor_step_fast(&cursor, site) &&
		    wc_cursor_step(&cursor, site, &regs) != WC_STEP_RETURN)
			break;
	}
	origin->kind = WC_FROM_NOWHERE;
}

char *wc_walk_name(struct wc_walk *walk, unsigned int level)
{
	u32 id = walk->frames[level];

	if (id == WC_SYMBOL_UNKEPT)
		wc_sites_name(&walk->scratch->sites, walk->scratch->unkept[level]);
	else
		memcpy(walk->scratch->sites.symbol, wc_symbols[id]->text, wc_symbols[id]->len + 1);
	return walk->scratch->sites.symbol;
}

void wc_walk_init(struct wc_walk *walk, u32 *frames, struct wc_walk_scratch *scratch)
{
	walk->sites = wc_sites_table();
	walk->frames = frames;
	walk->scratch = scratch;
}
