// SPDX-License-Identifier: GPL-2.0-only
/*
 * Takes frames from stack_trace_save(). This serves every walk where we have no unwinder
 * of our own, and walks on arm64 that meet a return address replaced by function_graph or
 * a kretprobe.
 */
#include <linux/stacktrace.h>

#include "../compat/kprobes.h"
#include "kernel.h"

/* A function's hook lies within this many bytes of its start. */
#define WC_HOOK_REACH 16

static bool is_origin(const struct wc_origin *origin, unsigned long ip)
{
	if (origin->function)
		return ip - origin->function <= WC_HOOK_REACH;
	return ip == origin->cursor.ip;
}

static enum wc_step take(struct wc_walk *walk)
{
	struct wc_saved_stack *saved = &walk->scratch->saved;

	if (saved->next == saved->count)
		return saved->count == ARRAY_SIZE(saved->ips) ? WC_STEP_CUT : WC_STEP_END;
	walk->cursor.ip = saved->ips[saved->next++];
	return WC_STEP_RETURN;
}

enum wc_step wc_kernel_begin(struct wc_walk *walk)
{
	const struct wc_origin *origin = &walk->origin;
	struct wc_saved_stack *saved = &walk->scratch->saved;
	unsigned long ret = origin->cursor.ip;

	saved->count = stack_trace_save(saved->ips, ARRAY_SIZE(saved->ips), 0);
	/* The number of frames between us and the origin varies, so find it by address. */
	for (saved->next = 0; saved->next < saved->count; saved->next++)
		if (is_origin(origin, saved->ips[saved->next]))
			break;
	if (take(walk) != WC_STEP_RETURN)
		return WC_STEP_CUT;
	if (!origin->function)
		return WC_STEP_RETURN;
	if (origin->kind == WC_FROM_FTRACE)
		return take(walk);
	/* At a breakpoint the caller is only in the link register, so the saved stack lacks it. */
	walk->cursor.ip = wc_compat_kretprobe_origin(ret, origin->cursor.fp) ?: ret;
	return ret ? WC_STEP_RETURN : WC_STEP_CUT;
}

enum wc_step wc_kernel_step(struct wc_walk *walk, const struct wc_site *site)
{
	enum wc_step step = take(walk);

	return step == WC_STEP_RETURN && site->flags & WC_SITE_ENTRY ? WC_STEP_INTERRUPTED : step;
}
