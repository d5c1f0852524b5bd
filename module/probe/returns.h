/* SPDX-License-Identifier: GPL-2.0-only */
/* A probe that reads retval or duration, and so counts each call when it returns. */
#ifndef WC_PROBE_RETURNS_H
#define WC_PROBE_RETURNS_H

#include "steps.h"

/**
 * wc_returns_init() - Make a probe's tap follow returns, if its line needs that
 * @probe: the probe, whose tap has its target
 * @why: receives the reason for a failure
 *
 * Context: Under wc_mutex, before the operands are bound.
 * Return: 0 or -EINVAL.
 */
int wc_returns_init(struct wc_probe *probe, struct wc_refusal *why);

/* Under wc_mutex. Completes a tap that follows returns, once the probe's work is known. */
void wc_returns_prepare(struct wc_probe *probe);

/* Under wc_mutex. Keeps the symbols of @probe's calls under way through the current sweep. */
void wc_returns_mark(struct wc_probe *probe);

#endif
