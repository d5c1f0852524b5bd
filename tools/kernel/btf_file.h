/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A file of raw BTF, read once and indexed in place. libbpf's own reader holds two copies of
 * vmlinux's BTF while it opens it, which would be most of the tool's memory and of a command's
 * time. So only its header's accessors are used.
 */
#ifndef WHOCALLED_KERNEL_BTF_FILE_H
#define WHOCALLED_KERNEL_BTF_FILE_H

#include <bpf/btf.h>

#include "util/array.h"

/* How far a chain of types is followed. */
#define MAX_NESTING 32

struct btf_file {
	const struct btf_file *base;	/* vmlinux's if this is a module's, whose ids go on from there */
	u32 first_id, end_id;
	u32 first_string, strings_len;
	char *types;
	const char *strings;
	struct array places;		/* of u32: where each type is in @types */
	struct array functions;		/* of const struct btf_type *: those that are functions */
};

/* Returns false if the file cannot be read or is damaged. It must be closed even then. */
bool btf_file_open(struct btf_file *file, const char *path, const struct btf_file *base);
void btf_file_close(struct btf_file *file);

/* Gives void for an id that does not exist. */
static inline const struct btf_type *btf_file_type(const struct btf_file *file, u32 id)
{
	static const struct btf_type none;

	if (id < file->first_id && file->base)
		file = file->base;
	if (id < file->first_id || id >= file->end_id)
		return &none;
	return (const struct btf_type *)(file->types + ((u32 *)file->places.items)[id - file->first_id]);
}

/* Gives "" for an offset that does not exist. */
static inline const char *btf_file_name(const struct btf_file *file, u32 offset)
{
	if (offset < file->first_string)
		file = file->base;
	return offset - file->first_string < file->strings_len ? file->strings + offset - file->first_string : "";
}

/* The type without its typedefs and qualifiers. */
u32 btf_file_resolve(const struct btf_file *file, u32 id);

/* In bytes, or 0 if it has none. */
u32 btf_file_size(const struct btf_file *file, u32 id);

#endif /* WHOCALLED_KERNEL_BTF_FILE_H */
