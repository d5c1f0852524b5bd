// SPDX-License-Identifier: GPL-2.0-or-later
#include "kernel/declaration.h"

/* Each function takes one from @steps for each type that it visits, so that a cycle ends. */
struct speller {
	const struct btf_file *file;
	int steps;
};

#define MAX_STEPS 256

static void add_declaration(struct speller *speller, struct words *words, u32 id, const char *declarator);

static void add_arguments(struct speller *speller, struct words *words, const struct btf_type *prototype,
			  const char *if_none)
{
	words_add(words, "(%s", btf_vlen(prototype) ? "" : if_none);
	for (int i = 0; i < btf_vlen(prototype); i++) {
		const struct btf_param *argument = &btf_params(prototype)[i];

		words_add(words, "%s%s", i ? ", " : "", argument->type ? "" : "...");
		if (argument->type)
			add_declaration(speller, words, argument->type, btf_file_name(speller->file, argument->name_off));
	}
	words_add(words, ")");
}

static const char *keyword_of(const struct btf_type *type)
{
	if (btf_is_union(type) || (btf_is_fwd(type) && btf_kflag(type)))
		return "union ";
	return btf_is_struct(type) || btf_is_fwd(type) ? "struct " : btf_is_any_enum(type) ? "enum " : "";
}

/* C wraps @declarator from the name outwards, in the order in which BTF links the types. */
static void add_declaration(struct speller *speller, struct words *words, u32 id, const char *declarator)
{
	const struct btf_type *type = btf_file_type(speller->file, id);
	bool is_const = false, is_volatile = false, is_pointer = *declarator == '*';
	const char *qualifiers, *name;
	struct words outer = {};

	for (; speller->steps-- > 0 && btf_is_mod(type); type = btf_file_type(speller->file, type->type)) {
		is_const |= btf_kind(type) == BTF_KIND_CONST;
		is_volatile |= btf_is_volatile(type);
	}
	qualifiers = is_const && is_volatile ? "const volatile " : is_const ? "const " : is_volatile ? "volatile " : "";

	if (speller->steps < 0) {
		words_add(words, "?");
	} else if (btf_is_ptr(type)) {
		words_add(&outer, "*%s%s%s", *qualifiers ? " " : "", qualifiers, declarator);
		add_declaration(speller, words, type->type, outer.text);
	} else if (btf_is_array(type)) {
		words_add(&outer, is_pointer ? "(%s)[%u]" : "%s[%u]", declarator, btf_array(type)->nelems);
		add_declaration(speller, words, btf_array(type)->type, outer.text);
	} else if (btf_is_func_proto(type)) {
		words_add(&outer, is_pointer ? "(%s)" : "%s", declarator);
		add_arguments(speller, &outer, type, "void");
		add_declaration(speller, words, type->type, outer.text);
	} else {
		name = btf_is_void(type) ? "void" : btf_file_name(speller->file, type->name_off);
		words_add(words, "%s%s%s%s%s", qualifiers, keyword_of(type), *name ? name : "{...}",
			  *declarator ? " " : "", declarator);
	}
}

void declaration_add(struct words *words, const struct btf_file *file, u32 id, const char *name)
{
	add_declaration(&(struct speller){ file, MAX_STEPS }, words, id, name);
}

void declaration_add_arguments(struct words *words, const struct btf_file *file, u32 prototype)
{
	add_arguments(&(struct speller){ file, MAX_STEPS }, words, btf_file_type(file, prototype), "");
}
