// SPDX-License-Identifier: GPL-2.0-only
/* Fills the site cache, and retires the sites of text that goes away. */
#include "../base/lock.h"
#include "../base/mutex.h"
#include "../base/reserve.h"
#include "../compat/rcu.h"
#include "../symbol/decode.h"
#include "../symbol/jump_tables.h"
#include "../symbol/names.h"
#include "../symbol/symbols.h"
#include "../symbol/text.h"
#include "sites.h"
#include "static_calls.h"
#include "tail.h"

static struct wc_site_table table;
static unsigned int nr_buckets;

/* Guarded by @lock, which also serialises changes to the hash buckets. */
static struct {
	struct wc_lock lock;
	struct wc_site *sites;
	struct wc_site *free;
	unsigned int touched;	/* sites beyond this many have never been used */
	unsigned int used, size;
	unsigned int reserve;	/* extra room for tail sites, the costliest to recompute */
} pool;

/* The sentinel that ends every bucket. Its place matches no address. */
static struct wc_site last = { .place = GOLDEN_RATIO_64, .callee = WC_CALLEE_FLAGGED };

static bool is_tail(const struct wc_site *site)
{
	return wc_place_kind(site->place) == WC_PLACE_TAIL;
}

/* For a place that is not a tail site's. */
static struct wc_site **bucket_at(u64 place)
{
	if (wc_place_kind(place) == WC_PLACE_RETURN)
		return wc_sites_bucket(table, place);
	return wc_sites_exact_bucket(table, wc_place_address(place));
}

static struct wc_site **bucket_of(const struct wc_site *site)
{
	if (is_tail(site))
		return wc_sites_tail_bucket(table, wc_place_address(site->place), site->function);
	return bucket_at(site->place);
}

static const struct wc_site *find_twin(const struct wc_site *site)
{
	if (is_tail(site))
		return wc_sites_find_tail(table, wc_place_address(site->place), site->function);
	return wc_sites_search(bucket_of(site), site->place);
}

/*
 * Under the lock. Finds the site of the return address that @tail_place belongs to, and
 * changes its ->tail shortcut to @to if that is now @from.
 */
static void move_short_cut(u64 tail_place, const struct wc_site *from, struct wc_site *to)
{
	struct wc_site *site = (struct wc_site *)wc_sites_find(table, wc_place_address(tail_place));

	wc_lock_assert_held(&pool.lock);
	if (!site || site->tail != from)
		return;
	/* Pairs with the dependent reads in wc_walk_fast(). */
	smp_store_release(&site->tail, to);
}

/* Caches a copy of @fresh, if there is room and no other CPU has just done so. */
static void keep(const struct wc_site *fresh)
{
	struct wc_site **bucket = bucket_of(fresh), *site;
	unsigned int limit = pool.size + (is_tail(fresh) ? pool.reserve : 0);

	if (fresh->symbol == WC_SYMBOL_UNKEPT || READ_ONCE(pool.used) >= limit ||
	    !wc_lock_acquire(&pool.lock))
		return;
	if (pool.used >= limit || find_twin(fresh))
		goto out;
	site = pool.free;
	if (site)
		pool.free = site->next;
	else
		site = &pool.sites[pool.touched++];
	pool.used++;
	*site = *fresh;
	site->next = *bucket;
	/* Pairs with the dependent reads in wc_sites_search(). */
	smp_store_release(bucket, site);
	if (is_tail(site))
		move_short_cut(site->place, NULL, site);
out:
	wc_lock_release(&pool.lock);
}

static u8 site_flags(const struct wc_text *text, const char *symbol)
{
	unsigned int name = wc_name_flags(symbol);
	bool ours = text->module && text->module->mod == THIS_MODULE;

	return (name & WC_NAME_TRACER || ours ? WC_SITE_TRACER : 0) |
	       (name & WC_NAME_WRAPPER ? WC_SITE_WRAPPER : 0) |
	       (name & WC_NAME_ENTRY ? WC_SITE_ENTRY : 0);
}

static bool is_return_hook(struct wc_site_scratch *scratch, unsigned long addr)
{
	struct wc_text text;

	wc_text_lookup(addr, false, scratch->symbol, &text);
	return text.function.start == addr && wc_name_flags(scratch->symbol) & WC_NAME_RETURN_HOOK;
}

/*
 * The target of the direct call that returns to @ret, or 0. A module's static calls are
 * ruled out here. vmlinux has thousands, so those are ruled out later, by
 * wc_sites_tail_symbol(), only when a tail call is about to be reported.
 */
