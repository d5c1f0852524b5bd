// SPDX-License-Identifier: GPL-2.0-or-later
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

#include "model/names.h"
#include "trace/abi.h"

#define INLINE_SUFFIX	" (inline)"
#define LINE_PREFIX	" at "

#define TRACER	SITE_TRACER
#define HANDLER	(SITE_TRACER | SITE_HANDLER)
#define RETURN	(SITE_TRACER | SITE_RETURN)
#define TRAP	(SITE_TRACER | SITE_TRAP)
#define TRIGGER	(SITE_TRACER | SITE_TRIGGER)
#define X86_ENTRY	(SITE_ENTRY | SITE_X86)
#define ARM64_ENTRY	(SITE_ENTRY | SITE_ARM64)

/* The first pattern that matches decides. */
static const struct {
	const char *glob;
	unsigned int flags;
} special_frames[] = {
	{ "kprobe_ftrace_handler", HANDLER },
	{ "optimized_callback", HANDLER },
	{ "fprobe_handler", HANDLER },
	{ "function_*trace_call", HANDLER },
	{ "kprobe_breakpoint_handler", TRAP },
	{ "kprobe_brk_handler", TRAP },
	{ "call_break_hook", TRAP },
	{ "call_el1_break_hook", TRAP },
	{ "brk_handler", TRAP },
	{ "do_el1_brk64", TRAP },
	{ "kprobe_int3_handler", TRAP | SITE_X86 },
	{ "arch_rethook_trampoline", RETURN },
	{ "kretprobe_trampoline", RETURN },
	{ "__kretprobe_trampoline", RETURN },
	{ "return_to_handler", RETURN },
	{ "\\[unknown/kretprobe'd]", RETURN },
	{ "stacktrace_*trigger", TRACER },
	{ "ftrace_*", TRACER },
	{ "trace_event_raw_event_synth", TRIGGER },
	{ "trace_*", TRACER },
	{ "do_trace_event_*", TRACER },
	{ "perf_trace_*", TRACER },
	{ "__ftrace_*", TRACER },
	{ "__trace*", TRACER },
	{ "event_triggers_*", TRACER },
	{ "event_hist_trigger", TRACER },
	{ "hist_trigger_*", TRACER },
	{ "hist_field_*", TRACER },
	{ "hist_fn_call", TRACER },
	{ "action_trace", TRIGGER },
	{ "ontrack_action", TRACER },
	{ "synth_event_trace*", TRACER },
	{ "eprobe_trigger_func", TRIGGER },
	{ "__eprobe_trace_func", TRIGGER },
	{ "kprobe_*", TRACER },
	{ "kretprobe_*", TRACER },
	{ "__kretprobe_*", TRACER },
	{ "rethook_*", TRACER },
	{ "arch_rethook_*", TRACER },
	{ "aggr_pre_handler", TRACER },
	{ "opt_pre_handler", TRACER },
	{ "fentry_*", TRACER },
	{ "fexit_*", TRACER },
	{ "stack_trace_save*", TRACER },
	{ "\\[FTRACE TRAMPOLINE]", TRACER },
	/* Interrupt and exception entries of x86: the asm_ names are those since Linux 5.8. */
	{ "asm_sysvec_*", X86_ENTRY },
	{ "asm_exc_*", X86_ENTRY },
	{ "asm_*_interrupt", X86_ENTRY },
	{ "asm_fred_entrypoint_*", X86_ENTRY },
	{ "ret_from_intr", X86_ENTRY },
	{ "apic_timer_interrupt", X86_ENTRY },
	{ "call_function*_interrupt", X86_ENTRY },
	{ "reschedule_interrupt", X86_ENTRY },
	{ "irq_work_interrupt", X86_ENTRY },
	{ "end_repeat_nmi", X86_ENTRY },
	{ "page_fault", X86_ENTRY },
	{ "async_page_fault", X86_ENTRY },
	/* Entries of arm64 (the _64_ names are those since Linux 5.14), and of 32-bit Arm. */
	{ "el1[ht]_64_[if][ri]q", ARM64_ENTRY },
	{ "el1[ht]_64_sync", ARM64_ENTRY },
	{ "el1[ht]_64_error", ARM64_ENTRY },
	{ "el1_irq", ARM64_ENTRY },
	{ "el1_sync", ARM64_ENTRY },
	{ "__irq_svc", SITE_ENTRY },
	{ "__dabt_svc", SITE_ENTRY },
	/* The outermost frames of system calls, of idle tasks and, on newer x86, of kernel threads. */
	{ "do_syscall_64", SITE_X86 },
	{ "entry_SYS*", SITE_X86 },
	{ "secondary_startup_64*", SITE_X86 },
	{ "common_startup_64", SITE_X86 },
	{ "ret_from_fork_asm", SITE_X86 },
	{ "el0[_t]*", SITE_ARM64 },
	{ "invoke_syscall", SITE_ARM64 },
	{ "__primary_switched", SITE_ARM64 },
	{ "__secondary_switched", SITE_ARM64 },
};

