// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Three things show that f is inlined: DWARF, our list of the headers' inline functions, and a
 * symbol f.part.0, which gcc splits from f so as to inline the rest. BTF does not record inlining.
 */
#include "cmd/command.h"
#include "cmd/inlining.h"
#include "cmd/instead.h"
#include "kernel/build_id.h"
#include "kernel/functions.h"
#include "kernel/headers.h"
#include "kernel/suggest.h"
#include "output/escape.h"
#include "output/units.h"

/* What is known of one function. */
struct inquiry {
	const char *function;
	const struct debuginfo *named;
	struct judge judge;

	struct map homes;		/* the modules that have a copy of it */
	char part[WC_MAX_NAME];		/* its f.part.0, or "" */
	bool has_whole;			/* it has a symbol that is not a part */

	bool has_dwarf;			/* some debug info was searched */
	bool is_inlined;		/* an inlined call was listed */
	char module[WC_MAX_NAME];	/* the last module searched, which @inlines describes */
	struct inlines inlines;
};

static void inquiry_free(struct inquiry *inquiry)
{
	judge_free(&inquiry->judge);
	map_free(&inquiry->homes);
	inlines_free(&inquiry->inlines);
}

/* Returns whether @module has the function inlined. Bad debug info only gets a warning. */
static bool search(struct inquiry *inquiry, const char *module)
{
	static const struct debuginfo none;
	struct build_key key = { .module = module };
	struct error error = {};
	char id[BUILD_ID_SIZE];
	int err;

	inlines_free(&inquiry->inlines);
	if (!inquiry->judge.is_offline) {
		if (!build_id_read(module, id))
			return false;
		key.id = id;
	}
	snprintf(inquiry->module, sizeof(inquiry->module), "%s", module);
	err = debuginfo_find_inlines(inquiry->named ?: &none, key, inquiry->function, &inquiry->inlines,
				     &error);
	inquiry->has_dwarf |= !err;
	if (err && err != -ENOENT)
		complain("cannot look for inlined calls: %s", error_text(&error, err));
	return !err && (inquiry->inlines.sites || inquiry->inlines.init_sites);
}

static int search_loaded(void *inquiry, char *module, char *end __maybe_unused)
{
	*strchrnul(module, ' ') = '\0';
	return search(inquiry, module);
}

/* Stops at the first image that has the function inlined. */
static bool search_kernel(struct inquiry *inquiry)
{
	return search(inquiry, VMLINUX) || file_each_line("/proc/modules", search_loaded, inquiry) > 0;
}

static void describe_sites(const struct inquiry *inquiry, struct words *text)
{
	const struct inlines *inlines = &inquiry->inlines;
	s64 containers = (s64)map_count(&inlines->containers);

	if (inlines->sites)
		words_add(text, "at %u site%s in %lld function%s of %s", inlines->sites,
			  plural(inlines->sites), containers, plural(containers), inquiry->module);
	else
		words_add(text, "only in the init or exit code of %s", inquiry->module);
}

static void describe_inlining(const struct inquiry *inquiry, struct words *text)
{
	const struct inlines *inlines = &inquiry->inlines;

	words_add(text, inlines->has_copy || !inlines->sites ? "inlined " : "inlined everywhere, ");
	describe_sites(inquiry, text);
}

static void suggest_for(const struct inquiry *inquiry, struct error *error)
{
	struct suggest suggest = { .wanted = inquiry->function };
	struct error old = *error;

	suggest_offer_targets(&suggest);
	suggest_append(&suggest, error);
	if (!suggest.count && !inquiry->has_dwarf && is_source_name(inquiry->function))
		fail(error, 0, "%s. To look for inlined calls in debug info, run: " WC_NAME " list --vmlinux VMLINUX %s",
		     old.text, inquiry->function);
}

void inlining_explain(struct session *session, const struct debuginfo *named, const char *target,
		      struct error *error)
{
	struct inquiry inquiry = { .function = target, .named = named, .judge.session = session };
	struct error old = *error;
	struct words text = {};
	int err;

	if (is_pattern(target))
		return;
	/*
	 * Try the bare target, in case it was an option that was refused. -EINVAL counts too, since
	 * the out-of-line copy of an inline function is refused as notrace.
	 */
	err = session ? session_try(session, target) : -ENOENT;
	if (err != -ENOENT && err != -EINVAL)
		return;

	if (is_source_name(target) && search_kernel(&inquiry))
		describe_inlining(&inquiry, &text);
	else if (header_call_targets(target))
		words_add(&text, "a macro or an inline function of the kernel's headers");
	if (text.len)
		instead_describe(&inquiry.judge, target, &inquiry.inlines, &text);

	if (text.len && err == -ENOENT)
		fail(error, 0, "no function matches %s: it is %s", target, text.text);
	else if (text.len)
		fail(error, 0, "%s. It is %s", old.text, text.text);
	else if (err == -ENOENT)
		suggest_for(&inquiry, error);
	inquiry_free(&inquiry);
}

