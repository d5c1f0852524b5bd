// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds functions by name. No search of kallsyms is exported, and registering a kprobe
 * finds only one function by its exact name, which misses other functions of that name
 * and the compiler's clones. So the first search lists the functions of vmlinux, and builds
 * an index of their names' hashes.
 */
#include <linux/ctype.h>
#include <linux/kallsyms.h>
#include <linux/slab.h>

#include "../base/mutex.h"
#include "../compat/kprobes.h"
#include "jump_tables.h"
#include "kallsyms.h"
#include "lookup.h"
#include "names.h"
#include "text.h"

/* A glob that begins with this many literal characters is first matched by their hash. */
#define WC_PREFIX_LEN	3
#define WC_CHUNK_NAMES	((PAGE_SIZE - sizeof(struct chunk)) / sizeof(struct name))

/* The hashes only have to rule most names out: each match is then looked up in full. */
struct name {
	s16 distance;		/* from the function before it in the chunk */
	u16 stem : 6;		/* the low bits of its length without its suffixes */
	u16 prefix : 10;	/* hash of the stem's first WC_PREFIX_LEN characters */
};

struct chunk {
	struct chunk *next;
	unsigned long first, last;	/* the addresses of these two of its functions */
	unsigned int count;
	struct name names[];
};

struct search {
	const char *pattern;
	wc_lookup_fn fn;
	void *data;
	unsigned int found;
};

/* Guarded by wc_mutex. */
static struct chunk *index;
static size_t index_bytes;
static char symbol[KSYM_SYMBOL_LEN];

static struct name hash_name(const char *name)
{
	return (struct name){
		.stem = wc_name_stem(name),
		.prefix = wc_name_hash(name, WC_PREFIX_LEN),
	};
}

static bool has_room(const struct chunk *chunk, unsigned long function)
{
	long distance = function - chunk->last;

	return chunk->count < WC_CHUNK_NAMES && distance == (s16)distance;
}

static int add_to_index(unsigned long function, const char *name)
{
	struct chunk *chunk;

	if (!index || !has_room(index, function)) {
		chunk = kmalloc(PAGE_SIZE, GFP_KERNEL);
		if (!chunk) {
			wc_lookup_cleanup();
			return -ENOMEM;
		}
		*chunk = (struct chunk){ .next = index, .first = function, .last = function };
		index = chunk;
		index_bytes += PAGE_SIZE;
		cond_resched();
	}
	index->names[index->count] = hash_name(name);
	index->names[index->count++].distance = function - index->last;
	index->last = function;
	return 0;
}

/* Calls search->fn if @function, whose name is in symbol[], matches and is a real function. */
static int offer(struct search *search, unsigned long function)
{
	if (!wc_name_matches(search->pattern, symbol) ||
	    wc_name_flags(symbol) & (WC_NAME_COLD | WC_NAME_FILLER | WC_NAME_THUNK) ||
	    wc_jump_tables_follow(function) != function)
		return 0;
	search->found++;
	cond_resched();
	return search->fn(search->data, function, symbol);
}

static int search_vmlinux(struct search *search)
{
	size_t plain = strcspn(search->pattern, WC_GLOB_CHARS);
	bool by_stem = plain >= wc_name_stem(search->pattern);
	bool by_prefix = by_stem || plain >= WC_PREFIX_LEN;
	const struct name wanted = hash_name(search->pattern), *name;
	const struct chunk *chunk;
	int err = index ? 0 : wc_kallsyms_list(symbol, add_to_index);
	unsigned long function;

	for (chunk = index; chunk && !err; chunk = chunk->next) {
		function = chunk->first;
		for (name = chunk->names; name < chunk->names + chunk->count && !err; name++) {
			function += name->distance;
			if ((by_prefix && name->prefix != wanted.prefix) ||
			    (by_stem && name->stem != wanted.stem))
				continue;
			sprint_symbol_no_offset(symbol, function);
			/* A label at the end of the text is printed as an address. */
			if (!isdigit(symbol[0]))
				err = offer(search, function);
		}
		cond_resched();
	}
	return err;
}

int wc_lookup_in_vmlinux(const char *pattern, wc_lookup_fn fn, void *data)
{
	struct search search = { .pattern = pattern, .fn = fn, .data = data };

	lockdep_assert_held(&wc_mutex);
	return search_vmlinux(&search);
}

/* Use core_kallsyms: the full symbol table is freed along with the module's init section. */
static int search_module(struct search *search, const struct wc_module *module)
{
	const struct mod_kallsyms *symbols = &module->mod->core_kallsyms;
	unsigned int i;
	int err = 0;

	for (i = 1; i < symbols->num_symtab && !err && module->mod != THIS_MODULE; i++) {
		const Elf_Sym *sym = &symbols->symtab[i];
		unsigned long function = kallsyms_symbol_value(sym);

		if (ELF_ST_TYPE(sym->st_info) != STT_FUNC || !wc_range_has(&module->core, function))
			continue;
		strscpy(symbol, symbols->strtab + sym->st_name, sizeof(symbol));
		err = offer(search, function);
	}
	return err;
}

int wc_lookup_in_module(const char *pattern, const struct wc_module *module, wc_lookup_fn fn,
			void *data)
{
	struct search search = { .pattern = pattern, .fn = fn, .data = data };

	lockdep_assert_held(&wc_mutex);
	return search_module(&search, module);
}

/* Offers the vmlinux function that contains @addr, under the name that was searched for. */
static int offer_address(struct search *search, unsigned long addr)
{
	struct wc_text text;

	addr = wc_jump_tables_follow(addr);
	if (!wc_range_has(&wc_vmlinux, addr))
		return 0;
	wc_text_lookup(addr, false, symbol, &text);
	if (text.kind == WC_TEXT_NONE || wc_name_flags(symbol) & WC_NAME_THUNK)
		return 0;
	strscpy(symbol, search->pattern, sizeof(symbol));
	return offer(search, text.function.start);
}

int wc_lookup_exported(const char *name, const void *address, wc_lookup_fn fn, void *data)
{
	struct search search = { .pattern = name, .fn = fn, .data = data };
	int err;

	lockdep_assert_held(&wc_mutex);
	/* If the headers define the function inline, @address points to this module's copy. */
	if (address && within_module(wc_jump_tables_follow((unsigned long)address), THIS_MODULE))
		return 0;
	err = offer_address(&search, (unsigned long)address);
	if (!err && !search.found)
		err = offer_address(&search, wc_compat_kprobe_address(name));
	return err || search.found ? err : search_vmlinux(&search);
}

int wc_lookup(const char *pattern, wc_lookup_fn fn, void *data)
{
	struct search search = { .pattern = pattern, .fn = fn, .data = data };
	const struct wc_module *module;
	int err;

	lockdep_assert_held(&wc_mutex);
	err = search_vmlinux(&search);
	list_for_each_entry(module, &wc_modules, node)
		err = err ?: search_module(&search, module);
	/* The index has one name for each address, so it lacks aliases. */
	if (!err && !search.found && !strpbrk(pattern, WC_GLOB_CHARS))
		err = offer_address(&search, wc_compat_kprobe_address(pattern));
	return err;
}

size_t wc_lookup_memory(void)
{
	lockdep_assert_held(&wc_mutex);
	return index_bytes;
}

void wc_lookup_cleanup(void)
{
	struct chunk *chunk;

	while ((chunk = index)) {
		index = chunk->next;
		kfree(chunk);
	}
	index_bytes = 0;
}
