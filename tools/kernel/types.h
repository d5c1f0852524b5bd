/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The kernel's types, from the BTF of vmlinux and its modules. Nothing is read
 * before the first question. A zeroed struct types is ready for use.
 */
#ifndef WHOCALLED_KERNEL_TYPES_H
#define WHOCALLED_KERNEL_TYPES_H

#include <stdio.h>

#include "util/error.h"
#include "util/map.h"
#include "util/span.h"

#define BTF_FOLDER "/sys/kernel/btf"

struct types {
	const char *folder;	/* overrides BTF_FOLDER if not NULL */
	struct map units;
};

enum type_kind { TYPE_OTHER, TYPE_INTEGER, TYPE_POINTER, TYPE_RECORD, TYPE_ARRAY };

/* A type without its typedefs and qualifiers. Enums count as integers, and unions as records. */
struct type {
	const struct btf *btf;
	u32 id;
	enum type_kind kind;
	u32 size;
	bool is_signed;
};

/* @name is the argument's, or "argN". Returns -ENOENT if there is no such function. */
int types_argument(struct types *types, const char *function, struct span name, int *number,
		   struct type *type, struct error *error);

/* A struct or a union, by its tag. */
int types_record(struct types *types, const char *name, struct type *type, struct error *error);

/* Turns *@type into that of its member, and adds the member's place to *@offset. */
int type_member(struct type *type, struct span name, s64 *offset, struct error *error);

/* What a pointer points to, or an array's element. */
struct type type_target(const struct type *type);

/* The number of an array's elements; 0 if it is flexible. */
u32 type_length(const struct type *type);

/* Looks in the enum @hint first, if that is one. */
int types_enumerator(struct types *types, const struct type *hint, struct span name, s64 *value,
		     struct error *error);

/* Prints "(int dfd, int mode)", or nothing if there is no BTF for it. @module may be "". */
void types_print_arguments(struct types *types, const char *module, const char *function, FILE *out);

void types_free(struct types *types);

#endif /* WHOCALLED_KERNEL_TYPES_H */
