// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>

#include "model/record.h"
#include "output/phrase.h"

void phrase_add(struct phrase *phrase, const char *joint, const char *format, ...)
{
	size_t len = strlen(phrase->text);
	va_list args;

	if (len)
		snprintf(phrase->text + len, sizeof(phrase->text) - len, "%s", joint);
	len = strlen(phrase->text);
	va_start(args, format);
	vsnprintf(phrase->text + len, sizeof(phrase->text) - len, format, args);
	va_end(args);
}

struct phrase task_words(const struct task *task, int pid, bool exited)
{
	struct phrase phrase = {};

	phrase_add(&phrase, "", "%s", task->comm);
	if (pid != NO_PID)
		phrase_add(&phrase, "", " (%d%s)", pid, exited ? ", exited" : "");
	else if (exited)
		phrase_add(&phrase, "", " (exited)");
	return phrase;
}

struct phrase cause_words(const struct cause *cause)
{
	struct phrase phrase = {};

	if (!cause)
		return phrase;
	if (cause->kind)
		phrase_add(&phrase, "", "%s by ", cause_verb(cause));
	phrase_add(&phrase, "", "%s", cause->site->text);
	if (cause->task)
		phrase_add(&phrase, ", ", "in %s", task_words(cause->task, cause->pid, false).text);
	if (cause->cut)
		phrase_add(&phrase, "", CAUSE_CUT_WORDS);
	return phrase;
}
