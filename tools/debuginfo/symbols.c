// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/image.h"

#ifdef HAVE_HOST_LIBS

#include "debuginfo/symbols.h"

struct symbol {
	Dwarf_Addr start;
	u64 size;
	const char *name;
	GElf_Word section;
	const struct symbol *namesake;
};

struct symbol_name {
	const struct symbol *first;
	char text[];
};

static int compare_starts(const void *a, const void *b)
{
	return COMPARE(((const struct symbol *)a)->start, ((const struct symbol *)b)->start);
}

/* kallsyms leaves out Arm's mapping symbols, and the assembler's local labels. */
static bool is_code(const char *name, const GElf_Sym *sym, Elf *elf, GElf_Word section)
{
	GElf_Shdr header;

	return name && *name && *name != '$' && !starts_with(name, ".L") &&
	       GELF_ST_TYPE(sym->st_info) != STT_SECTION &&
	       gelf_getshdr(elf_getscn(elf, section), &header) && (header.sh_flags & SHF_EXECINSTR);
}

int symbols_load(struct symbols *symbols, Dwfl_Module *module)
{
	int count = dwfl_module_getsymtab(module);
	struct symbol *symbol;

	for (int i = 1; i < count; i++) {
		struct symbol found = {};
		GElf_Sym sym;
		Elf *elf;

		found.name = dwfl_module_getsym_info(module, i, &sym, &found.start, &found.section,
						     &elf, NULL);
		if (!is_code(found.name, &sym, elf, found.section))
			continue;
		found.size = sym.st_size;
		symbol = array_add(&symbols->all, sizeof(*symbol));
		if (!symbol)
			return -ENOMEM;
		*symbol = found;
	}
	array_sort(&symbols->all, sizeof(*symbol), compare_starts);

	array_for_each(symbol, &symbols->all) {
		struct symbol_name *name = map_intern(&symbols->names, struct symbol_name, text,
						      symbol->name, strlen(symbol->name));

		if (!name)
			return -ENOMEM;
		symbol->namesake = name->first;
		name->first = symbol;
	}
	return 0;
}

void symbols_free(struct symbols *symbols)
{
	free(symbols->all.items);
	map_free(&symbols->names);
}

/*
 * The size that the kernel prints is the distance to the next symbol, padding included. For
 * the last symbol of a section, it depends on how the module was laid out in memory.
 */
static bool fits(const struct symbols *symbols, const struct symbol *symbol, const struct site *site)
{
	const struct symbol *next = symbol, *end = symbols->all.items;

	if (!site->size)
		return !symbol->size || site->offset <= symbol->size;
	if (site->offset > site->size)
		return false;

	for (end += symbols->all.count; next < end && next->section == symbol->section; next++)
		if (next->start - symbol->start >= site->size)
			return next->start - symbol->start == site->size;
	return next[-1].start == symbol->start && site->size >= symbol->size;
}

int symbols_find(const struct symbols *symbols, const struct site *site, int nth, Dwarf_Addr *start)
{
	/* Take the name from site->text, since site->name may lack a suffix such as .isra.0. */
	const struct symbol_name *name = map_find(&symbols->names, site->text, strcspn(site->text, "+"));
	int found = 0;

	if (!name)
		return -ENOENT;
	for (const struct symbol *symbol = name->first; symbol; symbol = symbol->namesake) {
		if (fits(symbols, symbol, site) && found++ == nth) {
			*start = symbol->start;
			return 0;
		}
	}
	return !found && site->size ? -ESTALE : -ENOENT;
}

#endif /* HAVE_HOST_LIBS */
