// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <unistd.h>

#include "cmd/live_cmd.h"
#include "common/lock_needs.h"
#include "kernel/abilities.h"
#include "kernel/load.h"
#include "kernel/tracepoints.h"
#include "output/grid.h"
#include "util/row.h"

enum finding { FINE, LIMITED, BROKEN };

struct doctor {
	struct grid grid;
	struct session session;
	struct abilities abilities;
	char trial[64];		/* "watch=NAME ", to find the trial watch's row in stats */
	char missing[128];	/* that row's missing= */
	bool broken;
};

static const struct grid_column columns[] = { {}, {}, {} };

static const struct argp doctor_argp = {
	.doc = "Say what this kernel allows: whether the module loads, and which hooks, unwinder and watches it has. Each problem is shown with its fix. The exit status is 1 if the module cannot be used.",
	.children = (const struct argp_child []){ { &module_argp, 0, NULL, 0 }, {} },
};

__printf(4, 5) static void find(struct doctor *doctor, enum finding finding, const char *topic,
				const char *format, ...)
{
	static const char *const marks[] = { [FINE] = "ok", [LIMITED] = "no", [BROKEN] = "FAIL" };
	char text[BUFSIZ];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);

	grid_cell(&doctor->grid, 0, "%s", marks[finding]);
	grid_cell(&doctor->grid, 1, "%s", topic);
	grid_cell(&doctor->grid, 2, "%s", text);
	grid_end_row(&doctor->grid);
	doctor->broken |= finding == BROKEN;
}

static void check_kernel(struct doctor *doctor)
{
	struct load_facts facts = {};
	struct error error = {};
	const char *tracefs = tracefs_folder(&error);

	load_facts_gather(&facts);
	find(doctor, FINE, "kernel", "%s%s", facts.release,
	     facts.needs_signature || facts.lockdown ? ", which loads only signed modules" : "");
	if (facts.lockdown == LOCKDOWN_CONFIDENTIALITY)
		find(doctor, BROKEN, "lockdown", "confidentiality, which forbids tracing; boot with lockdown=integrity");
	else
		find(doctor, FINE, "lockdown", facts.lockdown ? "integrity, which allows tracing" : "none");

	find(doctor, tracefs ? FINE : LIMITED, "tracefs", "%s", tracefs ?: error.text);
	if (access(BTF_FOLDER "/vmlinux", R_OK))
		find(doctor, LIMITED, "BTF", "give arguments by position and type, as in arg2:s32; their names need CONFIG_DEBUG_INFO_BTF");
	else
		find(doctor, FINE, "BTF", "arguments can be given by name");
}

static void check_hooks(struct doctor *doctor, struct span list)
{
	static const struct {
		const char *name, *use, *lack;
	} hooks[] = {
		{ "ftrace", "the fastest way to hook a function",
		  "functions need kprobes, which are slower; ftrace needs CONFIG_DYNAMIC_FTRACE_WITH_REGS or _WITH_ARGS" },
		{ "kprobe", "hooks the functions that ftrace cannot", "it needs CONFIG_KPROBES" },
		{ "kretprobe", "gives return values to the watches that need them", "it needs CONFIG_KRETPROBES" },
		{ "tracepoint", "the fastest way to hook a tracepoint", "with CFI, tracepoints are hooked through perf instead" },
		{ "perf", "reads the fields of tracepoints", "--value and --if on a tracepoint need CONFIG_PERF_EVENTS" },
	};
	char topic[32];

	for (size_t i = 0; i < ARRAY_SIZE(hooks); i++) {
		bool has = span_lists(list, hooks[i].name);

		snprintf(topic, sizeof(topic), "hook %s", hooks[i].name);
		if (has && !i && file_says("/proc/sys/kernel/ftrace_enabled", "0"))
			find(doctor, BROKEN, topic, "it is switched off; run: sysctl kernel.ftrace_enabled=1");
		else
			find(doctor, has ? FINE : LIMITED, topic, "%s", has ? hooks[i].use : hooks[i].lack);
	}
}

