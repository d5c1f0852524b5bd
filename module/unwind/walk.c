// SPDX-License-Identifier: GPL-2.0-only
/* Walks the stack: drops the tracers' frames, and puts back what tail calls removed. */
#include "glide.h"
#include "kernel.h"

/* More frames than any tracer puts between its target and us. */
#define WC_TRACER_FRAMES 16

static bool uses_saved(const struct wc_walk *walk)
{
	return !WC_OWN_UNWINDER || (!IS_ENABLED(CONFIG_X86_64) && walk->from_saved);
}

static bool can_glide(const struct wc_walk *walk)
{
	return walk->step == WC_STEP_RETURN && !walk->unwrapping && !uses_saved(walk);
}

static void push(struct wc_hit *hit, u32 symbol, u64 key)
{
	struct wc_walk *walk = &hit->walk;

	if (symbol == WC_SYMBOL_UNKEPT)
		hit->unkept[walk->depth] = key;
	hit->key.frames[walk->depth++] = symbol;
}

static void rewind(struct wc_walk *walk)
{
	wc_walk_reset(walk);
	walk->cursor = walk->origin.cursor;
	wc_cursor_bound(&walk->cursor);
	walk->inner = walk->origin.function;
	walk->depth = !!walk->origin.function;
}

/* A return hook stands where a return address should: get the real one, and try again. */
static void recover(struct wc_walk *walk)
{
	unsigned long ip;

	if (IS_ENABLED(CONFIG_X86_64)) {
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
 * A tracer's frames are dropped where they lie between us and the target, and
 * where an interrupt broke into them, along with whatever the tracer had called.
 * Anywhere else the tracer really is the caller.
 */
static bool drop(struct wc_walk *walk, const struct wc_site *site)
{
	/* A BPF trampoline is called from the first bytes of the function that it calls. */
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

/* Adds the frame at the cursor, whatever it is. Returns its site, or NULL to be called again. */
static const struct wc_site *visit(struct wc_hit *hit)
{
	struct wc_walk *walk = &hit->walk;
	bool is_return = walk->step == WC_STEP_RETURN;
	unsigned long ip = walk->cursor.ip;
	const struct wc_site *site;
	u32 tail;

	site = wc_sites_get(hit, ip ^ (is_return ? WC_KEY_RETURN : WC_KEY_EXACT));
	if (site->flags & WC_SITE_RETURN_HOOK || drop(walk, site)) {
		if (++walk->detours > WC_WALK_MAX)
			walk->step = WC_STEP_CUT;
		else if (site->flags & WC_SITE_RETURN_HOOK)
			recover(walk);
		else
			return site;
		return NULL;
	}
	if (site->callee > WC_CALLEE_FLAGGED && walk->inner && site->callee != walk->inner) {
		tail = wc_sites_tail_symbol(hit, ip, site->callee, walk->inner);
		if (tail != WC_SYMBOL_UNKNOWN)
			push(hit, tail, site->callee ^ WC_KEY_TAIL);
	}
	push(hit, site->symbol, site->key);
	/* An interrupted function may have no frame record yet, and then its caller is missed. */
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

void wc_walk_proceed(struct wc_hit *hit, unsigned int want, const struct wc_site *site)
{
	struct wc_walk *walk = &hit->walk;

	for (;;) {
		if (site)
			step(walk, site);
		if (!wc_walk_wants_more(walk, want))
			return;
		site = NULL;
		if (can_glide(walk))
			site = wc_walk_glide(hit, walk->cursor, walk->inner, walk->depth, want);
		if (!site && wc_walk_wants_more(walk, want))
			site = visit(hit);
	}
}

void wc_walk_begin_slowly(struct wc_hit *hit, unsigned int want, bool name_entry)
{
	struct wc_walk *walk = &hit->walk;
	u64 key = walk->origin.function ^ WC_KEY_EXACT;

	rewind(walk);
	if (walk->origin.function && name_entry) {
		walk->depth = 0;
		push(hit, wc_sites_get(hit, key)->symbol, key);
	}
	if (walk->origin.kind == WC_FROM_NOWHERE)
		walk->step = WC_STEP_CUT;
	else if (!WC_OWN_UNWINDER)
		walk->step = wc_kernel_begin(walk);
	wc_walk_proceed(hit, want, NULL);
}

void wc_walk_rebase(struct wc_hit *hit, unsigned long ret)
{
	struct wc_origin *origin = &hit->walk.origin;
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
		site = wc_sites_get(hit, cursor.ip);
		if (!wc_cursor_glide(&cursor, site) &&
		    wc_cursor_step(&cursor, site, &regs) != WC_STEP_RETURN)
			break;
	}
	origin->kind = WC_FROM_NOWHERE;
}
