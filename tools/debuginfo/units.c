// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * A kernel's DWARF has no index of names, and parsing all of it takes seconds. These three
 * facts spare most of that:
 *
 * - gcc compiles each unit alone, so it inlines a function of a .c file only in that file's
 *   unit. The address of a copy, if it has one, finds that unit.
 * - A unit that describes a function holds the offset of its name in .debug_str, so a search
 *   of the raw bytes finds it.
 * - After clang's link-time optimisation, other units hold the offset of that description.
 */
#include "debuginfo/image.h"

#ifdef HAVE_HOST_LIBS

#include <fnmatch.h>
#include <sys/mman.h>
#include <unistd.h>

#include "debuginfo/die.h"
#include "debuginfo/units.h"
#include "kernel/file.h"
#include "kernel/functions.h"
#include "util/array.h"

/* With more offsets than this to search for, parsing every unit is as quick. */
#define MAX_NEEDLES	16
/* How much of the file is read before its pages are dropped. */
#define WINDOW		(1 << 20)
#define SYMBOLS_AT_ONCE	(1 << 14)
/* A page fault also maps the pages around it, so each drop starts this far inside the last. */
#define FAULT_AROUND	(64 << 10)

struct needles {
	size_t count;
	struct needle {
		u8 bytes[sizeof(u32)];
		u8 len;
	} of[MAX_NEEDLES];
};

struct unit {
	Dwarf_Die die;
	struct span bytes;
	bool picked;
};

struct picker {
	const char *function;
	Dwarf *dwarf;
	Elf *elf;
	struct array units;
	struct span mapping;	/* the file, if its pages can be dropped and read again */
};

static struct span section_bytes(Elf *elf, const char *name)
{
	Elf_Scn *section = NULL;
	const Elf_Data *data;

	while ((section = elf_nextscn(elf, section)) && strcmp(section_name(elf, section), name))
		;
	data = section ? elf_getdata(section, NULL) : NULL;
	return data && data->d_buf ? (struct span){ data->d_buf, data->d_size } : span_of("");
}

/* Reads "START-END PERMISSIONS OFFSET DEVICE INODE PATH". The heap has no path. */
static int maps_file_at(void *address, char *line, char *end __maybe_unused)
{
	const char *p = line;
	u64 start;

	return take_hex(&p, &start) && start == (uintptr_t)address && strstr(p, " /");
}

/*
 * The mapping of the file, if its pages can be dropped. A module's cannot, as it is relocated in
 * place, and a compressed file is on the heap.
 */
static struct span find_mapping(Elf *elf)
{
	GElf_Ehdr header;
	size_t size;
	char *file;

	if (!gelf_getehdr(elf, &header) || header.e_type == ET_REL)
		return span_of("");
	file = elf_rawfile(elf, &size);
	return file && file_each_line("/proc/self/maps", maps_file_at, file) > 0 ?
	       (struct span){ file, size } : span_of("");
}

/* Keeps the resident set small. The pages stay in the page cache. */
static void drop_pages(const struct picker *picker, struct span bytes)
{
	size_t page = getpagesize(), head = -(uintptr_t)bytes.at % page;

	if (bytes.at >= picker->mapping.at && span_end(bytes) <= span_end(picker->mapping) &&
	    bytes.len > head)
		madvise((char *)bytes.at + head, (bytes.len - head) / page * page, MADV_DONTNEED);
}

/* Drops the pages between *@kept and @now, once they add up to WINDOW bytes. */
static void drop_behind(const struct picker *picker, const char **kept, const char *now)
{
	*kept = *kept ?: now;
	if (now - *kept < WINDOW)
		return;
	drop_pages(picker, span_between(*kept, now));
	*kept = now - FAULT_AROUND;
}

