// SPDX-License-Identifier: GPL-2.0-or-later
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>

#include "common/names.h"
#include "kernel/declaration.h"
#include "kernel/types.h"

#define VMLINUX		"vmlinux"
#define REGISTER_BYTES	8
#define GIVE_A_TYPE	"give a place and a type, as in arg2:s32, arg1@16:u64 or retval:s32"
/* Build an index of all functions after this many linear searches, which cost about as much. */
#define MAX_SEARCHES	16

/* The BTF of vmlinux, or of a module; a module's is split BTF on top of vmlinux's. */
struct unit {
	struct btf_file file;
	const struct btf_file *btf;	/* the same, or NULL if it cannot be read */
	struct map functions;
	int searches;
	char name[];
};

struct function {
	u32 prototype;
	bool ambiguous;		/* another function of this name has a different prototype */
	char name[];
};

typedef bool (*search_fn)(struct unit *unit, void *data);

static struct unit *get_unit(struct types *types, const char *name)
{
	struct unit *base = NULL, *unit = map_find(&types->units, name, strlen(name));
	char path[PATH_MAX];

	if (unit)
		return unit->btf ? unit : NULL;
	if (strcmp(name, VMLINUX)) {
		base = get_unit(types, VMLINUX);
		if (!base)
			return NULL;
	}
	unit = map_intern(&types->units, struct unit, name, name, strlen(name));
	if (!unit)
		return NULL;
	snprintf(path, sizeof(path), "%s/%s", types->folder ?: BTF_FOLDER, name);
	unit->btf = btf_file_open(&unit->file, path, base ? base->btf : NULL) ? &unit->file : NULL;
	return unit->btf ? unit : NULL;
}

/* Tries vmlinux, and only then the modules, until @found is true. */
static int search(struct types *types, search_fn found, void *data, struct error *error)
{
	struct unit *unit = get_unit(types, VMLINUX);
	const struct dirent *entry;
	int err = -ENOENT;
	DIR *folder;

	if (!unit)
		return fail(error, -ENOTSUP, "this kernel has no BTF that can be read, so " GIVE_A_TYPE);
	if (found(unit, data))
		return 0;

	folder = opendir(types->folder ?: BTF_FOLDER);
	if (!folder)
		return -errno;
	while (err && (entry = readdir(folder))) {
		if (*entry->d_name == '.' || !strcmp(entry->d_name, VMLINUX))
			continue;
		unit = get_unit(types, entry->d_name);
		if (unit && found(unit, data))
			err = 0;
	}
	closedir(folder);
	return err;
}

static const char *find_alias(const struct btf_file *btf, u32 id)
{
	const struct btf_type *raw = btf_file_type(btf, id);

	for (int depth = 0; btf_is_mod(raw) && depth < MAX_NESTING; depth++)
		raw = btf_file_type(btf, raw->type);
	return btf_is_typedef(raw) ? btf_file_name(btf, raw->name_off) : NULL;
}

static struct type describe(const struct btf_file *btf, u32 id)
{
	struct type type = { .btf = btf, .id = btf_file_resolve(btf, id), .alias = find_alias(btf, id) };
	const struct btf_type *raw = btf_file_type(btf, type.id);

	type.size = btf_file_size(btf, type.id);
	if (btf_is_ptr(raw)) {
		type.kind = TYPE_POINTER;
	} else if (btf_is_composite(raw)) {
		type.kind = TYPE_RECORD;
	} else if (btf_is_array(raw)) {
		type.kind = TYPE_ARRAY;
	} else if (btf_is_func_proto(raw)) {
		type.kind = TYPE_FUNCTION;
	} else if ((btf_is_int(raw) || btf_is_any_enum(raw)) && type.size <= REGISTER_BYTES) {
		type.kind = TYPE_INTEGER;
		type.is_signed = btf_is_int(raw) ? btf_int_encoding(raw) & BTF_INT_SIGNED : btf_kflag(raw);
	}
	/* Older BTF does not say that an enum is signed. */
	for (int i = 0; btf_is_enum(raw) && i < btf_vlen(raw); i++)
		type.is_signed |= btf_enum(raw)[i].val < 0 && btf_enum(raw)[i].val > SHRT_MIN;
	return type;
}

static const struct function *find_function(struct unit *unit, const char *name)
{
	bool wants_all = unit->searches == MAX_SEARCHES;
	struct function *function = map_find(&unit->functions, name, strlen(name));
	const struct btf_type **each;

	if (function || unit->searches > MAX_SEARCHES)
		return function;
	unit->searches++;
	array_for_each(each, &unit->btf->functions) {
		const struct btf_type *raw = *each;
		const char *text = btf_file_name(unit->btf, raw->name_off);

		if (!wants_all && (*text != *name || strcmp(text, name)))
			continue;
		function = map_intern(&unit->functions, struct function, name, text, strlen(text));
		if (!function)
			return NULL;
		function->ambiguous |= function->prototype && function->prototype != raw->type;
		function->prototype = raw->type;
	}
	return map_find(&unit->functions, name, strlen(name));
}