const char *names_text(struct names *names, struct span text)
{
	return map_get(&names->texts, text.at, text.len, 0, 0);
}

struct task *names_task(struct names *names, struct span comm)
{
	return map_intern(&names->tasks, struct task, comm, comm.at, comm.len);
}

struct task *names_interrupt(struct names *names, struct span context, struct site *handler)
{
	const char *kept = names_text(names, context);
	struct task *interrupt;
	char *text;

	if (!kept || asprintf(&text, "%s: %s", kept, handler->text) < 0)
		return NULL;
	interrupt = map_intern(&names->interrupts, struct task, comm, text, strlen(text));
	free(text);
	if (interrupt) {
		interrupt->context = kept;
		interrupt->handler = handler;
	}
	return interrupt;
}

struct span names_declone(const struct names *names, struct span name)
{
	static const char *const suffixes[] = {
		".isra", ".constprop", ".part", ".cold", ".llvm", ".lto_priv",
		".localalias", ".cfi", ".specialized", ".__uniq", "$",
	};

	for (size_t at = 1; names->merge_clones && at < name.len; at++) {
		if (name.at[at] != '.' && name.at[at] != '$')
			continue;
		if (at + 1 < name.len && is_digit(name.at[at + 1]))
			return (struct span){ name.at, at };
		for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++)
			if (starts_with(name.at + at, suffixes[i]))
				return (struct span){ name.at, at };
	}
	return name;
}

/* Old kernels and trace-cmd print addresses without 0x. */
static bool is_address(const char *text, u64 *address)
{
	const char *p = text;
	bool prefixed = take(&p, "0x");
	u64 number;

	if (!take_hex(&p, &number) || *p || !(prefixed || p - text == 8 || p - text == 16))
		return false;
	*address = number;
	return true;
}

/* Takes " (inline) at FILE:LINE" apart, from wherever it begins in @text. */
static int parse_line(struct names *names, struct site *site, const char *text)
{
	const char *file = strstr(text, LINE_PREFIX), *colon = file ? strrchr(file, ':') : NULL;
	const char *digits = colon ? colon + 1 : "";
	u64 line;

	if (!take_decimal(&digits, &line) || *digits)
		return 0;
	if (span_has(span_between(text, file), INLINE_SUFFIX))
		site->flags |= SITE_INLINE;
	site->line = line;
	site->file = names_text(names, span_between(file + strlen(LINE_PREFIX), colon));
	return site->file ? 0 : -ENOMEM;
}

/* Takes "name+0x5c/0xa0 [module] (tail)" apart. */
static int parse_site(struct names *names, struct site *site)
{
	const char *p = site->text + (site->text[0] == '[' ? strlen(site->text) :
				      strcspn(site->text, "+ "));
	struct span name = span_between(site->text, p), module = span_of("");

	site->name = names_text(names, name.len ? names_declone(names, name) : span_of(WC_UNKNOWN));
	if (take(&p, "+0x") && take_hex(&p, &site->offset))
		site->flags |= SITE_OFFSET;
	if (take(&p, "/0x"))
		take_hex(&p, &site->size);
	if (take(&p, " ["))
		module = (struct span){ p, strcspn(p, " ]") };
	site->module = names_text(names, module);
	if (!site->name || !site->module)
		return -ENOMEM;

	if (strstr(p, WC_TAIL_SUFFIX))
		site->flags |= SITE_TAIL;
	if (!strcmp(site->text, WC_UNKNOWN))
		site->flags |= SITE_UNKNOWN;
	if (is_address(site->text, &site->offset))
		site->flags |= SITE_ADDRESS;
	return parse_line(names, site, p);
}

