// SPDX-License-Identifier: GPL-2.0-or-later
#include "kernel/abilities.h"
#include "kernel/functions.h"

/* A tracepoint is known by its iterator, as kallsyms may have no data. */
#define SIGNS(X)							\
	X(ANY,		"schedule")					\
	X(FTRACE,	"ftrace_set_filter_ip")				\
	X(KPROBES,	"register_kprobe")				\
	X(RETURNS,	"arch_prepare_kretprobe")			\
	X(RETHOOK,	"arch_rethook_prepare")				\
	X(KMALLOC,	"__traceiter_kmalloc")				\
	X(MODULE_GET,	"__traceiter_module_get")			\
	X(CONTENTION,	"__traceiter_contention_begin")			\
	X(VENDOR_WAIT,	"__traceiter_android_vh_mutex_wait_start")	\
	X(MUTEX_PATH,	"__mutex_lock_slowpath")			\
	X(RWSEM_PATH,	"rwsem_down_write_slowpath")			\
	X(REALTIME,	"rt_spin_lock")

#define SIGN_ID(id, name) SIGN_##id,
#define SIGN_NAME(id, name) name,

enum { SIGNS(SIGN_ID) NR_SIGNS };

static int note_symbol(void *data, const char *name, const char *module)
{
	static const char *const names[NR_SIGNS] = { SIGNS(SIGN_NAME) };
	bool *has = data;

	for (int i = 0; i < NR_SIGNS && !*module; i++)
		has[i] |= is_copy_of(name, names[i]);
	return 0;
}

int abilities_read(struct abilities *abilities)
{
	bool has[NR_SIGNS] = {};
	int err = symbols_each(note_symbol, has);

	*abilities = (struct abilities){
		.function_hooks = has[SIGN_FTRACE] || has[SIGN_KPROBES],
		.kretprobes = has[SIGN_KPROBES] && (has[SIGN_RETURNS] || has[SIGN_RETHOOK]),
		.kmem_events = has[SIGN_KMALLOC],
		.module_events = has[SIGN_MODULE_GET],
		.lock_events = has[SIGN_CONTENTION] || has[SIGN_VENDOR_WAIT],
		.lock_slow_paths = has[SIGN_MUTEX_PATH] && has[SIGN_RWSEM_PATH],
		.is_realtime = has[SIGN_REALTIME],
	};
	return err ?: has[SIGN_ANY] ? 0 : -ENODATA;
}
