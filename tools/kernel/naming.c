// SPDX-License-Identifier: GPL-2.0-or-later
#include "common/print_format.h"
#include "kernel/naming.h"

#define GFP_TYPE	"gfp_t"
#define GFP_EVENT	"kmem:kmalloc"
#define GFP_FIELD	"gfp_flags"
#define MAX_MISSES	4

struct resolver {
	struct types *types;
	struct type home;	/* the enum of the last name, which mostly has the next one too */
	int misses;
};

/* A search that fails reads the BTF of every module, so only a few are made. */
static bool resolve(void *data, struct wc_slice name, s64 *number)
{
	struct resolver *resolver = data;

	if (resolver->misses >= MAX_MISSES)
		return false;
	if (types_enumerator(resolver->types, &resolver->home, (struct span){ name.text, name.len }, number))
		return true;
	resolver->misses++;
	return false;
}

static int from_format(struct naming *naming, struct types *types, const char *format, const char *field)
{
	struct wc_format_query query = {
		format, { field, strlen(field) }, resolve, &(struct resolver){ .types = types },
	};

	naming->table.of = calloc(wc_format_room(format), sizeof(*naming->table.of));
	if (!naming->table.of)
		return -ENOMEM;
	wc_format_names(&query, &naming->table);
	return 0;
}

static int from_enum(struct naming *naming, const struct type *type)
{
	struct array names = {};
	int err = type_enumerators(type, &names);

	naming->table = (struct wc_name_table){ .of = names.items, .count = names.count };
	return err;
}

int naming_find_gfp(struct naming *naming, struct types *types)
{
	int err = tracepoint_field(GFP_EVENT, span_of(GFP_FIELD), &naming->borrowed);

	if (err)
		return err == -ENOMEM ? err : 0;
	return from_format(naming, types, naming->borrowed.print_format, GFP_FIELD);
}

/* The event's own names come first, and then those of the field's type. */
static int from_field(struct naming *naming, struct types *types, const struct operand *operand)
{
	struct span tag = event_field_tag(&operand->field, "enum");
	int err = from_format(naming, types, operand->field.print_format, operand->path.text);
	char name[WC_MAX_NAME];
	struct type type;

	if (err || naming->table.count)
		return err;
	naming_free(naming);
	if (!strcmp(operand->field.type, GFP_TYPE))
		return naming_find_gfp(naming, types);
	snprintf(name, sizeof(name), "%.*s", (int)tag.len, tag.at ?: "");
	if (!tag.len || strchr(operand->field.type, '*') ||
	    types_tagged(types, name, TYPE_INTEGER, &type, &(struct error){}))
		return 0;
	return from_enum(naming, &type);
}

int naming_find(struct naming *naming, struct types *types, const struct operand *operand)
{
	int err;

	if (operand->field.print_format)
		err = from_field(naming, types, operand);
	else if (operand->type.alias && !strcmp(operand->type.alias, GFP_TYPE))
		err = naming_find_gfp(naming, types);
	else
		err = from_enum(naming, &operand->type);
	naming->table.has_errnos = operand->is_result;
	return err;
}

void naming_list(const struct naming *naming, size_t most, struct words *words)
{
	for (unsigned int i = 0; i < naming->table.count; i++) {
		struct wc_slice text = naming->table.of[i].text;
		const char *quote = memchr(text.text, ' ', text.len) ? "\"" : "";

		if (words->len + text.len > most) {
			words_add(words, " and %u more", naming->table.count - i);
			return;
		}
		words_add(words, " %s%.*s%s", quote, (int)text.len, text.text, quote);
	}
}

void naming_free(struct naming *naming)
{
	free(naming->table.of);
	free(naming->borrowed.print_format);
	*naming = (struct naming){};
}
