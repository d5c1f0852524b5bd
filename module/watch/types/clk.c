// SPDX-License-Identifier: GPL-2.0-only
/*
 * clk: who prepared or enabled a clock, and did not undo it.
 *
 * A clock is two objects: its enable count at the address of its core, and its prepare count
 * one byte on. Each has a part for the consumers, and one for each child that needs it.
 */
#include <linux/clk.h>

#include "../../base/peek.h"
#include "../counted.h"
#include "clk_core.h"

#if defined(CONFIG_COMMON_CLK) && defined(WC_KRETPROBE)

enum count { ENABLES, PREPARES };

/* The handles of the parts. That of a child is its address. */
enum { CONSUMERS, CRITICAL };

/* The kernel has yet to add @step. */
static __always_inline struct wc_count_call call_on(const struct clk *clk, enum count count,
						    int step, struct wc_row *row)
{
	const struct clk_core *core = wc_clk_core(clk);

	return (struct wc_count_call){
		.object = (unsigned long)core + count,
		.subject = core,
		.handle = CONSUMERS,
		.via = (unsigned long)clk,
		.kernel_count = READ_ONCE(wc_clk_member(core, int, counts[count])) + step,
		.row = row,
	};
}

/*
 * Link-time optimisation inlines the single calls into the bulk ones. There the bulk calls
 * have hooks of their own, and any single call that they still make is ignored.
 */
#define WC_HOOKS_BULK		IS_ENABLED(CONFIG_LTO_CLANG)
#define WC_BULK_FUNCTION(name) \
	.function = WC_HOOKS_BULK ? __stringify(name) : NULL, .optional = true

static const char * const bulk_calls[] = {
	"clk_bulk_enable", "clk_bulk_disable", "clk_bulk_prepare", "clk_bulk_unprepare", NULL
};

static bool before_get(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *noted)
{
	struct wc_watch *watch = wc_tap_watch(tap);

	noted->args[0] = wc_hit_arg(hit, 0);
	noted->args[1] = wc_hit_arg(hit, 1);
	noted->row = WC_HOOKS_BULK ? wc_watch_outer_caller(watch, hit, bulk_calls) :
				     wc_watch_caller(watch, hit);
	return noted->row;
}

/* A get can fail, so it is recorded when it returns. */
static __always_inline void get(struct wc_tap *tap, struct wc_hit *hit, const struct clk *clk,
				enum count count, struct wc_row *row)
{
	struct wc_count_call call;

	if (!clk)
		return;
	call = call_on(clk, count, 0, row);
	wc_counted_get(wc_tap_watch(tap), hit, &call, WC_COUNT_UNKNOWN);
}

static __always_inline void put(struct wc_tap *tap, struct wc_hit *hit, const struct clk *clk,
				enum count count)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_count_call call;

	if (IS_ERR_OR_NULL(clk) ||
	    (WC_HOOKS_BULK && wc_watch_is_inner_call(watch, hit, bulk_calls)))
		return;
	call = call_on(clk, count, -1, NULL);
	wc_counted_put(watch, hit, &call, WC_COUNT_UNKNOWN);
}

/* A bulk call takes a count and an array, and does all of it or none. */
#define DEFINE_HOOKS(up, down, count)								\
static void after_##up(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *noted,	\
		       unsigned long result)							\
{												\
	if (!(int)result)									\
		get(tap, hit, (void *)noted->args[0], count, noted->row);			\
}												\
												\
static void on_##down(struct wc_tap *tap, struct wc_hit *hit)					\
{												\
	put(tap, hit, (void *)wc_hit_arg(hit, 0), count);					\
}												\
												\
static void after_bulk_##up(struct wc_tap *tap, struct wc_hit *hit,				\
			    const struct wc_call *noted, unsigned long result)			\
{												\
	const struct clk_bulk_data *clocks = (void *)noted->args[1];				\
	int i;											\
												\
	for (i = 0; !(int)result && i < (int)noted->args[0]; i++)				\
		get(tap, hit, clocks[i].clk, count, noted->row);				\
}												\
												\
static void on_bulk_##down(struct wc_tap *tap, struct wc_hit *hit)				\
{												\
	const struct clk_bulk_data *clocks = (void *)wc_hit_arg(hit, 1);			\
	int i;											\
												\
	for (i = 0; i < (int)wc_hit_arg(hit, 0); i++)						\
		put(tap, hit, clocks[i].clk, count);						\
}

