// SPDX-License-Identifier: GPL-2.0-only
/* Captures and stores the callers and stacks of hand-offs. */
#include "../count/capture.h"
#include "../count/counts.h"
#include "../count/interrupt.h"
#include "../symbol/jump_tables.h"
#include "../symbol/plumbing.h"
#include "origins.h"

/* These start each timer of a CPU that goes offline again, on another CPU. */
static const char * const mover_names[] = {
	"migrate_timer_list", "timers_dead_cpu", "migrate_hrtimer_list", "hrtimers_dead_cpu",
	"hrtimers_cpu_dying", NULL
};

/* Set under wc_mutex, while no hit uses them. */
static struct wc_capture capture;
static struct wc_skip *movers;
static struct wc_tally *tally;

static void end_stack(struct wc_key *key, unsigned int depth)
{
	key->depth = depth;
	wc_key_pad(key, depth);
}

static bool is_mover(struct wc_hit *hit)
{
	if (hit->key.caller == WC_SYMBOL_UNKNOWN)
		return false;
	/* The caller's frame may lie beyond the stack that is kept, and be padding by now. */
	swap(hit->key.frames[hit->caller_level], hit->key.caller);
	if (wc_capture_skips(hit, movers, hit->caller_level))
		return true;
	swap(hit->key.frames[hit->caller_level], hit->key.caller);
	return false;
}

bool wc_origins_capture(struct wc_hit *hit, enum wc_context context)
{
	u32 handler = context ? wc_interrupt_handler(hit) : WC_SYMBOL_UNKNOWN;
	const struct wc_walk *walk = &hit->walk;
	unsigned int own;

	wc_capture_walk(hit, &capture);
	/* What an interrupt broke into caused nothing, and would give each origin many rows. */
	own = walk->dispatcher ? walk->dispatcher + 1 : walk->boundary;
	if (context && own && own < hit->key.depth)
		end_stack(&hit->key, own);
	hit->key.first = wc_key_set_context(&hit->key, context, handler);
	return !is_mover(hit);
}

void wc_origins_name(struct wc_hit *hit, enum wc_context context, const void *function)
{
	struct wc_key *key = &hit->key;

	key->target = 0;
	key->caller = wc_function_symbol(hit, wc_jump_tables_follow((unsigned long)function));
	key->frames[0] = key->caller;
	end_stack(key, !!READ_ONCE(capture.depth));
	key->first = wc_key_set_context(key, context, key->caller);
}

bool wc_origins_store(struct wc_hit *hit, struct wc_cause *cause)
{
	const struct wc_row *row = wc_counts_row(hit, tally, hit->key.first, hit->key.depth);

	cause->origin = row->slot;
	if (hit->key.first == WC_KEY_PAIR(tally)) {
		memcpy(cause->comm, current->comm, sizeof(cause->comm));
		cause->pid = current->pid;
		cause->tgid = current->tgid;
	} else {
		memset(cause->comm, 0, sizeof(cause->comm));
		cause->pid = -1;
		cause->tgid = -1;
	}
	return row != &tally->overflow;
}

void wc_origins_deepen(unsigned int depth)
{
	if (depth > capture.depth)
		wc_capture_deepen(&capture, depth);
}

void wc_origins_forget(void)
{
	wc_skip_forget(capture.skip);
	wc_skip_forget(movers);
}

int wc_origins_init(void)
{
	/* Level 0, because a hand-off's tracepoint may have been inlined into its caller. */
	capture = (struct wc_capture){ .skip = wc_skip_new(NULL, wc_plumbing_handoffs) };
	movers = wc_skip_new(NULL, mover_names);
	tally = wc_tally_new(NULL, 0, true);
	wc_capture_prepare(&capture, false);
	return capture.skip && movers && tally ? 0 : -ENOMEM;
}

void wc_origins_cleanup(void)
{
	wc_tally_retire(tally);
	wc_skip_free(capture.skip);
	wc_skip_free(movers);
	tally = NULL;
	capture.skip = NULL;
	movers = NULL;
}
