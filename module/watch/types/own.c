// SPDX-License-Identifier: GPL-2.0-only
/* A user's own watch: watch NAME acquire=TARGET release=TARGET key=OPERAND. */
#include "../../compat/memory.h"
#include "../../probe/operand.h"
#include "../holds.h"

enum { RELEASE, ACQUIRE, NR_TAPS };

static bool read(struct wc_tap *tap, struct wc_hit *hit, const struct wc_operand *operand,
		 s64 *value)
{
	if (wc_operand_read(operand, hit)) {
		*value = hit->operand;
		return true;
	}
	wc_hit_stats_add(tap->stats, WC_HITS_SEEN, 1);
	wc_hit_stats_add(tap->stats, WC_LOST_FAULT, 1);
	return false;
}

static void on_acquire(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	const struct wc_spec *spec = watch->entry.spec;
	struct wc_change change = { .value = 1 };
	s64 key;

	if (!wc_watch_admits(watch, hit) || !read(tap, hit, &spec->key, &key) ||
	    (wc_spec_has(spec, VALUE) && !read(tap, hit, &spec->values[0], &change.value)))
		return;
	change.object = wc_compat_untagged(key);
	change.row = wc_watch_caller(watch, hit);
	wc_holds_acquire(watch, hit, &change);
}

static void on_release(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_change change = {};
	s64 key;

	if (!read(tap, hit, &watch->entry.spec->release_key, &key))
		return;
	change.object = wc_compat_untagged(key);
	wc_holds_release(watch, hit, &change, WC_RELEASE_BY_CALLER);
}

static int bind(struct wc_operand *operand, struct wc_tap *tap, struct wc_refusal *why)
{
	int err = wc_operand_bind(operand, tap, why);

	if (!err && wc_operand_is_text(operand))
		return wc_refuse(why, -EINVAL, "a watch's keys and value are numbers");
	return err;
}

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	struct wc_tap *acquire = &watch->entry.taps[ACQUIRE],
		      *release = &watch->entry.taps[RELEASE];
	struct wc_spec *spec = watch->entry.spec;
	int err;

	if (!wc_spec_has(spec, RELEASE_KEY))
		spec->release_key = spec->key;
	acquire->target = spec->acquire;
	acquire->hit = on_acquire;
	acquire->no_clones = wc_spec_has(spec, NOCLONES);
	release->target = spec->release;
	release->hit = on_release;
	release->no_clones = acquire->no_clones;
	if (spec->nr_values > 1)
		return wc_refuse(why, -EINVAL, "a watch has one value");
	err = bind(&spec->key, acquire, why) ?: bind(&spec->release_key, release, why);
	return err || !spec->nr_values ? err : bind(&spec->values[0], acquire, why);
}

/* The value of key= may be a kernel address. It is not hashed, because root asked for it. */
static void name_object(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE])
{
	snprintf(name, WC_OBJECT_NAME_SIZE, hold->object > U32_MAX ? "%#llx" : "%llu",
		 hold->object);
}

const struct wc_watch_type wc_own_watch = {
	.shape = WC_SHAPE_KEYED,
	.size = 16384,
	.options = WC_OPTS_TASK | WC_OPT(ACQUIRE) | WC_OPT(RELEASE) | WC_OPT(KEY) |
		   WC_OPT(RELEASE_KEY) | WC_OPT(VALUE) | WC_OPT(IF) | WC_OPT(NOCLONES),
	.nr_hooks = NR_TAPS,
	.prepare = prepare,
	.name_object = name_object,
};
