// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/call_words.h"
#include "output/value_words.h"

struct phrase call_thread_words(const struct call *call)
{
	const struct call_thread *thread = &call->thread;
	struct phrase words = {};

	if (thread->pid > 0 && call->task)
		return task_words(call->task, thread->pid, false);
	phrase_add(&words, "", "%s", thread->context ?: thread->pid ? WC_UNKNOWN : "idle");
	if (thread->cpu != NO_CPU)
		phrase_add(&words, " ", "on CPU %d", thread->cpu);
	return words;
}

struct phrase call_value_words(const struct call *call)
{
	struct phrase words = {};

	for (u32 i = 0; i < WC_MAX_VALUES; i++) {
		const char *label = call_label(call, i);

		if (!label)
			continue;
		phrase_add(&words, ", ", "%s=", label);
		if (!i && call->text)
			phrase_add(&words, "", "%s", text_words(call->text, call->is_cut).text);
		else if (call->values[i].name)
			phrase_add(&words, "", "%s", call->values[i].name);
		else
			phrase_add(&words, "", "%lld", call->values[i].number);
	}
	return words;
}
