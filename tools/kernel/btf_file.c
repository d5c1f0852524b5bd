// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "kernel/btf_file.h"

/* The tool runs only on 64-bit kernels. */
#define POINTER_BYTES 8

/* What follows a struct btf_type of each kind: once, and for each of its btf_vlen() parts. */
static const struct {
	u8 once, each;
} tails[] = {
	[BTF_KIND_INT] = { sizeof(u32), 0 },
	[BTF_KIND_ARRAY] = { sizeof(struct btf_array), 0 },
	[BTF_KIND_STRUCT] = { 0, sizeof(struct btf_member) },
	[BTF_KIND_UNION] = { 0, sizeof(struct btf_member) },
	[BTF_KIND_ENUM] = { 0, sizeof(struct btf_enum) },
	[BTF_KIND_FUNC_PROTO] = { 0, sizeof(struct btf_param) },
	[BTF_KIND_VAR] = { sizeof(struct btf_var), 0 },
	[BTF_KIND_DATASEC] = { 0, sizeof(struct btf_var_secinfo) },
	[BTF_KIND_DECL_TAG] = { sizeof(struct btf_decl_tag), 0 },
	[BTF_KIND_ENUM64] = { 0, sizeof(struct btf_enum64) },
};

/* Makes room for as many types as could fit. The part that is never written takes no memory. */
static bool index_types(struct btf_file *file, size_t len)
{
	size_t at = 0, most = len / sizeof(struct btf_type) + 1, count = 0, nr_functions = 0;
	const struct btf_type **functions = reallocarray(NULL, most, sizeof(void *));
	u32 *places = reallocarray(NULL, most, sizeof(*places));

	while (places && functions && at + sizeof(struct btf_type) <= len) {
		const struct btf_type *type = (const struct btf_type *)(file->types + at);
		size_t kind = btf_kind(type);

		if (kind >= ARRAY_SIZE(tails))
			break;
		if (kind == BTF_KIND_FUNC)
			functions[nr_functions++] = type;
		places[count++] = at;
		at += sizeof(*type) + tails[kind].once + (size_t)tails[kind].each * btf_vlen(type);
	}
	file->places = (struct array){ places, count, most };
	file->functions = (struct array){ functions, nr_functions, most };
	file->end_id = file->first_id + count;
	return at == len;
}

static bool read_section(FILE *stream, const struct btf_header *header, u32 offset, char *to, u32 len)
{
	return !fseeko(stream, (off_t)header->hdr_len + offset, SEEK_SET) && fread(to, 1, len, stream) == len;
}

static bool read_sections(struct btf_file *file, FILE *stream)
{
	struct btf_header header;

	if (!fread(&header, sizeof(header), 1, stream) || header.magic != BTF_MAGIC ||
	    (u64)header.type_len + header.str_len >= INT32_MAX)
		return false;
	file->types = calloc(1, header.type_len + header.str_len + 1);
	if (!file->types)
		return false;
	file->strings = file->types + header.type_len;
	file->strings_len = header.str_len;
	return read_section(stream, &header, header.type_off, file->types, header.type_len) &&
	       read_section(stream, &header, header.str_off, file->types + header.type_len, header.str_len) &&
	       index_types(file, header.type_len);
}

bool btf_file_open(struct btf_file *file, const char *path, const struct btf_file *base)
{
	FILE *stream = fopen(path, "re");
	bool is_read;

	*file = (struct btf_file){
		.base = base,
		.first_id = base ? base->end_id : 1,
		.first_string = base ? base->strings_len : 0,
	};
	if (!stream)
		return false;
	is_read = read_sections(file, stream);
	fclose(stream);
	return is_read;
}

void btf_file_close(struct btf_file *file)
{
	free(file->types);
	free(file->places.items);
	free(file->functions.items);
}

u32 btf_file_resolve(const struct btf_file *file, u32 id)
{
	for (int depth = 0; depth < MAX_NESTING; depth++) {
		const struct btf_type *type = btf_file_type(file, id);

		if (!btf_is_mod(type) && !btf_is_typedef(type))
			return btf_is_void(type) || btf_is_fwd(type) ? 0 : id;
		id = type->type;
	}
	return 0;
}

u32 btf_file_size(const struct btf_file *file, u32 id)
{
	u32 count = 1;

	for (int depth = 0; depth < MAX_NESTING; depth++) {
		const struct btf_type *type = btf_file_type(file, btf_file_resolve(file, id));

		if (!btf_is_array(type))
			return count * (btf_is_ptr(type) ? POINTER_BYTES : btf_is_func_proto(type) ? 0 : type->size);
		count *= btf_array(type)->nelems;
		id = btf_array(type)->type;
	}
	return 0;
}
