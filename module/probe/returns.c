// SPDX-License-Identifier: GPL-2.0-only
/*
 * A call's key is made at its entry, and is saved with the call. No row is taken until the
 * return, so calls that the condition rejects fill no table, and clearing loses none.
 */
#include "../base/clock.h"
#include "../hook/attach.h"
#include "../symbol/names.h"
#include "returns.h"

/* Calls under way in each function. A phone has a few thousand threads. */
#define WC_CALLS	8192
#define WC_GLOB_CALLS	256

struct saved {
	u64 began;
	u32 early;		/* from wc_conditions_begin() */
	u32 handler;		/* this and the next three are from struct wc_sighting */
	u16 depth;
	u8 first;
	u8 context;
	bool overflows;		/* a name in its key could not be kept */
	bool faulted;		/* a value could not be read, which is a loss if the call counts */
	u64 words[];		/* each value, and then the key from @first on */
};

static __always_inline unsigned int nr_values(const struct wc_probe *probe, unsigned int known)
{
	return known == WC_ANY ? probe->values.count : !!(known & WC_VALUE);
}

static __always_inline void copy_key(void *to, const void *from, const struct wc_sighting *seen)
{
	unsigned long pairs = wc_key_pairs(seen->depth) - seen->first;
	const struct wc_key_pair *pair = from, *end = pair + pairs;
	struct wc_key_pair *copy = to;

	if (__builtin_constant_p(pairs)) {
		__builtin_memcpy(to, from, pairs * sizeof(*pair));
		return;
	}
	do {
		*copy++ = *pair++;
		/* Most keys are too short for a call to memcpy() to pay. */
		OPTIMIZER_HIDE_VAR(pair);
	} while (pair != end);
}

static __always_inline struct wc_key_pair *key_from(struct wc_key *key, unsigned int first)
{
	return (struct wc_key_pair *)key + first;
}

/* Reads the values that are @late, or those that are not. Returns false on a fault. */
static __always_inline bool read_values(struct wc_probe *probe, struct wc_hit *hit,
					unsigned int known, bool late, s64 *numbers,
					struct wc_sighting *seen)
{
	const struct wc_values *values = &probe->values;
	bool has_text = wc_probe_work(probe, known) & WC_TEXT;
	unsigned int i;

	for (i = has_text; i < nr_values(probe, known); i++)
		if (wc_operand_is_late(&values->of[i]) == late &&
		    !wc_values_read(values, hit, i, numbers))
			return false;
	return !has_text || wc_operand_is_late(&values->of[0]) != late ||
	       wc_values_read_text(values, hit, &seen->depth);
}

static void forget_unkept(u32 *symbol)
{
	if (*symbol == WC_SYMBOL_UNKEPT)
		*symbol = WC_SYMBOL_UNKNOWN;
}

/* A symbol with no id can be named only in the hit that found it. */
static noinline bool keep_names(struct wc_probe *probe, struct wc_hit *hit)
{
	unsigned int i;

	if (wc_counts_keep_names(hit, READ_ONCE(probe->entry.tally)))
		return true;
	forget_unkept(&hit->key.caller);
	forget_unkept(&hit->key.target);
	for (i = 0; i < hit->key.depth; i++)
		forget_unkept(&hit->key.frames[i]);
	return false;
}

/* In the copies for known work, by= has only value and duration. So it waits for the return. */
static __always_inline bool splits_late(unsigned int known)
{
	return known != WC_ANY && known & WC_BY;
}

static __always_inline bool called(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call,
				   unsigned int known)
{
	struct wc_probe *probe = wc_tap_probe(tap);
	const struct wc_filter *filter = &probe->entry.filter;
	struct saved *saved = (struct saved *)call;
	struct wc_sighting seen = {};

	if (filter->active && !wc_filter_passes(filter, hit, &probe->entry.stats))
		return false;
	if (unlikely(filter->has_early) && !wc_conditions_begin(filter->late, hit, &saved->early)) {
		wc_hit_stats_add(&probe->entry.stats, WC_HITS_FILTERED, 1);
		return false;
	}
	wc_probe_identify(probe, hit, splits_late(known) ? known & ~WC_BY : known, 0, &seen);
	saved->faulted = !read_values(probe, hit, known, false, (s64 *)saved->words, &seen);
	saved->overflows = unlikely(READ_ONCE(wc_symbols_ran_short)) && !keep_names(probe, hit);
	saved->handler = seen.handler;
	saved->depth = seen.depth;
	saved->first = seen.first;
	saved->context = seen.context;
	copy_key(saved->words + nr_values(probe, known), key_from(&hit->key, seen.first), &seen);
	if (probe->is_timed)
		saved->began = ktime_get_mono_fast_ns();
	return true;
}

