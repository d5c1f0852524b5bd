// SPDX-License-Identifier: GPL-2.0-only
#include "module/spec/spec.h"
#include "properties.h"

static bool is_sound(const struct wc_operand *operand)
{
	return operand->arg < WC_MAX_ARGS && operand->nr_derefs <= WC_MAX_DEREFS &&
	       (operand->type.size || !operand->nr_derefs) && operand->type.size <= sizeof(u64);
}

static const char *check_accepted(const struct wc_spec *spec)
{
	if (spec->level > WC_MAX_LEVEL || spec->depth > WC_MAX_DEPTH || spec->nr_tests > WC_MAX_TESTS)
		return "a number is past its limit";
	for (unsigned int i = 0; i < spec->nr_tests; i++)
		if (!is_sound(&spec->tests[i].operand) || spec->tests[i].comparison >= WC_NR_COMPARISONS)
			return "a condition cannot be evaluated";
	if (!is_sound(&spec->values[0]) || !is_sound(&spec->key) || !is_sound(&spec->release_key))
		return "an operand cannot be read";
	if (!*spec->name || strlen(spec->name) >= WC_MAX_NAME || strpbrk(spec->name, " =;\\"))
		return "the name would not stay one field of a row";
	for (const char *p = spec->line; *p; p++)
		if (iscntrl((u8)*p))
			return "the line would not stay one row of the probes file";
	return NULL;
}

static const char *check_written_back(const struct wc_spec *spec)
{
	size_t len = strlen(spec->line);
	struct wc_spec *again = calloc(1, wc_spec_size(len));
	struct wc_refusal why;
	bool same;

	same = !wc_spec_parse(again, spec->line, len, &why) && again->kind == spec->kind &&
	       again->given == spec->given && !strcmp(again->line, spec->line) &&
	       !strcmp(again->name, spec->name);
	free(again);
	return same ? NULL : "the line does not mean the same when it is written back";
}

const char *check_line(const char *line, size_t len)
{
	struct wc_spec *spec = calloc(1, wc_spec_size(len));
	struct wc_refusal why = {};
	const char *broken = NULL;

	if (wc_spec_parse(spec, line, len, &why))
		broken = *why.reason ? NULL : "it was refused with no reason";
	else if (spec->kind == WC_SPEC_PROBE || spec->kind == WC_SPEC_WATCH)
		broken = check_accepted(spec) ?: check_written_back(spec);
	free(spec);
	return broken;
}