static int list_units(struct picker *picker)
{
	struct span info = section_bytes(picker->elf, ".debug_info");
	const char *kept = NULL;
	Dwarf_Off at = 0, next;
	size_t head;

	for (; !dwarf_nextcu(picker->dwarf, at, &next, &head, NULL, NULL, NULL) && next > at &&
	       next <= info.len; at = next) {
		struct unit *unit = array_add(&picker->units, sizeof(*unit));

		if (!unit)
			return -ENOMEM;
		unit->bytes = span_between(info.at + at, info.at + next);
		if (!dwarf_offdie(picker->dwarf, at + head, &unit->die))
			picker->units.count--;
		drop_behind(picker, &kept, info.at + at);
	}
	drop_pages(picker, info);
	return 0;
}

static void add_needle(struct needles *needles, const void *bytes, size_t len)
{
	if (needles->count++ >= MAX_NEEDLES)
		return;
	needles->of[needles->count - 1].len = len;
	memcpy(needles->of[needles->count - 1].bytes, bytes, len);
}

/* Finds the name's offsets in .debug_str. The linker may have merged it into a longer string's tail. */
static void find_string(const struct picker *picker, struct needles *offsets)
{
	struct span strings = section_bytes(picker->elf, ".debug_str");
	size_t size = strlen(picker->function) + 1;

	for (size_t at = 0; at < strings.len; at += WINDOW) {
		struct span window = { strings.at + at, MIN(WINDOW + size - 1, strings.len - at) };
		const char *p = window.at;

		for (; (p = memmem(p, span_end(window) - p, picker->function, size)); p += size)
			add_needle(offsets, &(u32){ p - strings.at }, sizeof(u32));
		drop_pages(picker, window);
	}
}

/* Scans for the needle's greatest byte, since DWARF is mostly small ones. memmem() is far slower. */
static bool has_needle(struct span bytes, const struct needle *needle)
{
	const char *p, *end;
	size_t rare = 0;

	if (bytes.len < needle->len)
		return false;
	for (size_t i = 1; i < needle->len; i++)
		if (needle->bytes[i] > needle->bytes[rare])
			rare = i;
	end = span_end(bytes) - (needle->len - 1 - rare);
	for (p = bytes.at + rare; (p = memchr(p, needle->bytes[rare], end - p)); p++)
		if (!memcmp(p - rare, needle->bytes, needle->len))
			return true;
	return false;
}

static bool has_any(struct span bytes, const struct needles *needles)
{
	if (needles->count > MAX_NEEDLES)
		return true;
	for (size_t i = 0; i < needles->count; i++)
		if (has_needle(bytes, &needles->of[i]))
			return true;
	return false;
}

static bool is_in_c_file(Dwarf_Die *unit, const char *function)
{
	Dwarf_Die child;

	for_each_child(&child, unit)
		if (dwarf_tag(&child) == DW_TAG_subprogram && !dwarf_hasattr(&child, DW_AT_declaration) &&
		    !strcmp(name_of(&child), function))
			return !fnmatch("*.c", dwarf_decl_file(&child) ?: "", 0);
	return false;
}

static bool is_from_gcc(Dwarf_Die *unit)
{
	Dwarf_Attribute attribute;

	return starts_with(dwarf_formstring(dwarf_attr(unit, DW_AT_producer, &attribute)) ?: "", "GNU C");
}

/* Adds the address of each copy of the function. A module's symbols have no addresses yet. */
static int find_copies(const struct picker *picker, struct array *copies)
{
	struct span table = section_bytes(picker->elf, ".symtab");
	struct span names = section_bytes(picker->elf, ".strtab");
	const Elf64_Sym *symbols = (const void *)table.at;
	GElf_Ehdr header;

	if (!gelf_getehdr(picker->elf, &header) || header.e_type == ET_REL ||
	    header.e_ident[EI_CLASS] != ELFCLASS64 || !names.len || span_end(names)[-1])
		return 0;
	for (size_t left = table.len / sizeof(*symbols); left--; symbols++) {
		if (ELF64_ST_TYPE(symbols->st_info) == STT_FUNC && symbols->st_name < names.len &&
		    is_copy_of(names.at + symbols->st_name, picker->function)) {
			Dwarf_Addr *address = array_add(copies, sizeof(*address));

			if (!address)
				return -ENOMEM;
			*address = symbols->st_value;
		}
		if (left % SYMBOLS_AT_ONCE == 0) {
			drop_pages(picker, table);
			drop_pages(picker, names);
		}
	}
	return 0;
}

