// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/image.h"

#ifdef HAVE_HOST_LIBS

#include <elfutils/libdwfl.h>

#include "debuginfo/die.h"
#include "debuginfo/inlines.h"
#include "debuginfo/units.h"
#include "trace/abi.h"

/* Scopes nest no deeper than this, unless the file is damaged. */
#define MAX_NESTING 256

struct finder {
	const char *function;
	struct inlines *inlines;
	Dwfl_Module *module;
	Dwarf_Addr bias;
	Dwarf_Die container;	/* the function whose code is being searched */
	bool is_init;
	Dwarf_Die site;		/* the inlined call that is being examined */
};

/* Returns 0 to look inside @die, SKIP not to, or a negative errno. */
typedef int (*die_fn)(struct finder *finder, Dwarf_Die *die);
#define SKIP 1

static int each_below(struct finder *finder, Dwarf_Die *scope, die_fn visit, int depth)
{
	Dwarf_Die child;

	for_each_child(&child, scope) {
		int tag = dwarf_tag(&child), result = visit(finder, &child);

		if (!result && depth < MAX_NESTING &&
		    (tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block))
			result = each_below(finder, &child, visit, depth + 1);
		if (result < 0)
			return result;
	}
	return 0;
}

static int mention(const struct finder *finder, struct map *map, const char *name)
{
	struct mention *found = map_intern(map, struct mention, name, name, strlen(name));

	if (!found)
		return -ENOMEM;
	found->sites += found->last_site != finder->inlines->sites;
	found->last_site = finder->inlines->sites;
	return 0;
}

/* The tracepoint EVENT is a call of the inline function trace_EVENT(). */
static int note_event(struct finder *finder, Dwarf_Die *die)
{
	const char *name = dwarf_tag(die) == DW_TAG_inlined_subroutine ? name_of(die) : "";

	return take(&name, "trace_") ? mention(finder, &finder->inlines->events, name) : 0;
}

/* An address inside the call instruction. DWARF 4 has the return address as the low pc. */
static bool call_address(Dwarf_Die *call, Dwarf_Addr *address)
{
	Dwarf_Attribute attribute;

	if (!dwarf_formaddr(dwarf_attr(call, DW_AT_call_pc, &attribute), address))
		return true;
	if (dwarf_formaddr(dwarf_attr(call, DW_AT_call_return_pc, &attribute), address) &&
	    dwarf_lowpc(call, address))
		return false;
	--*address;
	return true;
}

/* clang puts a call's entry in the container, not in the inlined body, so go by its address. */
static int note_callee(struct finder *finder, Dwarf_Die *die)
{
	int tag = dwarf_tag(die);
	Dwarf_Attribute attribute;
	Dwarf_Addr address;
	Dwarf_Die callee;

	if ((tag != DW_TAG_call_site && tag != DW_TAG_GNU_call_site) || !call_address(die, &address) ||
	    dwarf_haspc(&finder->site, address) <= 0 ||
	    !dwarf_formref_die(dwarf_attr(die, DW_AT_call_origin, &attribute) ?:
			       dwarf_attr(die, DW_AT_abstract_origin, &attribute), &callee) ||
	    dwarf_tag(&callee) != DW_TAG_subprogram || !strcmp(name_of(&callee), finder->function))
		return 0;
	return mention(finder, &finder->inlines->callees, name_of(&callee));
}

/* gcc's f.part.0 may be inlined back into f, so a site within a site is not another call. */
static int note_site(struct finder *finder, Dwarf_Die *die)
{
	struct inlines *inlines = finder->inlines;

	if (dwarf_tag(die) != DW_TAG_inlined_subroutine || strcmp(name_of(die), finder->function))
		return 0;
	if (finder->is_init) {
		inlines->init_sites++;
		return SKIP;
	}
	inlines->sites++;
	finder->site = *die;
	return mention(finder, &inlines->containers, name_of(&finder->container)) ?: note_event(finder, die) ?:
	       each_below(finder, die, note_event, 0) ?:
	       each_below(finder, &finder->container, note_callee, 0) ?: SKIP;
}

/* The section with the function's code, or NULL if it has none or the linker discarded it. */
static const char *section_of(const struct finder *finder, Dwarf_Die *function)
{
	Dwarf_Addr base, start, end, bias;
	Elf_Scn *section;

	if (dwarf_ranges(function, 0, &base, &start, &end) <= 0)
		return NULL;
	start += finder->bias;
	section = dwfl_module_address_section(finder->module, &start, &bias);
	return section ? section_name(dwfl_module_getelf(finder->module, &bias), section) : NULL;
}

static int search_unit(Dwarf_Die *unit, void *data)
{
	struct finder *finder = data;
	Dwarf_Die child;

	for_each_child(&child, unit) {
		const char *section = dwarf_tag(&child) == DW_TAG_subprogram ?
				      section_of(finder, &child) : NULL;
		int err;

		if (!section)
			continue;
		if (!strcmp(name_of(&child), finder->function)) {
			finder->inlines->has_copy = true;
			continue;
		}
		finder->container = child;
		finder->is_init = starts_with(section, ".init") || starts_with(section, ".exit");
		err = each_below(finder, &child, note_site, 0);
		if (err)
			return err;
	}
	return 0;
}

/* Other inline functions begin with trace_ too. A tracepoint has a symbol __tracepoint_EVENT. */
static int keep_real_events(Dwfl_Module *module, struct map *events)
{
	int count = map_count(events) ? dwfl_module_getsymtab(module) : 0, err = 0;
	struct map real = {};

	for (int i = 1; i < count && !err; i++) {
		GElf_Sym symbol;
		const char *name = dwfl_module_getsym(module, i, &symbol, NULL) ?: "";
		struct mention *event, *copy;

		event = take(&name, "__tracepoint_") ? map_find(events, name, strlen(name)) : NULL;
		copy = event ? map_intern(&real, struct mention, name, name, strlen(name)) : NULL;
		if (copy)
			copy->sites = event->sites;
		else if (event)
			err = -ENOMEM;
	}
	map_free(events);
	*events = real;
	return err;
}

static int compare_mentions(const void *a, const void *b)
{
	const struct mention *first = a, *second = b;

	return COMPARE(second->sites, first->sites) ?: strcmp(first->name, second->name);
}

/* Since Linux 6.10, an allocator f is a macro that calls f_noprof, which may be inline. */
static int search_behind_macro(struct finder finder, Dwarf *dwarf)
{
	char name[WC_MAX_NAME + sizeof("_noprof")];
	int err;

	snprintf(name, sizeof(name), "%s_noprof", finder.function);
	finder.function = name;
	err = units_each(dwarf, name, search_unit, &finder);
	if (finder.inlines->has_copy)
		inlines_free(finder.inlines);
	return err;
}

int inlines_find(Dwfl_Module *module, const char *function, struct inlines *inlines)
{
	struct finder finder = { .function = function, .inlines = inlines, .module = module };
	Dwarf *dwarf = dwfl_module_getdwarf(module, &finder.bias);
	int err = dwarf ? units_each(dwarf, function, search_unit, &finder) : -ENODATA;

	if (!err && !inlines->sites && !inlines->init_sites && !inlines->has_copy)
		err = search_behind_macro(finder, dwarf);
	err = err ?: keep_real_events(module, &inlines->events);
	map_sort(&inlines->containers, compare_mentions);
	map_sort(&inlines->callees, compare_mentions);
	map_sort(&inlines->events, compare_mentions);
	return err;
}

#endif /* HAVE_HOST_LIBS */