static unsigned long direct_callee(const struct wc_text *text, unsigned long ret)
{
	unsigned long callee;

	if (!text->module && !wc_range_has(&wc_vmlinux, ret))
		return 0;
	callee = wc_jump_tables_follow(wc_decode_call(ret));
	if (text->module)
		return wc_static_calls_have(text->module->mod, ret) ? 0 : callee;
	return wc_range_has(&wc_vmlinux, callee) ? callee : 0;
}

/* Does a site whose ->callee is @callee call through a pointer? This overwrites the symbol. */
static bool is_indirect(struct wc_site_scratch *scratch, unsigned long callee)
{
	struct wc_text text;

	if (!callee)
		return true;
	wc_text_lookup(callee, false, scratch->symbol, &text);
	return wc_name_flags(scratch->symbol) & WC_NAME_THUNK &&
	       !str_has_prefix(scratch->symbol, "__SCT__");
}

static noinline const struct wc_site *fill(struct wc_site_scratch *scratch, u64 place)
{
	bool is_return = wc_place_kind(place) == WC_PLACE_RETURN;
	unsigned long addr = wc_place_address(place);
	struct wc_site *site = &scratch->site;
	struct wc_text text;
	enum wc_runs runs;

	*site = (struct wc_site){ .place = place };
	wc_text_lookup(addr, is_return, scratch->symbol, &text);
	if (text.kind != WC_TEXT_NONE) {
		site->symbol = wc_symbols_intern(scratch->symbol, text.len, false);
		site->flags = site_flags(&text, scratch->symbol);
	}
	if (text.kind >= WC_TEXT_INIT) {
		/*
		 * Leave ->function 0 in a live patch. Its callers call the function that
		 * it replaces, which would look like a tail call.
		 */
		if (!text.module || !is_livepatch_module(text.module->mod))
			site->function = text.function.start;
		if (is_return)
			site->callee = direct_callee(&text, addr);
	}
	if (is_return && text.kind == WC_TEXT_STABLE && !text.module) {
		runs = wc_dispatcher_runs(scratch->symbol);
		if (runs && is_indirect(scratch, site->callee))
			site->flags = runs * WC_SITE_RUNS;
	}
	/* Code that has an ORC rule but no name can only be an ftrace trampoline. */
	if (wc_rule_learn(&site->rule, addr, is_return,
			  is_return && text.kind == WC_TEXT_GENERATED) && text.kind == WC_TEXT_NONE)
		site->flags = WC_SITE_TRACER;
	if (is_return && addr >= text.function.start + text.function.size &&
	    is_return_hook(scratch, addr))
		site->flags = WC_SITE_RETURN_HOOK;
	if (site->flags)
		site->callee = WC_CALLEE_FLAGGED;
	if (text.kind == WC_TEXT_STABLE)
		keep(site);
	return site;
}

const struct wc_site *wc_sites_get(struct wc_site_scratch *scratch, u64 place)
{
	return wc_sites_search(bucket_at(place), place) ?: fill(scratch, place);
}

unsigned int wc_sites_name(struct wc_site_scratch *scratch, u64 place)
{
	char *symbol = scratch->symbol, *module;
	struct wc_text text;
	unsigned int len;

	wc_text_lookup(wc_place_address(place), wc_place_kind(place) == WC_PLACE_RETURN,
		       symbol, &text);
	if (wc_place_kind(place) != WC_PLACE_TAIL || text.kind == WC_TEXT_NONE)
		return text.len;
	module = strchrnul(symbol, ' ');
	len = strlen(module);
	memmove(symbol + text.name_len, module, len);
	len += text.name_len;
	return len + strscpy(symbol + len, WC_TAIL_SUFFIX, WC_SYMBOL_SIZE - len);
}

static bool is_stable(unsigned long addr)
{
	const struct wc_module *module = wc_modules_find(addr);

	return wc_range_has(module ? &module->core : &wc_vmlinux, addr);
}

/* Searches for the answer of the tail site for @ret and @inner, and caches it. */
static int fill_tail(struct wc_site_scratch *scratch, unsigned long ret, unsigned long callee,
		     unsigned long inner, bool may_be_indirect, u8 *work)
{
	struct wc_site tail = { .place = ret ^ WC_PLACE_TAIL, .function = inner };

	if (*work >= WC_TAIL_WORK_A_WALK)
		return -E2BIG;
	scratch->tail.work = 0;
	if (callee != inner && wc_tail_leads_to(&scratch->tail, callee, inner, may_be_indirect) &&
	    !wc_static_calls_have(NULL, ret))
		tail.symbol = wc_symbols_intern(scratch->symbol,
						wc_sites_name(scratch, callee ^ WC_PLACE_TAIL),
						false);
	*work += scratch->tail.work;
	if (wc_compat_rcu_is_watching() && is_stable(ret - 1) && is_stable(inner))
		keep(&tail);
	return tail.symbol;
}