/* Picks the units that have a copy. Returns true if no other unit can have the function inlined. */
static bool pick_homes(struct picker *picker, const struct array *copies)
{
	const Dwarf_Addr *address;
	struct unit *unit;
	Dwarf_Die home;

	array_for_each(address, copies) {
		if (!dwarf_addrdie(picker->dwarf, *address, &home) || !is_from_gcc(&home) ||
		    !is_in_c_file(&home, picker->function))
			return false;
		array_for_each(unit, &picker->units)
			unit->picked |= unit->die.addr == home.addr;
	}
	return copies->count;
}

/* In clang's DWARF 5, a unit's string offsets are in a table whose length comes before it. */
static struct span string_offsets(struct unit *unit, struct span tables)
{
	Dwarf_Word base = tables.len ? number_of(&unit->die, DW_AT_str_offsets_base) : 0;
	u32 len;

	if (base < 2 * sizeof(len) || base > tables.len)
		return unit->bytes;
	memcpy(&len, tables.at + base - 2 * sizeof(len), sizeof(len));
	return (struct span){ tables.at + base, MIN(len - sizeof(len), tables.len - base) };
}

static void pick_by_bytes(struct picker *picker, const struct needles *needles, struct span tables)
{
	const char *kept = NULL;
	struct unit *unit;

	array_for_each(unit, &picker->units) {
		unit->picked = unit->picked || has_any(string_offsets(unit, tables), needles);
		drop_behind(picker, &kept, unit->bytes.at);
	}
}

/* Adds the offsets of the descriptions in @unit that an inlined call can refer to. */
static void find_origins(const struct picker *picker, struct unit *unit, struct needles *origins)
{
	Dwarf_Die child;

	for_each_child(&child, &unit->die)
		if (dwarf_tag(&child) == DW_TAG_subprogram && dwarf_hasattr(&child, DW_AT_inline) &&
		    !strcmp(name_of(&child), picker->function))
			add_needle(origins, &(u32){ dwarf_dieoffset(&child) }, sizeof(u32));
}

static void pick_by_name(struct picker *picker, const struct needles *names)
{
	struct needles origins = {};
	const char *kept = NULL;
	struct unit *unit;

	pick_by_bytes(picker, names, section_bytes(picker->elf, ".debug_str_offsets"));
	array_for_each(unit, &picker->units) {
		if (unit->picked && origins.count <= MAX_NEEDLES && !is_from_gcc(&unit->die))
			find_origins(picker, unit, &origins);
		drop_behind(picker, &kept, unit->bytes.at);
	}
	if (origins.count)
		pick_by_bytes(picker, &origins, span_of(""));
}

int units_each(Dwarf *dwarf, const char *function, unit_fn visit, void *data)
{
	struct picker picker = { .function = function, .dwarf = dwarf, .elf = dwarf_getelf(dwarf) };
	const char *kept = NULL;
	struct needles names = {};
	struct array copies = {};
	struct unit *unit;
	int err;

	picker.mapping = find_mapping(picker.elf);
	find_string(&picker, &names);
	/* gcc writes a name in place if it is no longer than an offset. */
	if (strlen(function) < sizeof(u32))
		add_needle(&names, function, strlen(function) + 1);
	if (!names.count)
		return 0;

	err = find_copies(&picker, &copies) ?: list_units(&picker);
	if (!err && !pick_homes(&picker, &copies))
		pick_by_name(&picker, &names);
	array_for_each(unit, &picker.units) {
		if (!err && unit->picked)
			err = visit(&unit->die, data);
		drop_behind(&picker, &kept, unit->bytes.at);
	}
	free(picker.units.items);
	free(copies.items);
	return err;
}

#endif /* HAVE_HOST_LIBS */