static void check_table(struct doctor *doctor, struct fields *fields)
{
	s64 used = fields_number(fields, "used"), size = fields_number(fields, "size");
	struct span name = fields_text(fields, "table");
	char topic[32];

	snprintf(topic, sizeof(topic), "table %.*s", (int)name.len, name.at);
	if (used < size)
		find(doctor, FINE, topic, "%lld of %lld used", used, size);
	else
		find(doctor, LIMITED, topic, "full; load the module with %.*s= above %lld", (int)name.len,
		     name.at, size);
}

static int check_stats(void *data, char *line, char *end)
{
	struct doctor *doctor = data;
	struct fields fields;
	struct span unwinder, hooks;

	if (!fields_parse(&fields, line, end))
		return 0;
	if (fields_find(&fields, "table").at)
		check_table(doctor, &fields);
	unwinder = fields_find(&fields, "unwinder");
	if (!unwinder.at)
		return 0;

	find(doctor, FINE, "unwinder", "%.*s%s", (int)unwinder.len, unwinder.at,
	     span_is(unwinder, "kernel") ? ": the kernel's own, which is slower than the module's" : "");
	hooks = fields_text(&fields, "hooks");
	check_hooks(doctor, hooks);
	doctor->abilities.function_hooks = span_lists(hooks, "ftrace") || span_lists(hooks, "kprobe");
	doctor->abilities.kretprobes = span_lists(hooks, "kretprobe");
	return 0;
}

static void check_memory_kinds(struct doctor *doctor)
{
	const char *missing = doctor->missing;

	if (!doctor->abilities.kretprobes)
		find(doctor, LIMITED, "kinds of memory", "vmalloc, dma-buf, and pages and slab objects taken in bulk, need CONFIG_KRETPROBES");
	else if (*missing)
		find(doctor, LIMITED, "kinds of memory", "not %s, whose allocator cannot be hooked on this kernel", missing);
	else
		find(doctor, FINE, "kinds of memory", "slab, pages, vmalloc, percpu and dma-buf");
}

static void check_own_watches(struct doctor *doctor)
{
	if (doctor->abilities.function_hooks)
		find(doctor, FINE, "own watches", "on functions or tracepoints, with or without --counted");
	else
		find(doctor, LIMITED, "own watches", "only on tracepoints, with or without --counted; functions need CONFIG_KPROBES");
}

static int note_trial(void *data, char *line, char *end)
{
	struct doctor *doctor = data;
	struct fields fields;
	struct span missing;

	if (!starts_with(line, doctor->trial) || !fields_parse(&fields, line, end))
		return 0;
	missing = fields_text(&fields, "missing");
	snprintf(doctor->missing, sizeof(doctor->missing), "%.*s", (int)missing.len, missing.at);
	return 0;
}

/* Starts a small copy of the watch, reads its row of stats, and removes it. */
static int try_watch(struct doctor *doctor, const char *kind, struct error *error)
{
	struct session *session = &doctor->session;
	char name[32];

	snprintf(name, sizeof(name), "%s%c%s", kind, WC_TAG_MARK, session->token);
	snprintf(doctor->trial, sizeof(doctor->trial), "watch=%s ", name);
	return session_write(session, error, "watch %s size=64 temp", name) ?:
	       module_read("stats", note_trial, doctor, error) ?: session_write(session, error, "-%s", name);
}

/*
 * If the module does not offer the watch, tries to add it, since the refusal gives the reason.
 * The memory and locks watches are always tried, as they hook functions that a build may lack.
 */
