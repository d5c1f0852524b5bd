// SPDX-License-Identifier: GPL-2.0-only
/*
 * A hit in f.part.0 is a new call if the head of f was inlined into its caller,
 * but belongs to a call that is already counted if it came from f itself. In the
 * second case f is usually the next frame: it is on the stack, or the walk has
 * reconstructed it after a tail call. The walk cannot reconstruct f if f was
 * called through a pointer, or was itself tail-called. So each entry to f also
 * leaves a note, and a part that is entered with the same stack pointer and the
 * same caller consumes the note and is not counted.
 */
#include <linux/jhash.h>
#include <linux/slab.h>

#include "../base/mutex.h"
#include "../count/capture.h"
#include "../symbol/names.h"
#include "parts.h"

#define WC_NOTE_BITS 8

struct wc_parts {
	struct list_head node;
	/* Hashed by stack pointer, not per CPU: the task may migrate between the two hits. */
	unsigned long notes[1 << WC_NOTE_BITS];
};

/* Guarded by wc_mutex. */
static LIST_HEAD(retired);

static bool called_by_whole(struct wc_hit *hit, u32 stem)
{
	const char *caller = wc_walk_name(&hit->walk, 1);

	return wc_name_stem_hash(caller) == stem && !(wc_name_flags(caller) & WC_NAME_PART);
}

bool wc_parts_admit(struct wc_parts *parts, struct wc_hit *hit, u32 stem, bool is_part)
{
	unsigned long sp = hit->walk.origin.cursor.sp;
	unsigned long *slot = &parts->notes[hash_long(sp, WC_NOTE_BITS)], note;

	if (!wc_capture_level_1(hit))
		return true;
	note = sp ^ jhash_2words(stem, hit->key.frames[1], 0);
	if (!is_part) {
		WRITE_ONCE(*slot, note);
		return true;
	}
	if (READ_ONCE(*slot) != note)
		return !called_by_whole(hit, stem);
	WRITE_ONCE(*slot, 0);
	return false;
}

int wc_parts_enable(struct wc_parts **parts)
{
	lockdep_assert_held(&wc_mutex);
	/* Pairs with the dependent reads in wc_link_admits(). */
	smp_store_release(parts, kzalloc(sizeof(**parts), GFP_KERNEL));
	return *parts ? 0 : -ENOMEM;
}

void wc_parts_retire(struct wc_parts *parts)
{
	lockdep_assert_held(&wc_mutex);
	if (parts)
		list_add(&parts->node, &retired);
}

void wc_parts_reclaim(void)
{
	struct wc_parts *parts, *next;

	lockdep_assert_held(&wc_mutex);
	list_for_each_entry_safe(parts, next, &retired, node)
		kfree(parts);
	INIT_LIST_HEAD(&retired);
}
