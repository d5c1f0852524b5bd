// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds the entries of CFI's jump tables on arm64. In a module, the symbol table names
 * each entry "f.cfi_jt". The names in vmlinux are unreliable: some kernels print
 * "f.cfi_jt" as "f", and an entry may be named after its type. So the table of vmlinux is
 * recognised by its instructions.
 */
#include <linux/moduleparam.h>

#include "decode.h"
#include "jump_tables.h"
#include "text.h"

/* An entry is one branch instruction, preceded by a landing pad if BTI is on. */
#define WC_ENTRY_SIZE (IS_ENABLED(CONFIG_ARM64_BTI_KERNEL) ? 8 : 4)

static struct wc_range vmlinux_table __read_mostly;

/* The branch target if the code at @addr looks like an entry; otherwise 0. */
static unsigned long target_of(unsigned long addr)
{
	return wc_decode_branch(addr + WC_ENTRY_SIZE - WC_INSN_ALIGN);
}

/* Does @mod have an entry at @addr or, if @leads_there, an entry that branches to @addr? */
static bool module_has_entry(const struct module *mod, unsigned long addr, bool leads_there)
{
	const struct mod_kallsyms *symbols = &mod->core_kallsyms;
	unsigned int i;

	for (i = 1; i < symbols->num_symtab; i++) {
		const Elf_Sym *sym = &symbols->symtab[i];
		unsigned long entry = kallsyms_symbol_value(sym);

		if ((leads_there || entry == addr) &&
		    strstr(symbols->strtab + sym->st_name, ".cfi_jt") &&
		    (!leads_there || target_of(entry) == addr))
			return true;
	}
	return false;
}

static bool is_entry(unsigned long addr)
{
	const struct wc_module *module;

	if (wc_range_has(&wc_vmlinux, addr))
		return wc_range_has(&vmlinux_table, addr);
	module = wc_modules_find(addr);
	return module && target_of(addr) && module_has_entry(module->mod, addr, false);
}

unsigned long wc_jump_tables_follow(unsigned long addr)
{
	return is_entry(addr) ? target_of(addr) ?: addr : addr;
}

bool wc_jump_tables_lead_to(unsigned long function)
{
	const struct wc_module *module = wc_modules_find(function);
	unsigned long entry;

	if (module)
		return module_has_entry(module->mod, function, true);
	for (entry = vmlinux_table.start; wc_range_has(&vmlinux_table, entry);
	     entry += WC_ENTRY_SIZE)
		if (target_of(entry) == function)
			return true;
	return false;
}

/*
 * Start from a function pointer in the data of vmlinux, which points into the jump table,
 * and scan both ways. vmlinux may have no table: some vendors build only their modules
 * with CFI.
 */
void wc_jump_tables_init(void)
{
	unsigned long start = (unsigned long)param_ops_uint.get, end = start;

	if (!target_of(start))
		return;
	while (target_of(start - WC_ENTRY_SIZE))
		start -= WC_ENTRY_SIZE;
	while (target_of(end))
		end += WC_ENTRY_SIZE;
	vmlinux_table = (struct wc_range){ .start = start, .size = end - start };
}
