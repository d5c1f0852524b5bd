/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The kinds of reference on a module, which the function that takes or drops one tells apart.
 * Each kind has its own parts of the count, so a file's close never ends a driver's own get.
 */
#ifndef WC_WATCH_MODULES_KINDS_H
#define WC_WATCH_MODULES_KINDS_H

#include "../watch.h"

/* A census that finds too few references to go round serves the kinds in this order. */
enum wc_ref_kind {
	WC_REF_DERIVED,		/* the loader's and our own: never seen, and always provable */
	WC_REF_OTHER,
	WC_REF_FILE,		/* an open file's, socket's or block device's */
	WC_REF_MOUNT,		/* a superblock's, on its file system */
	WC_REF_CONTEXT,		/* that of a mount that is being set up */
	WC_NR_REF_KINDS
};

/*
 * A part's handle has a kind, a process and an owner. The gets that a process was seen to make
 * have no owner. WC_REF_OTHER has one part for all processes, which has what is unexplained too.
 */
#define WC_REF_KIND_SHIFT	56
#define WC_REF_TGID_SHIFT	32
#define WC_REF_TGID_MASK	GENMASK(WC_REF_KIND_SHIFT - WC_REF_TGID_SHIFT - 1, 0)
#define WC_REF_OTHER_PART	((u64)WC_REF_OTHER << WC_REF_KIND_SHIFT)

static inline u64 wc_ref_part(enum wc_ref_kind kind, pid_t tgid)
{
	return (u64)kind << WC_REF_KIND_SHIFT | (u64)(tgid & WC_REF_TGID_MASK) << WC_REF_TGID_SHIFT;
}

static inline u64 wc_ref_without_owner(u64 handle)
{
	return handle >> WC_REF_TGID_SHIFT << WC_REF_TGID_SHIFT;
}

static inline enum wc_ref_kind wc_ref_kind_in(u64 handle)
{
	return handle >> WC_REF_KIND_SHIFT;
}

/* The functions to look past for a caller, as plumbing.c has them. */
extern const char * const wc_ref_plumbing[];

/**
 * wc_ref_kind_of() - Find the kind of the reference that is being taken or dropped
 * @hit: a hit on module_get or module_put, whose key is spoilt
 * @ip: the return address that the tracepoint was given
 * @direct: receives the direct caller's symbol, or WC_SYMBOL_UNKEPT if only a walk can tell
 *
 * Context: In a hit.
 * Return: The kind.
 */
enum wc_ref_kind wc_ref_kind_of(struct wc_hit *hit, unsigned long ip, u32 *direct);

/* Drops what is cached by symbol id, before a sweep lets ids be reused. Under wc_mutex. */
void wc_ref_kinds_forget(void);

/* Under wc_mutex, before the first hit and after the last. The first returns 0 or -ENOMEM. */
int wc_ref_kinds_init(void);
void wc_ref_kinds_cleanup(void);

#endif
