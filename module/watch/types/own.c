// SPDX-License-Identifier: GPL-2.0-only
/* A user's own watch: watch NAME acquire=TARGET release=TARGET key=OPERAND. */
#include "../holds.h"
#include "own.h"

static void on_acquire(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	const struct wc_spec *spec = watch->entry.spec;
	struct wc_change change = { .value = 1 };
	s64 key;

	if (!wc_watch_admits(watch, hit) || !wc_own_read(tap, hit, &spec->key, &key) ||
	    (wc_spec_has(spec, VALUE) && !wc_own_read(tap, hit, &spec->values[0], &change.value)))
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

	if (!wc_own_read(tap, hit, &watch->entry.spec->release_key, &key))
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

int wc_own_bind(struct wc_watch *watch, struct wc_refusal *why)
{
	struct wc_tap *acquire = &watch->entry.taps[WC_OWN_ACQUIRE],
		      *release = &watch->entry.taps[WC_OWN_RELEASE];
	struct wc_spec *spec = watch->entry.spec;
	int err;

	if (!wc_spec_has(spec, RELEASE_KEY))
		spec->release_key = spec->key;
	acquire->target = spec->acquire;
	acquire->no_clones = wc_spec_has(spec, NOCLONES);
	release->target = spec->release;
	release->no_clones = acquire->no_clones;
	if (spec->nr_values > 1)
		return wc_refuse(why, -EINVAL, "a watch has one value");
	err = bind(&spec->key, acquire, why) ?: bind(&spec->release_key, release, why);
	return err || !spec->nr_values ? err : bind(&spec->values[0], acquire, why);
}

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	watch->entry.taps[WC_OWN_ACQUIRE].hit = on_acquire;
	watch->entry.taps[WC_OWN_RELEASE].hit = on_release;
	return wc_own_bind(watch, why);
}

/* The value of key= may be a kernel address. It is not hashed, because root asked for it. */
void wc_own_name(u64 key, char name[WC_OBJECT_NAME_SIZE])
{
	snprintf(name, WC_OBJECT_NAME_SIZE, key > U32_MAX ? "%#llx" : "%llu", key);
}

static void name_object(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE])
{
	wc_own_name(hold->object, name);
}

const struct wc_watch_type wc_own_watch = {
	.shape = WC_SHAPE_KEYED,
	.size = WC_OWN_SIZE,
	.options = WC_OWN_OPTIONS,
	.nr_hooks = WC_OWN_TAPS,
	.prepare = prepare,
	.name_object = name_object,
};
