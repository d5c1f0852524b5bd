// SPDX-License-Identifier: GPL-2.0-only
/* The table of symbol strings. */
#include <linux/jhash.h>

#include "hit.h"
#include "symbols.h"

/* Room for each symbol: in a distribution's kernel they average 44 bytes. */
#define WC_SYMBOL_BYTES		48
#define WC_SYMBOLS_A_BUCKET	2

struct wc_symbol **wc_symbols __read_mostly;

/* Guarded by lock. A reader gets an id through a site or a row, which orders it. */
static struct {
	arch_spinlock_t lock;
	u32 *buckets;
	char *pool;
	size_t pool_used, pool_size;
	unsigned int used, size, nr_buckets;
} table = { .lock = __ARCH_SPIN_LOCK_UNLOCKED };

static u32 append(const char *text, unsigned int len)
{
	size_t bytes = ALIGN(offsetof(struct wc_symbol, text) + len + 1, sizeof(u32));
	struct wc_symbol *symbol = (struct wc_symbol *)(table.pool + table.pool_used);

	if (table.used == table.size || bytes > table.pool_size - table.pool_used)
		return WC_SYMBOL_UNKEPT;
	table.pool_used += bytes;
	symbol->len = len;
	memcpy(symbol->text, text, len);
	wc_symbols[table.used] = symbol;
	return table.used++;
}

u32 wc_symbols_intern(struct wc_hit *hit, const char *text, unsigned int len)
{
	u32 *bucket = &table.buckets[reciprocal_scale(jhash(text, len, 0), table.nr_buckets)];
	u32 id;

	if (!wc_hit_lock(hit, &table.lock))
		return WC_SYMBOL_UNKEPT;
	for (id = *bucket; id; id = wc_symbols[id]->next)
		if (wc_symbols[id]->len == len && !memcmp(wc_symbols[id]->text, text, len))
			goto out;
	id = append(text, len);
	if (id != WC_SYMBOL_UNKEPT) {
		wc_symbols[id]->next = *bucket;
		*bucket = id;
	}
out:
	arch_spin_unlock(&table.lock);
	return id;
}

void wc_symbols_usage(struct wc_usage *usage)
{
	/* Whichever is nearer its end, the ids or the pool. */
	usage->used = max_t(size_t, READ_ONCE(table.used),
			    READ_ONCE(table.pool_used) / WC_SYMBOL_BYTES);
	usage->size = table.size;
	usage->bytes = table.pool_size + table.size * sizeof(*wc_symbols) +
		       table.nr_buckets * sizeof(*table.buckets);
}

int wc_symbols_init(unsigned int count)
{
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
	append(WC_UNKNOWN, strlen(WC_UNKNOWN));
	append(WC_UNKNOWN, strlen(WC_UNKNOWN));
	return 0;
}

void wc_symbols_cleanup(void)
{
	vfree(wc_symbols);
	vfree(table.buckets);
	vfree(table.pool);
}
