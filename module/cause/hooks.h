/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The hooks on the start and end of callbacks, which are always attached, and those on
 * hand-offs, which are attached only while a probe or watch has the option cause.
 */
#ifndef WC_CAUSE_HOOKS_H
#define WC_CAUSE_HOOKS_H

#include "../base/refusal.h"

/**
 * wc_causes_get() - Follow hand-offs, for one more user
 * @depth: how many frames of each cause's stack this user wants
 * @why: receives the reason for a failure
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_causes_get(unsigned int depth, struct wc_refusal *why);

/**
 * wc_causes_put() - Stop following hand-offs, if this was the last user
 *
 * Context: Sleeps, under wc_mutex. No hit may reach the user any more, and its rows must be
 * freed, along with those of the causes, by a wc_counts_settle() under the same hold.
 */
void wc_causes_put(void);

/* Under wc_mutex. */
bool wc_causes_are_followed(void);

/**
 * wc_causes_init() - Attach the hooks on callbacks
 * @pending: the number of pending hand-offs to have room for, when they are followed
 *
 * Context: Sleeps. Takes wc_mutex.
 * Return: 0 or a negative errno. Call wc_causes_cleanup() either way.
 */
int wc_causes_init(unsigned int pending);
void wc_causes_cleanup(void);

#endif
