// SPDX-License-Identifier: GPL-2.0-only
/* A user's own watch with the option "counted": its acquires are gets, and its releases puts. */
#include "../unlisted.h"
#include "own.h"

/* What on_call() saves for on_return(). */
struct saved {
	s64 key;
	struct wc_row *row;	/* NULL if the filter left the call out */
	u32 early;		/* from wc_conditions_begin() */
};

static __always_inline struct wc_count_call call_on(struct wc_watch *watch, s64 key,
						    struct wc_row *row)
{
	/* A key names itself, so any subject will do. */
	return (struct wc_count_call){
		.object = wc_compat_untagged(key), .subject = watch, .row = row,
	};
}

/* The caller, or NULL if the filter leaves the call out. */
static __always_inline struct wc_row *caller_of(struct wc_watch *watch, struct wc_hit *hit)
{
	struct wc_entry *entry = &watch->entry;

	if (unlikely(entry->filter.active) && !wc_filter_passes(&entry->filter, hit, &entry->stats))
		return NULL;
	return wc_watch_caller(watch, hit);
}

static __always_inline void get(struct wc_watch *watch, struct wc_hit *hit, s64 key,
				struct wc_row *row)
{
	const struct wc_count_call call = call_on(watch, key, row);

	if (likely(row))
		wc_counted_get(watch, hit, &call, WC_COUNT_UNKNOWN);
	else
		wc_unlisted_filtered(watch, hit, &call);
}

static void on_get(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	s64 key;

	if (wc_own_read(tap, hit, &watch->entry.spec->key, &key))
		get(watch, hit, key, caller_of(watch, hit));
}

static bool on_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	const struct wc_operand *key = &watch->entry.spec->key;
	const struct wc_filter *filter = &watch->entry.filter;
	struct saved *saved = (struct saved *)call;

	if (filter->has_early && !wc_conditions_begin(filter->late, hit, &saved->early)) {
		wc_hit_stats_add(tap->stats, WC_HITS_SEEN, 1);
		wc_hit_stats_add(tap->stats, WC_HITS_FILTERED, 1);
		return false;
	}
	if (!wc_operand_is_late(key) && !wc_own_read(tap, hit, key, &saved->key))
		return false;
	saved->row = caller_of(watch, hit);
	return true;
}

/* A condition on the result says which calls succeed, so one that it rejects has no put. */
static void on_return(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
		      unsigned long result)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	const struct wc_operand *operand = &watch->entry.spec->key;
	const struct wc_filter *filter = &watch->entry.filter;
	const struct saved *saved = (const struct saved *)call;
	s64 key = saved->key;

	hit->result.value = result;
	hit->data = &hit->result;
	if (!wc_conditions_pass(filter->late, hit, tap->stats, filter->has_early, saved->early))
		wc_hit_stats_add(tap->stats, WC_HITS_SEEN, 1);
	else if (!wc_operand_is_late(operand) || wc_own_read(tap, hit, operand, &key))
		get(watch, hit, key, saved->row);
}

static void on_put(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_count_call call;
	s64 key;

	if (!wc_own_read(tap, hit, &watch->entry.spec->release_key, &key))
		return;
	call = call_on(watch, key, NULL);
	wc_unlisted_put(watch, hit, &call);
}

static bool is_named(const struct wc_operand *operand, const char *name)
{
	return operand->field && !strcmp(operand->field, name);
}

/* Is @name the key, or in the condition? */
static bool uses(const struct wc_spec *spec, const char *name)
{
	bool found = is_named(&spec->key, name);
	unsigned int i;

	for (i = 0; i < spec->nr_tests; i++)
		found |= is_named(&spec->tests[i].operand, name);
	return found;
}

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	struct wc_tap *acquire = &watch->entry.taps[WC_OWN_ACQUIRE];
	const struct wc_spec *spec = watch->entry.spec;

	if (spec->nr_values)
		return wc_refuse(why, -EINVAL,
				 "each get of a counted watch counts 1, so it takes no value=");
	watch->entry.taps[WC_OWN_RELEASE].hit = on_put;
	acquire->target = spec->acquire;
	if (!wc_tap_is_function(acquire) || !uses(spec, "retval")) {
		acquire->hit = on_get;
		return wc_own_bind(watch, why);
	}
	if (uses(spec, "duration"))
		return wc_refuse(why, -EINVAL, "only a probe has duration");
	if (is_named(&spec->key, "retval") && !wc_spec_has(spec, RELEASE_KEY))
		return wc_refuse(why, -EINVAL, "key=retval needs a release_key=");
	acquire->called = on_call;
	acquire->returned = on_return;
	acquire->call_size = sizeof(struct saved);
	return wc_own_bind(watch, why);
}

static void label_object(u64 object, const void *subject, struct wc_label *label)
{
	wc_own_name(object, label->name);
	label->instance[0] = '\0';
}

const struct wc_watch_type wc_own_counted_watch = {
	.shape = WC_SHAPE_COUNTED,
	.size = WC_OWN_SIZE,
	.options = WC_OWN_OPTIONS | WC_OPT(COUNTED),
	.nr_hooks = WC_OWN_TAPS,
	.prepare = prepare,
	.label_object = label_object,
};