DEFINE_HOOKS(enable, disable, ENABLES)
DEFINE_HOOKS(prepare, unprepare, PREPARES)

static const struct wc_watch_hook hooks[] = {
	{ WC_BULK_FUNCTION(clk_bulk_unprepare), .hit = on_bulk_unprepare },
	{ WC_BULK_FUNCTION(clk_bulk_disable), .hit = on_bulk_disable },
	{ WC_FUNCTION(clk_unprepare), .hit = on_unprepare },
	{ WC_FUNCTION(clk_disable), .hit = on_disable },
	{ WC_BULK_FUNCTION(clk_bulk_prepare), .called = before_get,
	  .returned = after_bulk_prepare },
	{ WC_BULK_FUNCTION(clk_bulk_enable), .called = before_get, .returned = after_bulk_enable },
	{ WC_FUNCTION(clk_prepare), .called = before_get, .returned = after_prepare },
	{ WC_FUNCTION(clk_enable), .called = before_get, .returned = after_enable },
};

static void name_of(const struct clk_core *core, char name[WC_OBJECT_NAME_SIZE])
{
	const char *text = NULL;

	wc_peek(text, wc_clk_member(core, text, name));
	wc_peek_string(name, text, WC_OBJECT_NAME_SIZE);
}

/* The kernel gives no two clocks the same name. */
static void label_object(u64 object, const void *core, struct wc_label *label)
{
	char name[WC_OBJECT_NAME_SIZE];

	name_of(core, name);
	wc_label_set(label, name, object == (unsigned long)core ? "" : "/prepared", NULL);
}

struct audit {
	struct wc_census *census;
	enum count count;
	struct wc_count_part part;
	int children;		/* that need the clock */
};

static int count_of(const struct clk_core *core, enum count count)
{
	int value;

	return wc_peek(value, wc_clk_member(core, value, counts[count])) ? value : 0;
}

static void audit_child(const struct clk_core *child, void *data)
{
	struct audit *audit = data;
	struct wc_count_part part = audit->part;
	char name[WC_OBJECT_NAME_SIZE];

	if (!count_of(child, audit->count))
		return;
	name_of(child, name);
	part.handle = (unsigned long)child;
	part.owner = "child:";
	part.owner_name = name;
	wc_counted_audit(audit->census, &part);
	audit->children++;
}

static void audit_count(struct wc_census *census, const struct clk_core *core, enum count count)
{
	struct wc_label label;
	struct audit audit = {
		.census = census,
		.count = count,
		.part = {
			.object = (unsigned long)core + count,
			.label = &label,
			.count = 1,
			.is_derived = true,
		},
	};
	struct wc_count_part *part = &audit.part;
	unsigned long flags;

	if (!count_of(core, count) || !wc_peek(flags, wc_clk_member(core, flags, flags)))
		return;
	label_object(part->object, core, &label);
	if (!wc_clk_for_each(&wc_clk_member(core, struct hlist_head, children), false, audit_child,
			     &audit))
		census->incomplete = true;
	part->handle = CRITICAL;
	part->count = !!(flags & CLK_IS_CRITICAL);
	part->owner = "critical";
	wc_counted_audit(census, part);

	part->handle = CONSUMERS;
	part->count = count_of(core, count) - audit.children - part->count;
	part->owner = NULL;
	part->is_derived = false;
	wc_counted_audit(census, part);
}

static void audit_clock(const struct clk_core *core, void *census)
{
	audit_count(census, core, ENABLES);
	audit_count(census, core, PREPARES);
}

static void enumerate(struct wc_census *census)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(wc_clk_layout.tops); i++)
		if (!wc_clk_for_each(wc_clk_layout.tops[i], true, audit_clock, census))
			census->incomplete = true;
}

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	int err = wc_clk_layout_learn();

	return err ? wc_refuse(why, err, "clk needs the layout of this kernel's clocks") : 0;
}

#endif

const struct wc_watch_type wc_clk_watch = {
#if !defined(CONFIG_COMMON_CLK)
	.missing = "CONFIG_COMMON_CLK",
#elif !defined(WC_KRETPROBE)
	.missing = WC_MISSING_KRETPROBES,
#else
	.shape = WC_SHAPE_COUNTED,
	.size = 8192,
	.skip = wc_plumbing_clk,
	WC_WATCH_HOOKS(hooks),
	.prepare = prepare,
	.enumerate = enumerate,
	.label_object = label_object,
#endif
};
