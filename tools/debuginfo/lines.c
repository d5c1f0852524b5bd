// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * libdw finds a unit by .debug_aranges, which clang does not write, and a scope
 * by walking the whole unit each time. So units and functions are indexed here.
 */
#include "debuginfo/image.h"

#ifdef HAVE_HOST_LIBS

#include "debuginfo/die.h"
#include "debuginfo/lines.h"

struct range {
	Dwarf_Addr start, end;
	Dwarf_Die die;
};

struct unit {
	const void *die;
	struct array functions;
};

static int add_ranges(struct array *ranges, Dwarf_Die *die)
{
	Dwarf_Addr base, start, end;

	for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;) {
		struct range *range = start < end ? array_add(ranges, sizeof(*range)) : NULL;

		if (range)
			*range = (struct range){ start, end, *die };
		else if (start < end)
			return -ENOMEM;
	}
	return 0;
}

static int compare_ranges(const void *a, const void *b)
{
	return COMPARE(((const struct range *)a)->start, ((const struct range *)b)->start);
}

static int compare_address(const void *key, const void *item)
{
	const struct range *range = item;
	const Dwarf_Addr *address = key;

	return *address < range->start ? -1 : *address >= range->end;
}

static Dwarf_Die *find_die(const struct array *ranges, Dwarf_Addr address)
{
	struct range *range = !ranges->count ? NULL :
		bsearch(&address, ranges->items, ranges->count, sizeof(*range), compare_address);

	return range ? &range->die : NULL;
}

int lines_load(struct lines *lines, Dwarf *dwarf)
{
	Dwarf_CU *unit = NULL;
	Dwarf_Die die;
	int err = 0;

	while (!err && !dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &die, NULL))
		err = add_ranges(&lines->units, &die);
	array_sort(&lines->units, sizeof(struct range), compare_ranges);
	return err;
}

void lines_free(struct lines *lines)
{
	struct unit *unit;

	map_for_each(unit, &lines->functions)
		free(unit->functions.items);
	map_free(&lines->functions);
	free(lines->units.items);
}

static const struct array *functions_of(struct lines *lines, Dwarf_Die *die)
{
	struct unit *unit = map_find(&lines->functions, &die->addr, sizeof(die->addr));
	Dwarf_Die child;

	if (unit)
		return &unit->functions;
	unit = map_intern(&lines->functions, struct unit, die, &die->addr, sizeof(die->addr));
	if (!unit)
		return NULL;

	for_each_child(&child, die)
		if (dwarf_tag(&child) == DW_TAG_subprogram && add_ranges(&unit->functions, &child))
			return NULL;
	array_sort(&unit->functions, sizeof(struct range), compare_ranges);
	return &unit->functions;
}

/* Moves @scope to the call that is inlined in it at @address, if there is one. */
static bool enter_inline(Dwarf_Die *scope, Dwarf_Addr address)
{
	Dwarf_Die child;

	for_each_child(&child, scope) {
		int tag = dwarf_tag(&child);
		Dwarf_Die inner = child;

		if (tag != DW_TAG_inlined_subroutine && tag != DW_TAG_lexical_block)
			continue;
		/* A block may have no addresses of its own, and yet hold calls that do. */
		if (tag == DW_TAG_lexical_block ? enter_inline(&inner, address) :
						  dwarf_haspc(&child, address) > 0) {
			*scope = inner;
			return true;
		}
	}
	return false;
}

/* Makes @file relative to the top of the kernel's source tree, if it is in that tree. */
static const char *tidy(Dwarf_Die *unit, const char *file)
{
	Dwarf_Attribute attribute;
	const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
	size_t len = folder ? strlen(folder) : 0;

	if (!file)
		return NULL;
	if (len && !strncmp(file, folder, len) && file[len] == '/')
		file += len + 1;
	while (take(&file, "./") || take(&file, "../"))
		;
	return file;
}

static struct source_line line_of_call(Dwarf_Die *unit, Dwarf_Die *call)
{
	struct source_line line = { .line = number_of(call, DW_AT_call_line) };
	Dwarf_Files *files;

	if (!dwarf_getsrcfiles(unit, &files, NULL))
		line.file = tidy(unit, dwarf_filesrc(files, number_of(call, DW_AT_call_file), NULL, NULL));
	return line;
}

int lines_find(struct lines *lines, Dwarf_Addr address, struct source_line found[MAX_INLINES + 1])
{
	Dwarf_Die *unit = find_die(&lines->units, address), *function, scope;
	Dwarf_Line *row = unit ? dwarf_getsrc_die(unit, address) : NULL;
	const struct array *functions;
	const char *name = NULL;
	int count = 0, number = 0;

	if (!row)
		return 0;
	functions = functions_of(lines, unit);
	if (!functions)
		return -ENOMEM;

	/* Outermost first. Assembly has lines and no function. */
	function = find_die(functions, address);
	for (scope = function ? *function : *unit; function && enter_inline(&scope, address);) {
		if (count == MAX_INLINES)
			return 0;
		found[count] = line_of_call(unit, &scope);
		found[count++].function = name;
		name = dwarf_diename(&scope) ?: WC_UNKNOWN;
	}
	dwarf_lineno(row, &number);
	found[count++] = (struct source_line){ name, tidy(unit, dwarf_linesrc(row, NULL, NULL)), number };

	for (int i = 0; i < count / 2; i++) {
		struct source_line outer = found[i];

		found[i] = found[count - 1 - i];
		found[count - 1 - i] = outer;
	}
	return count;
}

#endif /* HAVE_HOST_LIBS */