struct function_search {
	const char *name;
	const struct btf_file *btf;
	const struct function *function;
};

static bool has_function(struct unit *unit, void *data)
{
	struct function_search *wanted = data;

	wanted->btf = unit->btf;
	wanted->function = find_function(unit, wanted->name);
	return wanted->function;
}

static int pick_argument(const struct function_search *found, struct span name, int *number,
			 struct type *type, struct error *error)
{
	const struct btf_type *prototype = btf_file_type(found->btf, found->function->prototype);
	/* A wide result is returned through a hidden argument. */
	bool shifted = describe(found->btf, prototype->type).size > 2 * REGISTER_BYTES;
	struct words names = {};

	for (int i = 0; i < btf_vlen(prototype) && btf_params(prototype)[i].type; i++) {
		const char *text = btf_file_name(found->btf, btf_params(prototype)[i].name_off);
		char place[16];

		*type = describe(found->btf, btf_params(prototype)[i].type);
		*number = i + 1;
		shifted |= type->size > REGISTER_BYTES || (type->kind == TYPE_RECORD && !type->size);
		snprintf(place, sizeof(place), "arg%d", *number);
		words_add(&names, " %s", text);
		if (!span_is(name, text) && !span_is(name, place))
			continue;
		if (shifted || *number > WC_MAX_ARGS)
			return fail(error, -ENOTSUP, "%s of %s cannot be read: %s", text, found->name,
				    shifted ? "a struct that is passed by value takes or moves its register" :
					      "only the first six arguments can");
		return 0;
	}
	return fail(error, -EINVAL, "%s has no argument '%.*s'; it has%s", found->name, (int)name.len,
		    name.at, names.len ? names.text : " none");
}

static int find_prototype(struct types *types, struct function_search *wanted, struct error *error)
{
	int err = search(types, has_function, wanted, error);

	if (err == -ENOENT)
		fail(error, err, "BTF does not describe %s, so " GIVE_A_TYPE, wanted->name);
	if (!wanted->function)
		return err ?: -ENOENT;
	if (wanted->function->ambiguous)
		return fail(error, -EINVAL, "several functions are called %s, and their arguments differ; " GIVE_A_TYPE,
			    wanted->name);
	return err;
}

bool types_describe(struct types *types, const char *function)
{
	return !is_pattern(function) &&
	       !find_prototype(types, &(struct function_search){ .name = function }, &(struct error){});
}

int types_argument(struct types *types, const char *function, struct span name, int *number,
		   struct type *type, struct error *error)
{
	struct function_search wanted = { .name = function };

	return find_prototype(types, &wanted, error) ?: pick_argument(&wanted, name, number, type, error);
}

int types_result(struct types *types, const char *function, struct type *type, struct error *error)
{
	struct function_search wanted = { .name = function };
	int err = find_prototype(types, &wanted, error);

	if (err)
		return err;
	*type = describe(wanted.btf, btf_file_type(wanted.btf, wanted.function->prototype)->type);
	if (!type->id)
		return fail(error, -EINVAL, "%s returns void, so it has no retval", function);
	if (type->size > REGISTER_BYTES)
		return fail(error, -ENOTSUP, "retval of %s cannot be read: it is wider than a register",
			    function);
	return 0;
}

struct tag_search {
	const char *name;
	enum type_kind kind;
	struct type *type;
};

static bool has_tag(struct unit *unit, void *data)
{
	const struct tag_search *wanted = data;

	for (u32 id = unit->btf->first_id; id < unit->btf->end_id; id++) {
		const struct btf_type *raw = btf_file_type(unit->btf, id);

		if ((wanted->kind == TYPE_RECORD ? btf_is_composite(raw) : btf_is_any_enum(raw)) &&
		    !strcmp(btf_file_name(unit->btf, raw->name_off), wanted->name)) {
			*wanted->type = describe(unit->btf, id);
			return true;
		}
	}
	return false;
}

int types_tagged(struct types *types, const char *name, enum type_kind kind, struct type *type,
		 struct error *error)
{
	int err = search(types, has_tag, &(struct tag_search){ name, kind, type }, error);

	if (err != -ENOENT)
		return err;
	return fail(error, err, "BTF does not describe %s %s", kind == TYPE_RECORD ? "struct" : "enum", name);
}

/* Also searches anonymous structs and unions. @others collects the names that did not match. */
static int find_member(struct type *type, struct span name, s64 *offset, struct words *others,
		       int depth)
{
	const struct btf_type *raw = btf_file_type(type->btf, type->id);

	for (int i = 0; i < btf_vlen(raw); i++) {
		const char *text = btf_file_name(type->btf, btf_members(raw)[i].name_off);
		struct type member = describe(type->btf, btf_members(raw)[i].type);
		int err = -ENOENT;

		if (span_is(name, text))
			err = btf_member_bitfield_size(raw, i) ? -ENOTSUP : 0;
		else if (*text)
			words_add(others, " %s", text);
		else if (member.kind == TYPE_RECORD && depth < MAX_NESTING)
			err = find_member(&member, name, offset, others, depth + 1);
		if (err == -ENOENT)
			continue;
		*offset += btf_member_bit_offset(raw, i) / CHAR_BIT;
		*type = member;
		return err;
	}
	return -ENOENT;
}

