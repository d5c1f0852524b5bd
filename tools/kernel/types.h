/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The kernel's types, from the BTF of vmlinux and its modules. Nothing is read
 * before the first question. A zeroed struct types is ready for use.
 */
#ifndef WHOCALLED_KERNEL_TYPES_H
#define WHOCALLED_KERNEL_TYPES_H

#include <stdio.h>

#include "util/array.h"
#include "util/error.h"
#include "util/map.h"
#include "util/span.h"

#define BTF_FOLDER "/sys/kernel/btf"

struct types {
	const char *folder;	/* overrides BTF_FOLDER if not NULL */
	struct map units;
};

enum type_kind { TYPE_OTHER, TYPE_INTEGER, TYPE_POINTER, TYPE_RECORD, TYPE_ARRAY, TYPE_FUNCTION };

/* A type without its typedefs and qualifiers. Enums count as integers, and unions as records. */
struct type {
	const struct btf_file *btf;
	u32 id;
	enum type_kind kind;
	u32 size;
	bool is_signed;
	const char *alias;	/* the outermost typedef's name, or NULL */
};

/* Whether BTF has one prototype for @function. */
bool types_describe(struct types *types, const char *function);

/* What @function returns. Fails if that is nothing, or is not in one register. */
int types_result(struct types *types, const char *function, struct type *type, struct error *error);

/* @name is the argument's, or "argN". Returns -ENOENT if there is no such function. */
int types_argument(struct types *types, const char *function, struct span name, int *number,
		   struct type *type, struct error *error);

/* A struct, a union or an enum, by its tag. */
int types_tagged(struct types *types, const char *name, enum type_kind kind, struct type *type,
		 struct error *error);

/* Turns *@type into that of its member, and adds the member's place to *@offset. */
int type_member(struct type *type, struct span name, s64 *offset, struct error *error);

/* What a pointer points to, or an array's element. */
struct type type_target(const struct type *type);

/* The number of an array's elements; 0 if it is flexible. */
u32 type_length(const struct type *type);

/* Whether it is an array of char or points to char, and not to bytes such as u8. */
bool type_is_string(const struct type *type);

/* Adds a struct wc_name to @names for each constant, if @type is an enum. */
int type_enumerators(const struct type *type, struct array *names);

/* Whether any enum has this constant. Looks in *@home first, and sets that to the enum. */
bool types_enumerator(struct types *types, struct type *home, struct span name, s64 *value);

/* Prints "(int dfd, int mode) -> long", or nothing if there is no BTF for it. @module may be "". */
void types_print_prototype(struct types *types, const char *module, const char *function, FILE *out);

void types_free(struct types *types);

#endif /* WHOCALLED_KERNEL_TYPES_H */
