// SPDX-License-Identifier: GPL-2.0-or-later
#include <argp.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "cmd/command.h"
#include "trace/abi.h"

static const struct command {
	const char *name;
	enum status (*run)(int argc, char **argv);
	const char *summary;
} commands[] = {
	{ "stat", cmd_stat, "count the calls of a function or tracepoint, by caller" },
	{ "top", cmd_top, "count calls by caller, and show them live" },
	{ "holders", cmd_holders, "show who holds a limit, a wakeup source or memory now" },
	{ "stack", cmd_stack, "show where threads are in the kernel now" },
	{ "record", cmd_record, "save an event for each call or hold, as a trace.dat" },
	{ "report", cmd_report, "sum up a trace, or the module's saved files, by caller" },
	{ "diff", cmd_diff, "compare two traces or saved files, by caller" },
	{ "list", cmd_list, "list the functions and tracepoints, with their arguments" },
	{ "doctor", cmd_doctor, "say what this kernel allows, and how to fix what it does not" },
};

static enum status usage(FILE *out, enum status status)
{
	fputs("Usage: " WC_NAME " COMMAND [OPTION...]\n"
	      "Who called this, and who holds this now, in the Linux kernel.\n\n", out);
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		fprintf(out, "  %-10s%s\n", commands[i].name, commands[i].summary);
	fputs("\n'" WC_NAME " COMMAND --help' lists a command's options, and '" WC_NAME
	      " --version' prints the version.\n", out);
	return status;
}

static enum status run(int argc, char **argv)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		char name[32];

		if (strcmp(argv[0], commands[i].name))
			continue;
		snprintf(name, sizeof(name), WC_NAME " %s", argv[0]);
		argv[0] = name;
		return commands[i].run(argc, argv);
	}
	complain("there is no command '%s'", argv[0]);
	return usage(stderr, STATUS_MISUSE);
}

int main(int argc, char **argv)
{
	/* wcwidth() needs LC_CTYPE. Leave LC_NUMERIC alone, since scripts read our numbers. */
	setlocale(LC_CTYPE, "");
	argp_err_exit_status = STATUS_MISUSE;

	if (argc < 2)
		return usage(stderr, STATUS_MISUSE);
	if (!strcmp(argv[1], "--version") || !strcmp(argv[1], "-V")) {
		puts(WC_NAME " " WC_VERSION);
		return STATUS_OK;
	}
	if (!strcmp(argv[1], "help") && argc > 2)
		return run(2, (char *[]){ argv[2], "--help", NULL });
	if (!strcmp(argv[1], "help") || !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"))
		return usage(stdout, STATUS_OK);
	return run(argc - 1, argv + 1);
}
