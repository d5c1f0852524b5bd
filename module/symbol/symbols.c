// SPDX-License-Identifier: GPL-2.0-only
/* The table of symbol strings. */
#include <linux/jhash.h>
#include <linux/sched.h>

#include "../../trace/abi.h"
#include "../base/lock.h"
#include "../base/mutex.h"
#include "../base/reserve.h"
#include "symbols.h"

/* Pool bytes per symbol. In a distribution's kernel, symbols average 44 bytes. */
#define WC_SYMBOL_BYTES		48
#define WC_SYMBOLS_A_BUCKET	2

struct wc_symbol **wc_symbols __read_mostly;
bool wc_symbols_ran_short __read_mostly;

/*
 * Guarded by @lock. Hits read wc_symbols[] without it: they get each id from a site or a
 * row, which was published after the symbol was written.
 */
static struct {
	struct wc_lock lock;
	u32 *buckets;
	char *pool;
	size_t pool_used, pool_size;
	size_t unhashed;	/* bytes of pool_used that compacting will free */
	u32 next_id;		/* no id below this is free */
	unsigned int used, nr_buckets;
	unsigned int size;	/* number of ids, including the reserve */
	unsigned int reserve;
} table;

static size_t symbol_bytes(unsigned int len)
{
	return ALIGN(offsetof(struct wc_symbol, text) + len + 1, sizeof(u32));
}

/* How full the table is, in symbols: by ids or by pool bytes, whichever is fuller. */
static unsigned int fullness(void)
{
	return max_t(size_t, READ_ONCE(table.used), READ_ONCE(table.pool_used) / WC_SYMBOL_BYTES);
}

/* Adds a symbol, or returns WC_SYMBOL_UNKEPT if there is no room. Under the lock, or at init. */
static u32 append(const char *text, unsigned int len, bool from_reserve)
{
	unsigned int limit = table.size - (from_reserve ? 0 : table.reserve);
	struct wc_symbol *symbol = (struct wc_symbol *)(table.pool + table.pool_used);

	if (table.used >= limit ||
	    table.pool_used + symbol_bytes(len) > (size_t)limit * WC_SYMBOL_BYTES)
		return WC_SYMBOL_UNKEPT;
	table.pool_used += symbol_bytes(len);
	table.used++;
	symbol->len = len;
	symbol->marked = true;
	memcpy(symbol->text, text, len);
	while (wc_symbols[table.next_id])
		table.next_id++;
	/* Pairs with the dependent reads in wc_symbols_mark(). */
	smp_store_release(&wc_symbols[table.next_id], symbol);
	return table.next_id++;
}

static u32 intern(const char *text, unsigned int len, bool from_reserve)
{
	u32 *bucket = &table.buckets[reciprocal_scale(jhash(text, len, 0), table.nr_buckets)];
	u32 id;

	if (!wc_lock_acquire(&table.lock))
		return WC_SYMBOL_UNKEPT;
	for (id = *bucket; id; id = wc_symbols[id]->next) {
		if (wc_symbols[id]->len == len && !memcmp(wc_symbols[id]->text, text, len)) {
			wc_symbols_mark(id);
			goto out;
		}
	}
	id = append(text, len, from_reserve);
	if (id != WC_SYMBOL_UNKEPT) {
		wc_symbols[id]->next = *bucket;
		*bucket = id;
	}
out:
	wc_lock_release(&table.lock);
	return id;
}

u32 wc_symbols_intern(const char *text, unsigned int len, bool from_reserve)
{
	u32 id = intern(text, len, from_reserve);

	if (id == WC_SYMBOL_UNKEPT && !READ_ONCE(wc_symbols_ran_short))
		WRITE_ONCE(wc_symbols_ran_short, true);
	return id;
}

bool wc_symbols_reserve_allows(unsigned int held, bool is_watch)
{
	return wc_reserve_allows(table.reserve, table.size - fullness(), held, is_watch);
}

unsigned int wc_symbols_ids(void)
{
	return table.size;
}

