// SPDX-License-Identifier: GPL-2.0-only
/* Compiler suffixes, and the kernel functions that a walk must recognise. */
#include <linux/hash.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "names.h"

/* A name that ends in * matches as a prefix. */
static const struct {
	const char *name;
	unsigned int flags;
} known[] = {
	{ "__traceiter_*",			WC_NAME_TRACER },
	{ "perf_trace_*",			WC_NAME_TRACER },
	{ "trace_event_raw_event_*",		WC_NAME_TRACER },
	{ "__bpf_trace_*",			WC_NAME_TRACER },
	{ "ftrace_call*",			WC_NAME_TRACER },
	{ "ftrace_regs_call*",			WC_NAME_TRACER },
	{ "ftrace_common*",			WC_NAME_TRACER },
	{ "ftrace_graph_call*",			WC_NAME_TRACER },
	{ "ftrace_ops_list_func",		WC_NAME_TRACER },
	{ "arch_ftrace_ops_list_func",		WC_NAME_TRACER },
	{ "ftrace_ops_assist_func",		WC_NAME_TRACER },
	{ "kprobe_ftrace_handler",		WC_NAME_TRACER },
	{ "optimized_callback",			WC_NAME_TRACER },
	{ "bpf_trampoline_*",			WC_NAME_WRAPPER },
	{ "return_to_handler",			WC_NAME_TRACER | WC_NAME_RETURN_HOOK },
	{ "kretprobe_trampoline",		WC_NAME_TRACER | WC_NAME_RETURN_HOOK },
	{ "__kretprobe_trampoline",		WC_NAME_TRACER | WC_NAME_RETURN_HOOK },
	{ "arch_rethook_trampoline",		WC_NAME_TRACER | WC_NAME_RETURN_HOOK },
	{ "__SCT__*",				WC_NAME_THUNK },
#ifdef CONFIG_X86
	/* No WC_NAME_ENTRY here: on x86 the unwinder recognises an interrupt by its frame. */
	{ "__x86_indirect_*",			WC_NAME_THUNK },
	{ "__x86_retpoline_*",			WC_NAME_THUNK },
	{ "__x86_return_thunk",			WC_NAME_FILLER },
	{ "srso_*",				WC_NAME_FILLER },
	{ "retbleed_return_thunk",		WC_NAME_FILLER },
	{ "its_return_thunk",			WC_NAME_FILLER },
	{ "call_depth_return_thunk",		WC_NAME_FILLER },
	{ "__pfx_*",				WC_NAME_FILLER },
	{ "__cfi_*",				WC_NAME_FILLER },
#else
	/* CFI's name for the jump table entries of one type. */
	{ "__typeid__*",			WC_NAME_THUNK },
	{ "el1h_64_sync",			WC_NAME_ENTRY },
	{ "el1h_64_irq",			WC_NAME_ENTRY },
	{ "el1h_64_fiq",			WC_NAME_ENTRY },
	{ "el1h_64_error",			WC_NAME_ENTRY },
	{ "el1_sync",				WC_NAME_ENTRY },
	{ "el1_irq",				WC_NAME_ENTRY },
	{ "el1_error",				WC_NAME_ENTRY },
	{ "__sdei_asm_handler",			WC_NAME_ENTRY },
	{ "__irq_svc",				WC_NAME_ENTRY },
	{ "__dabt_svc",				WC_NAME_ENTRY },
	{ "__und_svc",				WC_NAME_ENTRY },
#endif
};

static const struct {
	const char *suffix;
	unsigned int flags;
} suffixes[] = {
	{ ".cold",	WC_NAME_COLD },
	{ ".part",	WC_NAME_CLONE | WC_NAME_PART },
	{ ".isra",	WC_NAME_CLONE },
	{ ".constprop",	WC_NAME_CLONE },
	{ ".specialized", WC_NAME_CLONE },
	{ ".cfi_jt",	WC_NAME_THUNK },
};

static bool ends_stem(char c)
{
	/* Most characters are letters, digits or '_', which the first test rules out. */
	return c <= '.' && (!c || c == '.' || c == '$' || c == '+' || c == ' ');
}

size_t wc_name_stem(const char *name)
{
	const char *end = name;

	while (!ends_stem(*end))
		end++;
	return end - name;
}

u32 wc_name_hash(const char *name, size_t most)
{
	u32 hash = 0;

	for (; most && !ends_stem(*name); most--)
		hash = __hash_32(hash + *name++);
	return hash ^ hash >> 16;
}

bool wc_name_matches(const char *pattern, char *name)
{
	bool matches = false;
	char *end, kept;

	for (end = name + wc_name_stem(name); !matches; end++) {
		kept = *end;
		if (!ends_stem(kept))
			continue;
		*end = '\0';
		matches = glob_match(pattern, name);
		*end = kept;
		if (kept != '.' && kept != '$')
			break;
	}
	return matches;
}

bool wc_name_is(const char *name, const char *stem)
{
	size_t len = str_has_prefix(name, stem);

	return len && !wc_name_stem(name + len);
}

static bool is_known(const char *entry, const char *name, size_t stem)
{
	size_t i;

	for (i = 0; i < stem && entry[i] == name[i]; i++)
		;
	return entry[i] == '*' || (i == stem && !entry[i]);
}

unsigned int wc_name_flags(const char *name)
{
	unsigned int flags = 0;
	size_t stem, i;

	/* kallsyms may report a function by the __pi_ alias that early boot code uses. */
	name += str_has_prefix(name, "__pi_");
	stem = wc_name_stem(name);
	for (i = 0; i < ARRAY_SIZE(known); i++)
		if (is_known(known[i].name, name, stem))
			flags |= known[i].flags;
	if (name[stem] != '.' && name[stem] != '$')
		return flags;
	for (i = 0; i < ARRAY_SIZE(suffixes); i++)
		if (strstr(name + stem, suffixes[i].suffix))
			flags |= suffixes[i].flags;
	return flags;
}