static int note_symbol(void *data, const char *name, const char *module)
{
	struct inquiry *inquiry = data;

	if (!is_copy_of(name, inquiry->function))
		return 0;
	if (strstr(name, ".part."))
		snprintf(inquiry->part, sizeof(inquiry->part), "%s", name);
	else
		inquiry->has_whole = true;
	module = *module ? module : VMLINUX;
	return map_get(&inquiry->homes, module, strlen(module), 0, strlen(module) + 1) ? 0 : -ENOMEM;
}

/*
 * Whether @module has both inlined calls and a copy of the function. If it has no copy, the
 * inlined calls belong to some other function of the same name.
 */
static bool has_both(struct inquiry *inquiry, const char *module)
{
	return search(inquiry, module) && inquiry->inlines.sites && inquiry->inlines.has_copy;
}

static bool search_homes(struct inquiry *inquiry)
{
	const char *module;

	map_for_each(module, &inquiry->homes)
		if (has_both(inquiry, module))
			return true;
	if (map_count(&inquiry->homes))
		return false;

	/* ftrace does not list a function that is hooked by a kprobe, so its module is not known. */
	for (size_t i = 0; inquiry->named && (module = search_module(&inquiry->named->named, i)); i++)
		if (strcmp(module, VMLINUX) && has_both(inquiry, module))
			return true;
	return has_both(inquiry, VMLINUX);
}

/* Returns whether it printed a warning. */
static bool warn(struct inquiry *inquiry)
{
	struct words text = {};

	if (search_homes(inquiry)) {
		words_add(&text, "inlined ");
		describe_sites(inquiry, &text);
	} else {
		inlines_free(&inquiry->inlines);
		if (header_call_targets(inquiry->function))
			words_add(&text, "an inline function of the kernel's headers");
		else if (*inquiry->part && !inquiry->has_dwarf)
			words_add(&text, inquiry->has_whole ? "split, so its start is probably inlined in some callers" :
							      "split, and its start is inlined in its callers");
		else
			return false;
	}

	if (*inquiry->part)
		words_add(&text, "; an inlined call is counted only if it reaches %s", inquiry->part);
	else
		words_add(&text, "; inlined calls are not counted");
	instead_describe(&inquiry->judge, inquiry->function, &inquiry->inlines, &text);
	complain("%s is %s", inquiry->function, text.text);
	return true;
}

bool inlining_warn_of(struct session *session, const struct debuginfo *named, const char *target)
{
	struct inquiry inquiry = { .function = target, .named = named, .judge.session = session };
	bool did_work;

	if (!is_source_name(target))
		return false;
	functions_each_hooked(note_symbol, &inquiry);
	did_work = warn(&inquiry) || inquiry.has_dwarf;
	inquiry_free(&inquiry);
	return did_work;
}

int inlining_warn(struct session *session, const struct debuginfo *named, struct error *error)
{
	const struct subject *probe;
	bool did_work = false;

	array_for_each(probe, &session->probes)
		did_work |= inlining_warn_of(session, named, probe->name);
	/* The probes were already on, so clear what they counted of our own search. */
	return did_work ? session_restart(session, error) : 0;
}

void inlining_note(const char *function, const struct map *symbols)
{
	struct inquiry inquiry = { .function = function };
	const char *symbol;

	map_for_each(symbol, symbols)
		note_symbol(&inquiry, symbol, strchr(symbol, '\0') + 1);
	if (map_count(&inquiry.homes))
		warn(&inquiry);
	inquiry_free(&inquiry);
}

static void list_module(struct inquiry *inquiry, const char *module)
{
	const struct mention *container;
	struct words text = {};

	if (!search(inquiry, module))
		return;
	inquiry->is_inlined = true;
	words_add(&text, "%s is ", inquiry->function);
	describe_inlining(inquiry, &text);
	instead_describe(&inquiry->judge, inquiry->function, &inquiry->inlines, &text);
	escape_print(stdout, text.text, "");
	putchar('\n');
	map_for_each(container, &inquiry->inlines.containers) {
		printf("%7u  ", container->sites);
		escape_print(stdout, container->name, "");
		putchar('\n');
	}
}

static int list_loaded(void *inquiry, char *module, char *end __maybe_unused)
{
	*strchrnul(module, ' ') = '\0';
	list_module(inquiry, module);
	return 0;
}

int inlining_list(const struct debuginfo *named, const char *function, struct error *error)
{
	struct inquiry inquiry = { .function = function, .named = named };
	const char *module;

	inquiry.judge.is_offline = search_module(&named->named, 0);
	for (size_t i = 0; (module = search_module(&named->named, i)); i++)
		list_module(&inquiry, module);
	if (!inquiry.judge.is_offline) {
		list_module(&inquiry, VMLINUX);
		file_each_line("/proc/modules", list_loaded, &inquiry);
	}
	inquiry_free(&inquiry);

	if (inquiry.is_inlined)
		return 0;
	if (inquiry.has_dwarf)
		return fail(error, -ENOENT, "the debug info has no inlined call of %s", function);
	return fail(error, -ENOENT, "found no debug info; name a file that has it with --vmlinux or --modules");
}
