// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "input/kallsyms.h"
#include "input/stream.h"
#include "util/array.h"

struct symbol {
	u64 address;
	size_t rank;	/* order in the file: the kernel prints the first of several aliases */
	char *name;	/* "name" or "name\t[module]"; NULL for what is not a function */
};

struct kallsyms {
	struct array symbols;
};

static int add_line(struct kallsyms *kallsyms, const char *p, size_t *nr_lines)
{
	struct symbol *symbol;
	u64 address;

	if (!take_hex(&p, &address) || p[0] != ' ' || !p[1] || p[2] != ' ')
		return 0;
	++*nr_lines;
	/* arm64's mapping symbols, $x and $d, name nothing. */
	if (!address || p[3] == '$')
		return 0;

	symbol = array_add(&kallsyms->symbols, sizeof(*symbol));
	if (!symbol)
		return -ENOMEM;
	*symbol = (struct symbol){ address, *nr_lines, NULL };
	if (!strchr("tTwW", p[1]) || !strcmp(p + 3, "_etext") || !strcmp(p + 3, "_einittext"))
		return 0;
	symbol->name = strdup(p + 3);
	return symbol->name ? 0 : -ENOMEM;
}

/*
 * Sorts by address. The preferred alias goes last, because the binary search finds the last
 * match.
 */
static int compare_symbols(const void *left, const void *right)
{
	const struct symbol *a = left, *b = right;

	return COMPARE(a->address, b->address) ?: COMPARE(!!a->name, !!b->name) ?:
	       COMPARE(b->rank, a->rank);
}

static int read_symbols(struct kallsyms *kallsyms, struct stream *stream, struct error *error)
{
	struct array *symbols = &kallsyms->symbols;
	size_t nr_lines = 0;
	struct line line;
	int err;

	while ((err = stream_line(stream, &line)) > 0)
		if (add_line(kallsyms, line.at, &nr_lines))
			return -ENOMEM;
	if (err)
		return err;
	if (!symbols->count)
		return fail(error, -EINVAL, "%s", nr_lines ?
			    "every address is 0; save it as root, after: sysctl kernel.kptr_restrict=1" :
			    "no line is ADDRESS TYPE NAME, as in /proc/kallsyms");

	qsort(symbols->items, symbols->count, sizeof(struct symbol), compare_symbols);
	return 0;
}

int kallsyms_load(struct kallsyms **kallsyms, const char *path, struct error *error)
{
	struct stream *stream;
	int fd, err;

	*kallsyms = calloc(1, sizeof(**kallsyms));
	if (!*kallsyms)
		return -ENOMEM;
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return -errno;

	err = stream_open(&stream, fd, NULL, error) ?: stream_begin_text(stream) ?:
	      read_symbols(*kallsyms, stream, error);
	stream_close(stream);
	close(fd);
	return err;
}

void kallsyms_free(struct kallsyms *kallsyms)
{
	struct symbol *symbol;

	if (!kallsyms)
		return;
	array_for_each(symbol, &kallsyms->symbols)
		free(symbol->name);
	free(kallsyms->symbols.items);
	free(kallsyms);
}

bool kallsyms_format(const struct kallsyms *kallsyms, u64 address, char *text, size_t size)
{
	const struct symbol *symbols = kallsyms->symbols.items, *found;
	size_t low = 0, high = kallsyms->symbols.count;
	char length[24] = "";
	const char *module;
	int name_len;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (symbols[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	found = low ? &symbols[low - 1] : NULL;
	if (!found || !found->name || address - found->address > MAX_FUNCTION_BYTES)
		return false;

	if (low < kallsyms->symbols.count && found[1].address - found->address <= MAX_FUNCTION_BYTES)
		snprintf(length, sizeof(length), "/0x%llx", found[1].address - found->address);
	name_len = (int)strcspn(found->name, "\t ");
	module = strchr(found->name, '[');
	snprintf(text, size, "%.*s+0x%llx%s%s%s", name_len, found->name, address - found->address,
		 length, module ? " " : "", module ?: "");
	return true;
}
