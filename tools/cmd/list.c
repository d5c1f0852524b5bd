// SPDX-License-Identifier: GPL-2.0-or-later
#include <fnmatch.h>

#include "cmd/inlining.h"
#include "cmd/live_cmd.h"
#include "kernel/functions.h"
#include "kernel/naming.h"
#include "output/escape.h"

enum { OPT_INLINED = 0x100, OPT_VMLINUX, OPT_MODULES };

struct list_command {
	const char *pattern;
	bool names_only, inlined;
	struct debuginfo debuginfo;
	size_t matches;
	struct types types;
	struct map functions;	/* of "NAME [MODULE]" */
};

static void ask_for_inlined(struct argp_state *state, int option, const char *path)
{
	struct list_command *list = state->input;
	struct error error = {};
	int err = debuginfo_begin(&list->debuginfo);

	if (err)
		fail(&error, err, "this static build cannot read debug info; on the host run: " WC_NAME " list --vmlinux VMLINUX FUNCTION");
	else if (option == OPT_VMLINUX)
		err = debuginfo_add_vmlinux(&list->debuginfo, path, &error);
	else if (option == OPT_MODULES)
		err = debuginfo_add_modules(&list->debuginfo, path, &error);
	if (err)
		argp_failure(state, STATUS_FAILED, 0, "%s", error_text(&error, err));
	list->inlined = true;
}

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	struct list_command *list = state->input;

	if (option == 'q')
		list->names_only = true;
	else if (option >= OPT_INLINED && option <= OPT_MODULES)
		ask_for_inlined(state, option, arg);
	else if (option == ARGP_KEY_END && list->inlined && (list->names_only || !is_source_name(list->pattern)))
		argp_error(state, "--inlined, --vmlinux and --modules take one function's name, and no -q");
	else if (option == ARGP_KEY_ARG && !state->arg_num)
		list->pattern = arg;
	else if (option == ARGP_KEY_ARG)
		argp_error(state, "give one pattern, in quotes so that the shell leaves it alone");
	else
		return ARGP_ERR_UNKNOWN;
	return 0;
}

static const struct argp list_argp = {
	.options = (const struct argp_option []){
		{ "names", 'q', NULL, 0, "Only the names", 0 },
		{ "inlined", OPT_INLINED, NULL, 0, "List where this one function is inlined, from the running kernel's debug info", 0 },
		{ "vmlinux", OPT_VMLINUX, "FILE", 0, "The same from this vmlinux, which need not be running", 0 },
		{ "modules", OPT_MODULES, "PATH", 0, "The same from a .ko or a folder of them", 0 },
		{}
	},
	.parser = parse_option,
	.args_doc = "[GLOB]",
	.doc = "List the tracepoints with their fields, and the functions with their arguments and results where the kernel has BTF. For one name, also list the names of its enums and flags. A GLOB with a colon in it matches only tracepoints.",
};

static int print_field(void *data, const struct raw_field *field)
{
	const char *type = field->is_string ? "string" : field->type;
	bool *first = data;

	if (!field->is_integer && !field->is_string)
		return 0;
	fputs(*first ? "" : ", ", stdout);
	escape_print(stdout, type, "");
	fputs(*type && strchr(type, '\0')[-1] == '*' ? "" : " ", stdout);
	escape_print(stdout, field->name, "");
	*first = false;
	return 0;
}

/* Prints a line with the names of the operand's values, if it has any. */
static void print_names(const struct scope *scope, const char *text)
{
	struct naming naming = {};
	struct words line = {};
	struct operand operand;

	if (!operand_parse(scope, text, false, &operand) && !naming_find(&naming, scope->types, &operand) &&
	    naming.table.count) {
		words_add(&line, "    %s:", text);
		naming_list(&naming, sizeof(line.text) - WC_MAX_NAME, &line);
		escape_print(stdout, line.text, "");
		putchar('\n');
	}
	naming_free(&naming);
	operand_free(&operand);
}

static int print_field_names(void *scope, const struct raw_field *field)
{
	if (field->is_integer)
		print_names(scope, field->name);
	return 0;
}

