// SPDX-License-Identifier: GPL-2.0-or-later
#include "kernel/file.h"
#include "kernel/functions.h"
#include "kernel/tracepoints.h"
#include "trace/abi.h"
#include "util/span.h"

#define KALLSYMS "/proc/kallsyms"

struct walk {
	function_fn visit;
	void *data;
	bool wants_all;
	bool past_text;		/* the remaining vmlinux symbols are init code, freed after boot */
	const char *words[3];	/* one of these is in each line that is needed */
};

/* Padding, labels, jump tables and pieces that no call enters. */
static bool is_filler(const char *name)
{
	return starts_with(name, "__pfx_") || starts_with(name, "__cfi_") ||
	       starts_with(name, "__SCT__") || starts_with(name, "__kvm_nvhe_") ||
	       starts_with(name, "__typeid__") || *name == '$' || *name == '.' ||
	       strstr(name, ".cold") || strstr(name, ".cfi_jt");
}

/*
 * Reads "ADDRESS TYPE NAME\t[MODULE]". Init code is told by its place in the list, as
 * addresses may be hidden.
 */
static int read_symbol(void *data, char *line, char *end)
{
	char *type = strchr(line, ' '), *name, *module;
	struct walk *walk = data;

	if (!type || end - type < 4)
		return 0;
	name = type + 3;
	module = strchrnul(name, '\t');
	if (*module) {
		*module = '\0';
		end[-1] = '\0';
		module += strlen("\t[");
	}
	if (walk->wants_all)
		return is_filler(name) ? 0 : walk->visit(walk->data, name, module);
	if (*name == '_' && (!strcmp(name, "_etext") || !strcmp(name, "_sinittext"))) {
		walk->past_text = true;
		walk->words[1] = NULL;
	}

	if (!strchr("tTW", type[1]) || (walk->past_text && !*module) || is_filler(name) ||
	    !strcmp(module, WC_NAME) || !strcmp(module, "bpf") || starts_with(module, "__builtin__"))
		return 0;
	return walk->visit(walk->data, name, module);
}

int functions_each_with(const char *text, function_fn visit, void *data, struct error *error)
{
	/* read_symbol() must see _etext or _sinittext too. */
	struct walk walk = { .visit = visit, .data = data, .words = { text, "text\n" } };
	int err = file_each_line_with(KALLSYMS, *text ? walk.words : NULL, read_symbol, &walk);

	return err ? fail(error, err, "cannot read " KALLSYMS ": %s", strerror(-err)) : 0;
}

int symbols_each(function_fn visit, void *data)
{
	return file_each_line(KALLSYMS, read_symbol, &(struct walk){ .visit = visit, .data = data, .wants_all = true });
}

/* Reads "NAME [MODULE] ...", of which only the name is always there. */
static int read_ftrace_line(void *data, char *line, char *end)
{
	const struct walk *walk = data;
	char *rest = strchrnul(line, ' ');

	*rest = '\0';
	rest += rest < end;
	*strchrnul(rest, ']') = '\0';
	return walk->visit(walk->data, line, *rest == '[' ? rest + 1 : "");
}

int functions_each_traceable(function_fn visit, void *data)
{
	struct error ignored;

	return tracefs_each_line("available_filter_functions", read_ftrace_line,
				 &(struct walk){ .visit = visit, .data = data }, &ignored);
}

int functions_each_hooked(function_fn visit, void *data)
{
	struct error ignored;

	return !tracefs_is_mounted() ? -ENOENT :
	       tracefs_each_line("enabled_functions", read_ftrace_line,
				 &(struct walk){ .visit = visit, .data = data }, &ignored);
}
