/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Helpers for libdw's entries and libelf's sections. */
#ifndef WHOCALLED_DEBUGINFO_DIE_H
#define WHOCALLED_DEBUGINFO_DIE_H

#include <dwarf.h>
#include <elfutils/libdw.h>

#define for_each_child(child, parent) \
	for (int done = dwarf_child(parent, child); !done; done = dwarf_siblingof(child, child))

/* The value of an attribute, or 0 if there is none. */
static inline Dwarf_Word number_of(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word number;

	return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) ? 0 : number;
}

/* The name of the entry, or of the function that it is a copy of; "" if there is none. */
static inline const char *name_of(Dwarf_Die *die)
{
	return dwarf_diename(die) ?: "";
}

static inline const char *section_name(Elf *elf, Elf_Scn *section)
{
	GElf_Shdr header;
	size_t names;

	if (elf_getshdrstrndx(elf, &names) || !gelf_getshdr(section, &header))
		return "";
	return elf_strptr(elf, names, header.sh_name) ?: "";
}

#endif /* WHOCALLED_DEBUGINFO_DIE_H */