static struct site *get_site(struct names *names, struct span text)
{
	struct site *site = map_intern(&names->sites, struct site, text, text.at, text.len);

	return site && (site->function || !parse_site(names, site)) ? site : NULL;
}

static struct site *get_function(struct names *names, const struct site *site)
{
	struct site *function;
	char *text;

	if (asprintf(&text, *site->module ? "%s [%s]" : "%s%s", site->name, site->module) < 0)
		return NULL;
	function = get_site(names, span_of(text));
	free(text);
	if (!function || function->function)
		return function;

	function->function = function;
	for (size_t i = 0; i < ARRAY_SIZE(special_frames); i++) {
		const char *glob = special_frames[i].glob;

		/* No glob begins with a wildcard, and fnmatch() is slow. */
		if (glob[*glob == '\\'] == *function->name &&
		    !strncmp(glob, function->name, strcspn(glob, "*[\\")) && !fnmatch(glob, function->name, 0)) {
			function->flags |= special_frames[i].flags;
			break;
		}
	}
	return function;
}

__noinline struct site *names_site(struct names *names, struct span text)
{
	struct site *site = get_site(names, text);

	if (!site || site->function)
		return site;

	site->function = get_function(names, site);
	if (!site->function)
		return NULL;
	site->flags |= site->function->flags & ~(SITE_UNKNOWN | SITE_ADDRESS | SITE_OFFSET | SITE_TAIL);
	return site;
}

struct site *names_unknown(struct names *names)
{
	return names_site(names, span_of(WC_UNKNOWN));
}

struct site *names_located(struct names *names, const struct site *site, const char *inlined,
			   const char *file, u32 line)
{
	bool in_module = inlined && *site->module;
	struct site *located;
	char *text;

	if (asprintf(&text, "%s%s%s%s%s" LINE_PREFIX "%s:%u", inlined ?: site->text,
		     in_module ? " [" : "", in_module ? site->module : "", in_module ? "]" : "",
		     inlined ? INLINE_SUFFIX : "", file ?: WC_UNKNOWN, line) < 0)
		return NULL;
	located = names_site(names, span_of(text));
	free(text);
	return located;
}

struct stack *names_stack(struct map *stacks, const struct stack *head, struct site *const *frames)
{
	union {
		struct stack stack;
		char room[sizeof(struct stack) + MAX_FRAMES * sizeof(struct site *)];
	} key;
	size_t size = head->depth * sizeof(struct site *);

	key.stack = *head;
	memcpy(key.stack.frames, frames, size);
	return map_get(stacks, &key, sizeof(key.stack) + size, 0, 0);
}

void names_free(struct names *names)
{
	map_free(&names->texts);
	map_free(&names->sites);
	map_free(&names->stacks);
	map_free(&names->tasks);
	map_free(&names->interrupts);
}

int site_compare(const struct site *a, const struct site *b)
{
	return a == b ? 0 : strcmp(a ? a->text : "", b ? b->text : "");
}

int task_compare(const struct task *a, const struct task *b)
{
	return a == b ? 0 : strcmp(a ? a->comm : "", b ? b->comm : "");
}

int stack_compare(const struct stack *a, const struct stack *b)
{
	u32 depth_a = a ? a->depth : 0, depth_b = b ? b->depth : 0;

	for (u32 i = 0; i < depth_a && i < depth_b; i++)
		if (a->frames[i] != b->frames[i])
			return site_compare(a->frames[i], b->frames[i]);
	return COMPARE(depth_a, depth_b);
}