int wc_sites_tail_symbol(struct wc_site_scratch *scratch, const struct wc_site *site,
			 unsigned long inner, u8 *work)
{
	const struct wc_site *known = wc_sites_find_tail(table, site->place, inner);

	if (!wc_decode_still_calls(site->place, site->callee))
		return WC_SYMBOL_UNKNOWN;
	if (known)
		return known->symbol;
	return fill_tail(scratch, site->place, site->callee, inner, true, work);
}

int wc_sites_callback_symbol(struct wc_site_scratch *scratch, unsigned long callback,
			     unsigned long inner, u8 *work)
{
	const struct wc_site *known = wc_sites_find_tail(table, callback + 1, inner);

	if (known)
		return known->symbol;
	/*
	 * Link-time optimisation inlines other indirect calls into a dispatcher, those of its
	 * tracepoints for one. There, only jumps that reach @inner are proof enough.
	 */
	return fill_tail(scratch, callback + 1, wc_jump_tables_follow(callback), inner,
			 !IS_ENABLED(CONFIG_LTO_CLANG), work);
}

/*
 * Unlinks a bucket's sites that lie in @text, and all its tail sites: a tail site can
 * refer to three different modules, and there are few of them. Returns true if it
 * unlinked any.
 */
static bool unlink_bucket(struct wc_site **link, const struct wc_range *text)
{
	struct wc_guard *guard = wc_lock_enter(&pool.lock);
	struct wc_site *site;
	bool any = false;

	while ((site = *link) != &last) {
		unsigned long addr = wc_place_address(site->place);

		if (is_tail(site) || wc_range_has(text, addr) || wc_range_has(text, addr - 1)) {
			WRITE_ONCE(*link, site->next);
			if (is_tail(site))
				move_short_cut(site->place, site, NULL);
			site->retired = true;
			any = true;
		} else {
			link = &site->next;
		}
	}
	wc_lock_exit(&pool.lock, guard);
	return any;
}

void wc_sites_retire(const struct wc_range *text)
{
	struct wc_site *site;
	struct wc_guard *guard;
	bool any = false;
	unsigned int i;

	lockdep_assert_held(&wc_mutex);
	for (i = 0; i < nr_buckets; i++)
		if (READ_ONCE(table.buckets[i]) != &last)
			any |= unlink_bucket(&table.buckets[i], text);
	if (!any)
		return;
	wc_guard_synchronize();
	for (site = pool.sites; site < pool.sites + READ_ONCE(pool.touched); site++) {
		if (!site->retired)
			continue;
		guard = wc_lock_enter(&pool.lock);
		site->retired = false;
		site->next = pool.free;
		pool.free = site;
		pool.used--;
		wc_lock_exit(&pool.lock, guard);
	}
}

struct wc_site_table wc_sites_table(void)
{
	return table;
}

void wc_sites_usage(struct wc_usage *usage)
{
	usage->used = min(READ_ONCE(pool.used), pool.size);
	usage->size = pool.size;
	usage->bytes = (pool.size + pool.reserve) * sizeof(*pool.sites) +
		       nr_buckets * sizeof(struct wc_site *);
}

int wc_sites_init(unsigned int count)
{
	unsigned int i;

	pool.size = count;
	pool.reserve = wc_reserve_size(count);
	nr_buckets = roundup_pow_of_two(max(count, pool.reserve));
	table.mask = (nr_buckets - 1) * sizeof(*table.buckets);
	pool.sites = wc_table_alloc(count + pool.reserve, sizeof(*pool.sites));
	table.buckets = wc_table_alloc(nr_buckets, sizeof(struct wc_site *));
	if (!pool.sites || !table.buckets || wc_rule_init()) {
		wc_sites_cleanup();
		return -ENOMEM;
	}
	for (i = 0; i < nr_buckets; i++)
		table.buckets[i] = &last;
	wc_static_calls_init();
	wc_jump_tables_init();
	return 0;
}

void wc_sites_cleanup(void)
{
	wc_rule_cleanup();
	vfree(table.buckets);
	vfree(pool.sites);
}
