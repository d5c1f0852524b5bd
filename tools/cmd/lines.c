// SPDX-License-Identifier: GPL-2.0-or-later
#include <sys/stat.h>

#include "cmd/lines.h"

enum { OPT_LINES = 0x100, OPT_VMLINUX, OPT_MODULES, OPT_SYMFS };

static const struct argp_option choices[] = {
	{ "lines", OPT_LINES, NULL, 0, "Show source lines and inlined callers, from the debug info in /usr/lib/debug, /lib/modules or /boot", 0 },
	{ "vmlinux", OPT_VMLINUX, "FILE", 0, "Like --lines, with this vmlinux", 0 },
	{ "modules", OPT_MODULES, "PATH", 0, "Like --lines, with this .ko file, or those in this folder", 0 },
	{ "symfs", OPT_SYMFS, "DIR", 0, "Like --lines, but look for those folders under DIR", 0 },
	{}
};

static int set_root(struct debuginfo *info, const char *path, struct error *error)
{
	struct stat st;

	if (stat(path, &st) || !S_ISDIR(st.st_mode))
		return fail(error, -ENOTDIR, "%s is not a folder", path);
	info->root = path;
	return 0;
}

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	struct line_options *options = state->input;
	struct debuginfo *info = &options->info;
	struct error error = {};
	int err;

	if (option < OPT_LINES || option > OPT_SYMFS)
		return ARGP_ERR_UNKNOWN;

	options->wanted = true;
	err = debuginfo_begin(info);
	if (err)
		fail(&error, err, "this static build cannot read debug info; save the input, or use -f snapshot -o FILE, and on the host run: " WC_NAME " report --vmlinux VMLINUX --modules DIR FILE");
	else if (option == OPT_VMLINUX)
		err = debuginfo_add_vmlinux(info, arg, &error);
	else if (option == OPT_MODULES)
		err = debuginfo_add_modules(info, arg, &error);
	else if (option == OPT_SYMFS)
		err = set_root(info, arg, &error);
	if (err)
		argp_failure(state, STATUS_FAILED, 0, "%s", error_text(&error, err));
	return 0;
}

const struct argp lines_argp = { .options = choices, .parser = parse_option };

void lines_begin(struct line_options *options, struct report *report)
{
	if (!options->wanted)
		return;
	options->info.names = &report->names;
	options->info.root = options->info.root ?: "";
	report->locator = &options->info.locator;
}

enum status lines_check(const struct line_options *options)
{
	const struct debuginfo *info = &options->info;
	const struct build *build;

	if (info->refused) {
		complain("%s", error_text(&info->refusal, info->refused));
		return STATUS_FAILED;
	}
	if (options->wanted && !map_count(&info->builds))
		complain("no lines: no caller in the input has an offset; for ftrace's stacks, turn on options/sym-offset");

	map_for_each(build, &info->builds) {
		const char *module = build->key.module;
		const char *option = strcmp(module, VMLINUX) ? "--modules" : "--vmlinux";

		if (!build->needed)
			continue;
		if (build->image && !build->key.id && !build->vouched)
			complain("the input has no build id for %s, so only the sizes of its functions were checked",
				 module);
		else if (!build->image && build->key.id)
			complain("no lines for %s: found no debug info with build id %s; name it with %s",
				 module, build->key.id, option);
		else if (!build->image)
			complain("no lines for %s: the input has no build id to find it by; name it with %s",
				 module, option);
	}
	return STATUS_OK;
}