static noinline bool passes_with_early(struct wc_probe *probe, struct wc_hit *hit, u32 early)
{
	return wc_conditions_pass(probe->entry.filter.late, hit, &probe->entry.stats, true, early);
}

/* A duration would give nearly every call a row, so a key has only its power of two. */
static __always_inline void complete_by(const struct wc_probe *probe, struct wc_key *key, s64 value,
					u64 duration)
{
	if (probe->by & WC_BY_DURATION)
		key->bucket = fls64(duration);
	if (!(probe->by & WC_BY_VALUE) || probe->values.has_text)
		return;
	key->value = probe->values.of[0].base == WC_BASE_DURATION ?
		     wc_bucket_start(fls64(duration)) : value;
}

static __always_inline void returned(struct wc_tap *tap, struct wc_hit *hit,
				     const struct wc_call *call, unsigned long value,
				     unsigned int known)
{
	struct wc_probe *probe = wc_tap_probe(tap);
	const unsigned int work = wc_probe_work(probe, known), count = nr_values(probe, known);
	const struct wc_filter *filter = &probe->entry.filter;
	const struct saved *saved = (const struct saved *)call;
	struct wc_sighting seen = { .first = WC_KEY_PAIR(tally) };
	struct wc_return *result = &hit->result;
	struct wc_tally *tally;
	unsigned int i;

	if (probe->is_timed)
		result->duration = wc_elapsed(saved->began, ktime_get_mono_fast_ns());
	result->value = value;
	hit->data = result;
	if (unlikely(filter->has_early) ? !passes_with_early(probe, hit, saved->early) :
	    !wc_conditions_pass(filter->late, hit, &probe->entry.stats, false, 0))
		return;

	if (known == WC_ANY) {
		seen.first = saved->first;
		seen.context = saved->context;
		seen.handler = saved->handler;
	}
	if (work & (WC_STACK | WC_TEXT))
		seen.depth = saved->depth;
	copy_key(key_from(&hit->key, seen.first), saved->words + count, &seen);
	for (i = 0; i < count; i++)
		hit->numbers[i] = saved->words[i];
	if (count &&
	    (saved->faulted || !read_values(probe, hit, known, true, hit->numbers, &seen))) {
		wc_hit_stats_add(&probe->entry.stats, WC_LOST_FAULT, 1);
		return;
	}
	if (splits_late(known)) {
		wc_key_clear_by(&hit->key);
		seen.first = WC_KEY_PAIR(value);
	}
	if (work & WC_BY)
		complete_by(probe, &hit->key, hit->numbers[0], result->duration);
	tally = READ_ONCE(probe->entry.tally);
	wc_probe_count(probe, hit, known, &seen,
		       unlikely(saved->overflows) ? &tally->overflow :
		       wc_counts_row(hit, tally, seen.first, seen.depth),
		       work & WC_VALUE ? hit->numbers[0] : 0, &result->duration);
}

/* As in probe.c, each common combination of work gets its own copy of both halves. */
#define HANDLERS(X)							\
	X(caller, 0)							\
	X(sum, WC_VALUE)						\
	X(split_sum, WC_BY | WC_VALUE)					\
	X(past, WC_SKIPS)						\
	X(past_split_sum, WC_SKIPS | WC_BY | WC_VALUE)			\
	X(stack_sum, WC_STACK | WC_VALUE)				\
	X(stack_split_sum, WC_STACK | WC_BY | WC_VALUE)			\
	X(any, WC_ANY)

#define DEFINE_HANDLERS(name, work)							\
static bool called_##name(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)	\
{											\
	return called(tap, hit, call, work);						\
}											\
											\