static void check_watch(struct doctor *doctor, const char *name)
{
	enum watch_style style = watch_style_of(name);
	struct error error = {};
	char topic[32];
	int err = 0;

	snprintf(topic, sizeof(topic), "watch %s", name);
	if (!module_offers_watch(name))
		err = session_write(&doctor->session, &error, "watch %s temp", name);
	else if (style == STYLE_MEMORY || style == STYLE_LOCKS)
		err = try_watch(doctor, name, &error);
	if (err)
		find(doctor, LIMITED, topic, "%s", error_text(&error, err));
	else
		find(doctor, FINE, topic, session_find_watch(name, &(struct running_watch){}) > 0 ? "on" : "off");
	if (!err && style == STYLE_MEMORY)
		check_memory_kinds(doctor);
}

static void foresee_watch(struct doctor *doctor, const char *topic, const char *lack)
{
	if (lack)
		find(doctor, LIMITED, topic, "it needs %s", lack);
	else
		find(doctor, FINE, topic, "the kernel has the symbols that it needs");
}

static const char *lack_for_locks(const struct abilities *has)
{
	if (has->is_realtime)
		return WC_LOCKS_NEED_NO_RT;
	if (has->lock_events)
		return NULL;
	if (!has->kretprobes)
		return WC_LOCKS_NEED_KRETPROBES;
	return has->lock_slow_paths ? NULL : WC_LOCKS_NEED_SLOW_PATHS;
}

/* If the module cannot be loaded, predicts from the kernel's symbols which watches would work. */
static void foresee_watches(struct doctor *doctor)
{
	const struct abilities *has = &doctor->abilities;

	if (abilities_read(&doctor->abilities))
		return;
	foresee_watch(doctor, "watch modules", has->module_events ? NULL : "CONFIG_MODULE_UNLOAD and CONFIG_TRACEPOINTS");
	foresee_watch(doctor, "watch memory", !has->kmem_events ? "CONFIG_TRACEPOINTS" :
		      !has->function_hooks ? "CONFIG_KPROBES or CONFIG_DYNAMIC_FTRACE, to see every free" : NULL);
	if (has->kmem_events && has->function_hooks)
		check_memory_kinds(doctor);
	foresee_watch(doctor, "watch locks", lack_for_locks(has));
	check_own_watches(doctor);
}

static int check_module(struct doctor *doctor, const char *path, struct error *error)
{
	static const char *const watches[] = { WC_WATCHES(WATCH_NAME) };
	bool was_loaded = module_is_loaded();
	int err = session_open(&doctor->session, path, error);
	char version[64];

	if (err)
		return err;
	file_read(version, sizeof(version), "/sys/module/" WC_NAME "/version");
	*strchrnul(version, '\n') = '\0';
	if (strcmp(version, WC_VERSION))
		find(doctor, LIMITED, "module", "version %s is loaded, and this program is " WC_VERSION "; save any traces, then run: rmmod " WC_NAME,
		     version);
	else
		find(doctor, FINE, "module", "version %s, %s", version, was_loaded ? "loaded" : "loaded just now");

	err = module_read("stats", check_stats, doctor, error);
	for (size_t i = 0; i < ARRAY_SIZE(watches) && !err; i++)
		check_watch(doctor, watches[i]);
	if (!err)
		check_own_watches(doctor);
	return err;
}

enum status cmd_doctor(int argc, char **argv)
{
	struct doctor doctor = { .grid = GRID(columns, "") };
	const char *module_path = NULL;
	struct error error = {};
	int err;

	if (argp_parse(&doctor_argp, argc, argv, 0, NULL, &module_path))
		return STATUS_MISUSE;

	check_kernel(&doctor);
	err = check_module(&doctor, module_path, &error);
	if (err)
		find(&doctor, BROKEN, "module", "%s", error_text(&error, err));
	if (!doctor.session.control)
		foresee_watches(&doctor);
	session_close(&doctor.session);
	return flush_output(say(grid_print(&doctor.grid, stdout), &(struct error){},
				doctor.broken ? STATUS_FAILED : STATUS_OK));
}
