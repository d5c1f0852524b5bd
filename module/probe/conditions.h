/* SPDX-License-Identifier: GPL-2.0-only */
/* Evaluates if=. Its comparisons form a graph, in which each leads to a later one or to the end. */
#ifndef WC_PROBE_CONDITIONS_H
#define WC_PROBE_CONDITIONS_H

#include "operand.h"

/* What a comparison gives. Each fits in two bits. */
enum wc_outcome { WC_FALSE, WC_TRUE, WC_FAULT, WC_UNDECIDED };

/* How the rest of a text is matched, once it has begun with the constant's literal part. */
enum wc_rest { WC_REST_NONE, WC_REST_ANY, WC_REST_GLOB, WC_REST_SYMBOL };

/* Numbers are compared by one branch-free range check, which includes the cast to their type. */
struct wc_condition {
	struct wc_operand operand;
	u64 mask, sign, least, span;
	const struct wc_condition *next[2];	/* by outcome; NULL accepts, WC_REJECTED rejects */
	bool is_word;				/* a number that one load reads */
	u8 rest;				/* enum wc_rest */
	u16 literal;				/* bytes of @pattern before any wildcard */
	const char *pattern;
};

#define WC_REJECTED ((const struct wc_condition *)1)

static __always_inline bool wc_condition_holds(const struct wc_condition *test, u64 value)
{
	return ((value & test->mask) ^ test->sign) - test->least <= test->span;
}

/* In a hit. Compares any operand. This overwrites the frames of the hit's key. */
enum wc_outcome wc_condition_test(const struct wc_condition *test, struct wc_hit *hit);

/**
 * wc_conditions_pass() - Evaluate a condition
 * @first: its first comparison, or NULL
 * @hit: the current hit
 * @stats: where a hit that does not pass is counted, as filtered or as lost
 * @has_early: wc_conditions_begin() has made some of the comparisons; a constant
 * @early: what that gave
 *
 * Context: In a hit.
 * Return: true if the condition holds.
 */
static __always_inline bool wc_conditions_pass(const struct wc_condition *first, struct wc_hit *hit,
					       struct wc_hit_stats *stats, bool has_early,
					       u32 early)
{
	const struct wc_condition *test = first;
	enum wc_outcome outcome;

	while ((unsigned long)test > (unsigned long)WC_REJECTED) {
		if (has_early && !wc_operand_is_late(&test->operand))
			outcome = early >> 2 * (test - first) & 3;
		else if (likely(test->is_word))
			outcome = wc_condition_holds(test, wc_operand_word(&test->operand, hit));
		else
			outcome = wc_condition_test(test, hit);
		if (unlikely(outcome > WC_TRUE)) {
			wc_hit_stats_add(stats, outcome == WC_FAULT ? WC_LOST_FAULT : WC_LOST_CUT,
					 1);
			return false;
		}
		test = test->next[outcome];
	}
	if (test)
		wc_hit_stats_add(stats, WC_HITS_FILTERED, 1);
	return !test;
}

/**
 * wc_conditions_begin() - Make the comparisons of arguments, at a function's entry
 * @first: the first comparison of a condition that also reads retval or duration
 * @hit: the current hit
 * @early: receives their outcomes
 *
 * Context: In a hit.
 * Return: false if the condition fails whatever the return brings.
 */
bool wc_conditions_begin(const struct wc_condition *first, struct wc_hit *hit, u32 *early);

/**
 * wc_conditions_bind() - Set up the comparisons of a line's if=
 * @conditions: room for @spec->nr_tests of them
 * @spec: the parsed line, which must outlive them
 * @tap: the tap whose arguments or fields they read; not yet attached
 * @why: receives the reason for a failure
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0; -ENOENT if the target, or a function that a constant names, does not exist; or
 * another negative errno.
 */
int wc_conditions_bind(struct wc_condition *conditions, const struct wc_spec *spec,
		       struct wc_tap *tap, struct wc_refusal *why);

#endif
