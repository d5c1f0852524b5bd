// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds where a kprobe is fatal, on a kernel with no function tracer to ask. On arm64 a
 * kretprobe is a breakpoint even where there is one.
 *
 * A breakpoint is fatal where the CPU cannot take one, and in code that taking
 * one runs. The kernel's blacklist has the best known of those functions, but not
 * all that they call, which depends on the configuration and on the compiler. So
 * start from the names in hazard_names.h, and follow the calls in the machine code.
 */
#include <linux/sizes.h>

#include "../base/table.h"
#include "../compat/kprobes.h"
#include "../symbol/decode.h"
#include "../symbol/jump_tables.h"
#include "../symbol/lookup.h"
#include "../symbol/names.h"
#include "../symbol/text.h"
#include "hazard_names.h"
#include "hazards.h"

/* Several times what a kernel with lockdep and KASAN has. */
#define WC_MAX_HAZARDS		2048
#define WC_MAX_FUNCTION		SZ_64K

struct hazard {
	struct wc_range function;
	enum wc_hazard kind;
};

/* Guarded by wc_mutex. */
static struct {
	unsigned int count;
	bool complete;
	enum wc_hazard kind;		/* of the functions that are being added */
	char symbol[KSYM_SYMBOL_LEN];
	struct hazard list[WC_MAX_HAZARDS];
} *found;

static const struct wc_hazard_name *listed(char *name)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(wc_hazard_names); i++)
		if (wc_name_matches(wc_hazard_names[i].glob, name))
			return &wc_hazard_names[i];
	return NULL;
}

static bool ends_search(char *name)
{
	const struct wc_hazard_name *entry = listed(name);
	unsigned int i;

	if (entry)
		return entry->reach == WC_REACH_ALONE;
	for (i = 0; i < ARRAY_SIZE(wc_hazard_exits); i++)
		if (wc_name_matches(wc_hazard_exits[i], name))
			return true;
	return wc_name_flags(name) & WC_NAME_COLD;
}

static enum wc_hazard kind_at(unsigned long addr)
{
	unsigned int i;

	for (i = 0; i < found->count; i++)
		if (wc_range_has(&found->list[i].function, addr))
			return found->list[i].kind;
	return WC_HAZARD_NONE;
}

/* Adds the function that begins at @addr, if one does. */
static void add(unsigned long addr)
{
	struct wc_text text;

	if (kind_at(addr) || found->count == WC_MAX_HAZARDS)
		return;
	wc_text_lookup(addr, false, found->symbol, &text);
	/* Bytes that only look like a call will hardly name the start of a function. */
	if (text.kind == WC_TEXT_NONE || text.function.start != addr || ends_search(found->symbol))
		return;
	found->list[found->count++] = (struct hazard){ text.function, found->kind };
}

static int add_match(void *unused, unsigned long function, char *name)
{
	add(function);
	return 0;
}

/*
 * arm64 keeps two kinds of data within a symbol's bounds: addresses in a literal
 * pool, and at the very end the kCFI type hash of the next function. One false
 * branch could lead the search through the whole kernel.
 */
static bool is_data(unsigned long at, unsigned long end)
{
	if (!IS_ENABLED(CONFIG_ARM64))
		return false;
	if (at + WC_INSN_ALIGN == end)
		return !wc_decode_branch(at);
	/* No instruction has the top 16 bits of a kernel address. */
	return IS_ALIGNED(at, sizeof(u64)) && *(const u64 *)at >> 48 == 0xffff;
}

static void add_callees(const struct wc_range *function)
{
	unsigned long size = min_t(unsigned long, function->size, WC_MAX_FUNCTION);
	unsigned long end = function->start + ALIGN_DOWN(size, WC_INSN_ALIGN), at, target;
	enum wc_jump jump;

	if (!wc_text_readable(function->start, size))
		return;
	for (at = function->start; at < end; at += WC_INSN_ALIGN) {
		jump = wc_decode_jump(at, end, &target);
		if ((jump == WC_JUMP_DIRECT || jump == WC_JUMP_CALL) && !is_data(at, end) &&
		    !wc_range_has(function, target) && wc_range_has(&wc_vmlinux, target))
			add(wc_jump_tables_follow(target));
	}
}

/* Returns the number of functions that it added, or -ENOMEM. */
static int add_kind(enum wc_hazard kind)
{
	unsigned int first = found->count, before, i;
	const struct wc_hazard_name *entry;

	found->kind = kind;
	for (i = 0; i < ARRAY_SIZE(wc_hazard_names); i++) {
		entry = &wc_hazard_names[i];
		before = found->count;
		if (entry->hazard != kind || entry->reach == WC_REACH_ALONE)
			continue;
		if (wc_lookup_in_vmlinux(entry->glob, add_match, NULL))
			return -ENOMEM;
		if (entry->reach == WC_REACH_UNMAPPED && found->count == before)
			add(wc_compat_kprobe_symbol(entry->glob, NULL));
	}
	for (i = first; i < found->count; i++) {
		add_callees(&found->list[i].function);
		cond_resched();
	}
	return found->count - first;
}

int wc_hazards_find(void)
{
	int startup, trap;

	lockdep_assert_held(&wc_mutex);
	if (found)
		return 0;
	found = wc_table_alloc(1, sizeof(*found));
	if (!found)
		return -ENOMEM;
	trap = add_kind(WC_HAZARD_TRAP);
	startup = add_kind(WC_HAZARD_STARTUP);
	if (trap < 0 || startup < 0 || add_kind(WC_HAZARD_FOREIGN) < 0) {
		wc_hazards_cleanup();
		return -ENOMEM;
	}
	found->complete = trap && (startup || !IS_ENABLED(CONFIG_SMP)) &&
			  found->count < WC_MAX_HAZARDS;
	return 0;
}

const char *wc_hazard_of(unsigned long function, char *name)
{
	static const char * const reasons[WC_NR_HAZARDS] = {
		[WC_HAZARD_STARTUP] = "it runs while a CPU starts or resumes, and cannot take a breakpoint",
		[WC_HAZARD_TRAP] = "handling a breakpoint calls it, so one in it would recurse",
		[WC_HAZARD_FOREIGN] = "it runs as a copy, or where the kernel cannot catch a breakpoint",
	};
	const struct wc_hazard_name *entry = listed(name);

	lockdep_assert_held(&wc_mutex);
	if (!found->complete)
		return "this kernel's code is not as we know it, so we cannot tell where a kprobe is safe";
	return reasons[entry ? entry->hazard : kind_at(function)];
}

void wc_hazards_cleanup(void)
{
	vfree(found);
	found = NULL;
}
