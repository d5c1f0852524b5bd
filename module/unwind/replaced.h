/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The return addresses that our own kretprobes have replaced. Before Linux 5.16 the kernel's
 * unwinder cannot find them, so a stack would end at the first call that is being followed.
 */
#ifndef WC_UNWIND_REPLACED_H
#define WC_UNWIND_REPLACED_H

#include "walk_state.h"

#ifndef WC_HAVE_KRETPROBE_UNWIND

/* In a hit at a function's entry. Notes its return address, and sets *@frame for the drop. */
void wc_replaced_add(struct wc_walk *walk, unsigned long *frame);

/* In a kretprobe's handler. The current task's call at @frame has returned. */
void wc_replaced_drop(unsigned long frame);

/* In a hit. The address that a trampoline replaced at @cursor on our own stack, or 0. */
unsigned long wc_replaced_find(const struct wc_cursor *cursor);

/**
 * wc_replaced_get() - Begin to keep return addresses, for one more kretprobe
 *
 * Undo it with wc_replaced_put(), once the kretprobe is unregistered.
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or -ENOMEM.
 */
int wc_replaced_get(void);
void wc_replaced_put(void);

#else

static inline void wc_replaced_add(struct wc_walk *walk, unsigned long *frame) {}
static inline void wc_replaced_drop(unsigned long frame) {}
static inline unsigned long wc_replaced_find(const struct wc_cursor *cursor) { return 0; }
static inline int wc_replaced_get(void) { return 0; }
static inline void wc_replaced_put(void) {}

#endif

#endif