static void returned_##name(struct wc_tap *tap, struct wc_hit *hit,			\
			    const struct wc_call *call, unsigned long value)		\
{											\
	returned(tap, hit, call, value, work);						\
}
HANDLERS(DEFINE_HANDLERS)

#define LIST_HANDLERS(name, work) { work, called_##name, returned_##name },

static const struct {
	unsigned int work;
	typeof(called_any) *called;
	typeof(returned_any) *returned;
} handlers[] = { HANDLERS(LIST_HANDLERS) };

static bool needs_return(const struct wc_spec *spec)
{
	bool needs = spec->by & WC_BY_DURATION;
	unsigned int i;

	for (i = 0; i < spec->nr_values; i++)
		needs |= wc_operand_needs_return(&spec->values[i]);
	for (i = 0; i < spec->nr_tests; i++)
		needs |= wc_operand_needs_return(&spec->tests[i].operand);
	return needs;
}

int wc_returns_init(struct wc_probe *probe, struct wc_refusal *why)
{
	const struct wc_spec *spec = probe->entry.spec;
	struct wc_tap *tap = &probe->tap;

	if (wc_tap_is_function(tap) && needs_return(spec)) {
		tap->returned = returned_any;
		tap->max_calls = spec->calls ?:
				 strpbrk(tap->target, WC_GLOB_CHARS) ? WC_GLOB_CALLS : WC_CALLS;
	} else if (spec->by & WC_BY_DURATION) {
		return wc_refuse(why, -EINVAL, "by=duration needs a function");
	} else if (spec->calls) {
		return wc_refuse(why, -EINVAL, "calls= needs a function's retval or duration");
	}
	return 0;
}

static bool needs_time(const struct wc_probe *probe)
{
	const struct wc_filter *filter = &probe->entry.filter;
	bool needs = probe->by & WC_BY_DURATION || probe->work & WC_EMITS;
	unsigned int i;

	for (i = 0; i < probe->values.count; i++)
		needs |= probe->values.of[i].base == WC_BASE_DURATION;
	for (i = 0; i < probe->entry.spec->nr_tests; i++)
		needs |= filter->conditions[i].operand.base == WC_BASE_DURATION;
	return needs;
}

/* The longest key that @probe can have. */
static struct wc_sighting largest(const struct wc_probe *probe)
{
	struct wc_sighting most = {
		.first = probe->work & WC_BY ? WC_KEY_PAIR(comm) : WC_KEY_PAIR(tally),
		.depth = round_up(probe->entry.capture.depth, WC_PAIR_FRAMES),
	};

	if (probe->work & WC_CAUSE)
		most.first = WC_KEY_PAIR(cause);
	if (probe->work & WC_TEXT)
		most.depth += WC_TEXT_CUT / sizeof(u32);
	return most;
}

void wc_returns_prepare(struct wc_probe *probe)
{
	const struct wc_sighting most = largest(probe);
	unsigned int i, work = probe->by & (WC_BY_TASK | WC_BY_CPU) ? WC_ANY : probe->work;
	struct wc_tap *tap = &probe->tap;

	for (i = 0; handlers[i].work != work && handlers[i].work != WC_ANY; i++)
		;
	tap->called = handlers[i].called;
	tap->returned = handlers[i].returned;
	tap->call_size = sizeof(struct saved) + probe->values.count * sizeof(u64) +
			 (wc_key_pairs(most.depth) - most.first) * sizeof(struct wc_key_pair);
	probe->is_timed = needs_time(probe);
}

static void mark_call(struct wc_tap *tap, const struct wc_call *call)
{
	static struct wc_key key;	/* too large for the stack; guarded by wc_mutex */
	const struct saved *saved = (const struct saved *)call;
	const struct wc_probe *probe = wc_tap_probe(tap);
	struct wc_sighting seen = largest(probe);

	/* Another call may be overwriting this one, so keep within what any could have saved. */
	seen.first = clamp_t(unsigned int, READ_ONCE(saved->first), seen.first, WC_KEY_PAIR(tally));
	copy_key(key_from(&key, seen.first), saved->words + probe->values.count, &seen);
	wc_key_mark(&key);
	wc_symbols_mark(READ_ONCE(saved->handler));
}

void wc_returns_mark(struct wc_probe *probe)
{
	wc_tap_visit_calls(&probe->tap, mark_call);
}