/* Only for one target, as these lines are long. */
static void print_all_names(struct list_command *list, const char *target)
{
	struct scope scope = { .target = target, .types = &list->types, .error = &(struct error){} };
	char argument[WC_MAX_NAME];

	if (list->names_only || is_pattern(list->pattern) || starts_with(target, "syscalls:"))
		return;
	if (strchr(target, ':')) {
		tracepoint_each_field(target, print_field_names, &scope);
		return;
	}
	for (int i = 1; i <= WC_MAX_ARGS; i++) {
		snprintf(argument, sizeof(argument), "arg%d", i);
		print_names(&scope, argument);
	}
	print_names(&scope, "retval");
}

static int print_tracepoint(void *data, char *name, char *end __maybe_unused)
{
	struct list_command *list = data;
	const char *colon = strchr(name, ':');

	if (!colon || fnmatch(list->pattern, strchr(list->pattern, ':') ? name : colon + 1, 0))
		return 0;
	list->matches++;
	escape_print(stdout, name, "");
	if (!list->names_only) {
		putchar('(');
		/* The module cannot read these events' fields, only the system calls' own functions. */
		if (!starts_with(name, "syscalls:"))
			tracepoint_each_field(name, print_field, &(bool){ true });
		putchar(')');
	}
	putchar('\n');
	print_all_names(list, name);
	return 0;
}

static int note_function(void *data, const char *name, const char *module)
{
	struct list_command *list = data;
	char key[BUFSIZ];
	size_t len;

	/* As in a probe, a function's name also stands for its clones. */
	if (strlen(name) >= WC_MAX_NAME ||
	    (fnmatch(list->pattern, name, 0) && !is_copy_of(name, list->pattern)))
		return 0;
	len = snprintf(key, sizeof(key), "%s %.*s", name, WC_MAX_NAME, list->names_only ? "" : module);
	return map_get(&list->functions, key, len, 0, len + 1) ? 0 : -ENOMEM;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(a, b);
}

static int print_functions(struct list_command *list, struct error *error)
{
	const char *literal = list->pattern + strspn(list->pattern, "*?");
	char needed[WC_MAX_NAME], *name;
	int err;

	snprintf(needed, sizeof(needed), "%.*s", (int)strcspn(literal, "*?[\\"), literal);
	err = functions_each_with(needed, note_function, list, error);
	map_sort(&list->functions, compare_names);
	map_for_each(name, &list->functions) {
		char *module = strchr(name, ' ');

		*module++ = '\0';
		list->matches++;
		escape_print(stdout, name, "");
		if (!list->names_only)
			types_print_prototype(&list->types, module, name, stdout);
		if (*module) {
			fputs(" [", stdout);
			escape_print(stdout, module, "");
			putchar(']');
		}
		putchar('\n');
		print_all_names(list, name);
	}
	return err;
}

static enum status list_targets(struct list_command *list, struct error *error)
{
	/* Only root can read tracefs, so a failure here must not stop the list of functions. */
	enum status status = say(tracepoints_each(print_tracepoint, list, error), error, STATUS_OK);

	if (!strchr(list->pattern, ':'))
		status = say(print_functions(list, error), error, status);
	if (list->matches && !list->names_only && is_source_name(list->pattern)) {
		fflush(stdout);
		inlining_note(list->pattern, &list->functions);
	}
	if (list->matches || status != STATUS_OK)
		return status;

	fail(error, 0, "nothing matches %s", list->pattern);
	inlining_explain(NULL, NULL, list->pattern, error);
	return say(-ENOENT, error, status);
}

enum status cmd_list(int argc, char **argv)
{
	struct list_command list = { .pattern = "*" };
	struct error error = {};
	enum status status;

	if (argp_parse(&list_argp, argc, argv, 0, NULL, &list))
		return STATUS_MISUSE;

	if (list.inlined)
		status = say(inlining_list(&list.debuginfo, list.pattern, &error), &error, STATUS_OK);
	else
		status = list_targets(&list, &error);

	debuginfo_free(&list.debuginfo);
	map_free(&list.functions);
	types_free(&list.types);
	return flush_output(status);
}
