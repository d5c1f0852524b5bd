// SPDX-License-Identifier: GPL-2.0-only
/* Finds tracepoints, in vmlinux and in modules, and their fields. */
#include <linux/log2.h>
#include <linux/trace_events.h>

#include "../../trace/abi.h"
#include "../base/mutex.h"
#include "../base/tracepoints.h"
#include "../compat/events.h"
#include "../symbol/names.h"
#include "events.h"

/* Sets @event's tracepoint and module. Searches by @name, unless @only gives the tracepoint. */
static void find_tracepoint(const char *name, struct tracepoint *only, struct wc_event *event)
{
	const struct wc_module *module;
	unsigned int i;

	event->tracepoint = only ?: wc_kernel_tracepoint(name);
	list_for_each_entry(module, &wc_modules, node) {
		for (i = 0; i < module->mod->num_tracepoints; i++) {
			struct tracepoint *candidate;

			candidate = tracepoint_ptr_deref(&module->mod->tracepoints_ptrs[i]);
			if (event->tracepoint ? candidate != event->tracepoint :
						strcmp(candidate->name, name))
				continue;
			event->tracepoint = candidate;
			event->module = module;
			return;
		}
	}
}

/*
 * The event needs no reference: a module's events are removed only after our
 * module notifier has run, and that blocks on wc_mutex.
 */
static struct trace_event_call *find_call(const char *system, const char *name)
{
	struct trace_event_file *file;
	struct trace_event_call *call;

	file = trace_get_event_file(NULL, system, name);
	if (IS_ERR(file))
		return NULL;
	call = file->event_call;
	wc_compat_put_event_file(file);
	return call;
}

int wc_event_find(const char *target, struct wc_event *event, struct wc_refusal *why)
{
	const char *name = strchr(target, ':') + 1;
	char system[WC_MAX_NAME];

	lockdep_assert_held(&wc_mutex);
	*event = (struct wc_event){};
	strscpy(system, target, name - target);
	if (strpbrk(target, WC_GLOB_CHARS))
		return wc_refuse(why, -EINVAL, "a tracepoint takes no glob: write a line for each");

	event->call = *system ? find_call(system, name) : NULL;
	if (!*system)
		find_tracepoint(name, NULL, event);
	else if (event->call && event->call->flags & TRACE_EVENT_FL_TRACEPOINT)
		find_tracepoint(name, event->call->tp, event);

	if (event->module && event->module->mod == THIS_MODULE)
		return wc_refuse(why, -EINVAL, "%s is our own event", target);
	if (event->call && !event->tracepoint && strcmp(system, "syscalls"))
		return wc_refuse(why, -EINVAL, "%s is not a tracepoint: probe its function",
				 target);
	if (!event->call && !event->tracepoint)
		return wc_refuse(why, -ENOENT, "there is no tracepoint %s", target);
	return 0;
}

/* Returns an enum wc_base, or -1 for a field that is neither an integer nor a string. */
static int base_of(const struct trace_event_fields *field)
{
	bool fits = is_power_of_2(field->size) && field->size <= sizeof(u64);

	if (!strchr(field->type, '[') && !strstr(field->type, "_loc "))
		return fits ? WC_BASE_INTEGER : -1;
	if (!strstr(field->type, "char[") || strstr(field->type, "unsigned"))
		return -1;
	if (str_has_prefix(field->type, "__data_loc "))
		return WC_BASE_DATA_LOC;
	return str_has_prefix(field->type, "__rel_loc ") ? WC_BASE_REL_LOC : WC_BASE_ARRAY;
}

/* The kernel's field offsets are out of a module's reach, so lay the record out the same way. */
int wc_event_field(const char *target, const char *name, struct wc_field *found,
		   struct wc_refusal *why)
{
	unsigned int offset = sizeof(struct trace_entry);
	const struct trace_event_fields *field;
	struct wc_event event;
	size_t len;
	int err;

	lockdep_assert_held(&wc_mutex);
	err = wc_event_find(target, &event, why);
	if (err)
		return err;
	if (!event.call || !event.tracepoint)
		return wc_refuse(why, -EINVAL, "the fields of %s cannot be read", target);

	len = scnprintf(why->reason, sizeof(why->reason),
			"%s has no integer or string field '%s'; it has", target, name);
	for (field = event.call->class->fields_array;
	     field->type && field->type != TRACE_FUNCTION_TYPE; offset += field++->size) {
		offset = ALIGN(offset, field->align);
		if (base_of(field) < 0)
			continue;
		if (!strcmp(field->name, name)) {
			*found = (struct wc_field){
				offset, field->size, field->is_signed, base_of(field)
			};
			return 0;
		}
		len += scnprintf(why->reason + len, sizeof(why->reason) - len, " %s", field->name);
	}
	return -EINVAL;
}