void wc_symbols_unmark(void)
{
	struct wc_guard *guard;
	u32 id;

	lockdep_assert_held(&wc_mutex);
	for (id = WC_SYMBOL_FIRST; id < table.size; id++) {
		guard = wc_lock_enter(&table.lock);
		if (wc_symbols[id])
			wc_symbols[id]->marked = false;
		wc_lock_exit(&table.lock, guard);
		cond_resched();
	}
}

void wc_symbols_mark(u32 id)
{
	struct wc_symbol *symbol = id < table.size ? READ_ONCE(wc_symbols[id]) : NULL;

	if (symbol)
		WRITE_ONCE(symbol->marked, true);
}

void wc_symbols_unhash(void)
{
	struct wc_symbol *symbol;
	struct wc_guard *guard;
	unsigned int i;
	u32 *link;

	lockdep_assert_held(&wc_mutex);
	for (i = 0; i < table.nr_buckets; i++) {
		guard = wc_lock_enter(&table.lock);
		for (link = &table.buckets[i]; *link;) {
			symbol = wc_symbols[*link];
			if (symbol->marked) {
				link = &symbol->next;
			} else {
				*link = symbol->next;
				table.unhashed += symbol_bytes(symbol->len);
			}
		}
		wc_lock_exit(&table.lock, guard);
		cond_resched();
	}
}

/* Under the lock. Moves symbol @id to @to if it is marked, or frees it. Returns bytes moved. */
static size_t move_symbol(u32 id, void *to)
{
	const struct wc_symbol *symbol = wc_symbols[id];

	wc_lock_assert_held(&table.lock);
	if (symbol->marked) {
		/* Pairs with the dependent reads of hits, which take no lock. */
		smp_store_release(&wc_symbols[id], memcpy(to, symbol, symbol_bytes(symbol->len)));
		return symbol_bytes(symbol->len);
	}
	wc_symbols[id] = NULL;
	table.next_id = min(table.next_id, id);
	table.used--;
	return 0;
}

/*
 * Copies the marked symbols to the start of a new pool. Hits can add symbols meanwhile:
 * those go into the new pool, after the space set aside for the copies.
 */
void wc_symbols_compact(void)
{
	char *old = table.pool, *to = wc_table_alloc(table.size, WC_SYMBOL_BYTES);
	struct wc_guard *guard;
	u32 id;

	lockdep_assert_held(&wc_mutex);
	if (!to)
		return;
	guard = wc_lock_enter(&table.lock);
	table.pool = to;
	table.pool_used -= table.unhashed;
	table.unhashed = 0;
	wc_lock_exit(&table.lock, guard);
	for (id = 0; id < table.size; id++) {
		guard = wc_lock_enter(&table.lock);
		if ((unsigned long)wc_symbols[id] - (unsigned long)old < table.pool_size)
			to += move_symbol(id, to);
		wc_lock_exit(&table.lock, guard);
		cond_resched();
	}
	wc_guard_synchronize();
	vfree(old);
}

void wc_symbols_usage(struct wc_usage *usage)
{
	usage->size = table.size - table.reserve;
	usage->used = min(fullness(), usage->size);
	usage->bytes = table.pool_size + table.size * sizeof(*wc_symbols) +
		       table.nr_buckets * sizeof(*table.buckets);
}

int wc_symbols_init(unsigned int count)
{
	table.reserve = wc_reserve_size(count);
	count += table.reserve;
	table.size = count;
	table.pool_size = (size_t)count * WC_SYMBOL_BYTES;
	table.nr_buckets = count / WC_SYMBOLS_A_BUCKET;
	table.pool = wc_table_alloc(count, WC_SYMBOL_BYTES);
	table.buckets = wc_table_alloc(table.nr_buckets, sizeof(u32));
	wc_symbols = wc_table_alloc(count, sizeof(*wc_symbols));
	if (!table.pool || !table.buckets || !wc_symbols) {
		wc_symbols_cleanup();
		return -ENOMEM;
	}
	/* WC_SYMBOL_UNKNOWN and WC_SYMBOL_UNKEPT */
	append(WC_UNKNOWN, strlen(WC_UNKNOWN), false);
	append(WC_UNKNOWN, strlen(WC_UNKNOWN), false);
	return 0;
}

void wc_symbols_cleanup(void)
{
	vfree(wc_symbols);
	vfree(table.buckets);
	vfree(table.pool);
}