int type_member(struct type *type, struct span name, s64 *offset, struct error *error)
{
	const char *tag = btf_file_name(type->btf, btf_file_type(type->btf, type->id)->name_off);
	struct words others = {};
	int err = find_member(type, name, offset, &others, 0);

	if (err == -ENOENT)
		return fail(error, -EINVAL, "%s has no member '%.*s'; it has%s", *tag ? tag : "the struct",
			    (int)name.len, name.at, others.text);
	if (err)
		return fail(error, err, "%.*s is a bit-field, and only whole bytes can be read",
			    (int)name.len, name.at);
	return 0;
}

struct type type_target(const struct type *type)
{
	const struct btf_type *raw = btf_file_type(type->btf, type->id);

	return describe(type->btf, btf_is_array(raw) ? btf_array(raw)->type : raw->type);
}

u32 type_length(const struct type *type)
{
	return btf_array(btf_file_type(type->btf, type->id))->nelems;
}

bool type_is_string(const struct type *type)
{
	const struct btf_type *raw;
	struct type element;
	const char *name;

	if (type->kind != TYPE_POINTER && type->kind != TYPE_ARRAY)
		return false;
	element = type_target(type);
	raw = btf_file_type(type->btf, type->id);
	name = element.alias ?: btf_file_name(type->btf, btf_file_type(type->btf, element.id)->name_off);
	/* An "unsigned char *" is mostly a buffer, and a name only if it is const. */
	return !strcmp(name, "char") ||
	       (!strcmp(name, "unsigned char") &&
		(btf_is_array(raw) || btf_kind(btf_file_type(type->btf, raw->type)) == BTF_KIND_CONST));
}

static const char *enumerator_name(const struct btf_file *btf, const struct btf_type *raw, int i)
{
	return btf_file_name(btf, btf_is_enum(raw) ? btf_enum(raw)[i].name_off : btf_enum64(raw)[i].name_off);
}

static s64 enumerator_value(const struct type *type, int i)
{
	const struct btf_type *raw = btf_file_type(type->btf, type->id);

	if (btf_is_enum64(raw))
		return (s64)btf_enum64_value(&btf_enum64(raw)[i]);
	return type->is_signed ? btf_enum(raw)[i].val : (s64)(u32)btf_enum(raw)[i].val;
}

int type_enumerators(const struct type *type, struct array *names)
{
	const struct btf_type *raw = type->btf ? btf_file_type(type->btf, type->id) : NULL;

	for (int i = 0; raw && btf_is_any_enum(raw) && i < btf_vlen(raw); i++) {
		struct wc_name *name = array_add(names, sizeof(*name));
		const char *text = enumerator_name(type->btf, raw, i);

		if (!name)
			return -ENOMEM;
		*name = (struct wc_name){ { text, strlen(text) }, enumerator_value(type, i) };
	}
	return 0;
}

struct enumerator_search {
	struct span name;
	struct type *home;
	s64 *value;
};

static bool is_in_enum(const struct btf_file *btf, u32 id, const struct enumerator_search *wanted)
{
	const struct btf_type *raw = btf_file_type(btf, id);

	for (int i = 0; btf_is_any_enum(raw) && i < btf_vlen(raw); i++) {
		if (span_is(wanted->name, enumerator_name(btf, raw, i))) {
			*wanted->home = describe(btf, id);
			*wanted->value = enumerator_value(wanted->home, i);
			return true;
		}
	}
	return false;
}

static bool has_enumerator(struct unit *unit, void *data)
{
	for (u32 id = unit->btf->first_id; id < unit->btf->end_id; id++)
		if (is_in_enum(unit->btf, id, data))
			return true;
	return false;
}

bool types_enumerator(struct types *types, struct type *home, struct span name, s64 *value)
{
	struct enumerator_search wanted = { name, home, value };

	return (home->btf && is_in_enum(home->btf, home->id, &wanted)) ||
	       !search(types, has_enumerator, &wanted, &(struct error){});
}

void types_print_prototype(struct types *types, const char *module, const char *function, FILE *out)
{
	struct unit *unit = get_unit(types, *module ? module : VMLINUX);
	const struct function *found = unit ? find_function(unit, function) : NULL;
	struct words words = {};
	u32 result;

	if (!found || found->ambiguous)
		return;
	declaration_add_arguments(&words, unit->btf, found->prototype);
	result = btf_file_type(unit->btf, found->prototype)->type;
	if (result) {
		words_add(&words, " -> ");
		declaration_add(&words, unit->btf, result, "");
	}
	fputs(words.text, out);
}

void types_free(struct types *types)
{
	struct unit *unit;

	map_for_each(unit, &types->units) {
		map_free(&unit->functions);
		btf_file_close(&unit->file);
	}
	map_free(&types->units);
}
