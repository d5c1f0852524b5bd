// SPDX-License-Identifier: GPL-2.0-only
/*
 * An optimiser that sees every call to a function may drop or replace the
 * function's arguments, and clang leaves no sign of that in the symbol's name.
 * Functions that are exported, or that have a CFI jump table entry, are safe: the
 * optimiser cannot see all of their callers.
 */
#include "../base/mutex.h"
#include "../symbol/exports.h"
#include "../symbol/jump_tables.h"
#include "../symbol/modules.h"
#include "arguments.h"

/* A module is optimised before its final link, so its global functions keep their arguments. */
static bool is_global(const struct module *mod, unsigned long function)
{
	const struct mod_kallsyms *symbols = &mod->core_kallsyms;
	unsigned int i;

	for (i = 1; i < symbols->num_symtab; i++)
		if (kallsyms_symbol_value(&symbols->symtab[i]) == function &&
		    ELF_ST_TYPE(symbols->symtab[i].st_info) == STT_FUNC &&
		    ELF_ST_BIND(symbols->symtab[i].st_info) != STB_LOCAL)
			return true;
	return false;
}

bool wc_arguments_are_kept(unsigned long function, const char *name)
{
	const struct wc_module *module = wc_modules_find(function);

	lockdep_assert_held(&wc_mutex);
	if (wc_jump_tables_lead_to(function))
		return true;
	if (module)
		return is_global(module->mod, function);
	return wc_jump_tables_follow(wc_compat_exported_address(name)) == function;
}
