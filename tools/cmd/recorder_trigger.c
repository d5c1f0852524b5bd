// SPDX-License-Identifier: GPL-2.0-or-later
#include <fnmatch.h>

#include "cmd/recorder_trigger.h"
#include "input/hold_events.h"

static bool is_value(enum event_key_id key)
{
	return key >= EV_VALUE && key < EV_VALUE + WC_MAX_VALUES;
}

/* The --value that a call's @key is, as the user typed it; or NULL. */
static const char *operand_of(const struct trigger_scope *scope, enum event_key_id key)
{
	u32 index = key - EV_VALUE;

	return scope->nr_targets && is_value(key) && index < scope->request->nr_values ? scope->request->values[index] : NULL;
}

static bool follows_returns(const struct trigger_scope *scope)
{
	const struct request *request = scope->request;
	bool asks = request_has_value(request, "retval") || request_has_value(request, "duration");
	bool has_function = false;

	for (int i = 0; i < scope->nr_targets; i++)
		has_function |= !strchr(scope->targets[i], ':');
	for (u32 i = 0; i < request->nr_conditions; i++)
		asks |= strstr(request->conditions[i], "retval") || strstr(request->conditions[i], "duration");
	return has_function && asks;
}

/* Whether some watch has amounts of this dimension, or of any; and is a limit, if that is asked. */
static bool has_watch(const struct trigger_scope *scope, enum dimension dimension, bool of_limits)
{
	const char **watch;

	array_for_each(watch, scope->watches) {
		struct measure measure = watch_measure(*watch, "");

		if ((!dimension || measure.unit.dimension == dimension) && (measure.is_limit || !of_limits))
			return true;
	}
	return false;
}

/* What the recording would need for its events to have @key, or NULL if they can. */
static const char *lack_of(const struct trigger_scope *scope, enum event_key_id key)
{
	unsigned int flags = event_keys[key].flags;

	if (key == EV_CAP || key == EV_FLOOR)
		return has_watch(scope, key == EV_FLOOR ? DIMENSION_HZ : DIMENSION_NONE, true) ? NULL :
		       "a watch of limits, such as freq-qos";
	/* A watch that is on already may have stacks and causes that this run did not ask for. */
	if ((flags & OF_HOLDS) && scope->watches->count)
		return NULL;
	if (!(flags & OF_CALLS))
		return "a watch";
	if (!scope->nr_targets)
		return "a function or a tracepoint to probe";
	if (is_value(key) || key == EV_TEXT)
		return operand_of(scope, key == EV_TEXT ? EV_VALUE : key) ? NULL : "a --value for it";
	if (key == EV_DURATION)
		return follows_returns(scope) ? NULL : "--value duration, on a function";
	if (key == EV_STACK)
		return scope->request->depth ? NULL : "--stack";
	return key == EV_CAUSE && !scope->request->cause ? "--cause" : NULL;
}

/* Whether @name is @operand, with or without its ":TYPE". */
static bool is_operand(struct span name, const char *operand)
{
	return operand && (span_is(name, operand) || (!strncmp(operand, name.at, name.len) && operand[name.len] == ':'));
}

/* A value also goes by its operand. It is a text if it is compared as one. */
static int find_key(struct trigger_test *test, const struct wc_clause *clause,
		    const struct trigger_scope *scope, struct error *error)
{
	struct span name = { clause->operand.text, clause->operand.len };
	const char *lack = NULL;
	struct words known = {};

	for (test->key = 0; test->key < NR_EVENT_KEYS; test->key++) {
		const char *operand = operand_of(scope, test->key), *needs = lack_of(scope, test->key);

		if (!needs && (span_is(name, event_keys[test->key].name) || is_operand(name, operand))) {
			if (test->key == EV_VALUE && operand && wc_clause_has_text(clause))
				test->key = EV_TEXT;
			return 0;
		}
		if (span_is(name, event_keys[test->key].name))
			lack = needs;
		if (!needs)
			words_add(&known, " %s", event_keys[test->key].name);
	}
	if (lack)
		return fail(error, -EINVAL, "the key '%.*s' needs %s", (int)name.len, name.at, lack);
	return fail(error, -EINVAL, "these events have no key '%.*s'; they have%s", (int)name.len, name.at, known.text);
}

static bool can_have(const struct trigger_scope *scope, enum event_key_id key, enum dimension dimension)
{
	const char *operand = operand_of(scope, key);

	if (!dimension || ((event_keys[key].flags & IS_AMOUNT) && has_watch(scope, dimension, false)))
		return true;
	if (dimension == DIMENSION_NS)
		return key == EV_DURATION || (operand && !strcmp(operand, "duration") && follows_returns(scope));
	return dimension == DIMENSION_BYTES && operand;
}

static int read_number(struct trigger_test *test, const struct wc_clause *clause,
		       const struct trigger_scope *scope, struct error *error)
{
	const char *key = event_keys[test->key].name;
	struct quantity *constant = &test->constant;

	if (clause->comparison == WC_GLOB)
		return fail(error, -EINVAL, "%s is a number, and ~ is for a text", key);
	if ((event_keys[test->key].flags & IS_AMOUNT) && !strcmp(test->text, "default")) {
		constant->number = WC_DEFAULT_VALUE;
	} else if (clause->constant.len && !quantity_parse(test->text, constant)) {
		*constant = (struct quantity){};
		if (operand_of(scope, test->key) && *test->text && !is_digit(*test->text))
			return 0;
		return fail(error, -EINVAL, "%s takes a whole number, or one with a unit (" QUANTITY_UNITS "), not '%s'",
			    key, test->text);
	}
	if (!can_have(scope, test->key, constant->dimension))
		return fail(error, -EINVAL, "%s is not known to be in a unit like that of '%s' here; give a plain number",
			    key, test->text);
	free(test->text);
	test->text = NULL;
	return 0;
}

static int check_text(const struct trigger_test *test, const struct wc_clause *clause, struct error *error)
{
	enum action action;

	if (clause->comparison == WC_GLOB)
		return 0;
	if (clause->comparison != WC_EQ && clause->comparison != WC_NE)
		return fail(error, -EINVAL, "%s is a text, which takes == != or ~", event_keys[test->key].name);
	if (test->key == EV_ACTION && *test->text && !hold_events_action(span_of(test->text), &action))
		return fail(error, -EINVAL, "'%s' is no action, as acquire, update, release, get and put are", test->text);
	return 0;
}

static int parse_test(struct trigger_test *test, const struct wc_clause *clause,
		      const struct trigger_scope *scope, struct error *error)
{
	int err = find_key(test, clause, scope, error);
	const char *wrong;

	test->text = malloc(clause->constant.len + 1);
	if (err || !test->text)
		return err ?: -ENOMEM;
	wrong = wc_constant_text(clause->constant, test->text);
	if (wrong)
		return fail(error, -EINVAL, "%s", wrong);
	return event_keys[test->key].flags & IS_TEXT ? check_text(test, clause, error) :
						       read_number(test, clause, scope, error);
}

int trigger_parse(struct trigger *trigger, const char *condition, const struct trigger_scope *scope,
		  struct error *error)
{
	const char *wrong = wc_clauses_parse(&trigger->clauses, condition);
	int err = wrong ? fail(error, -EINVAL, "%s", wrong) : 0;

	trigger->condition = condition;
	for (u32 i = 0; !err && i < trigger->clauses.count; i++)
		err = parse_test(&trigger->tests[i], &trigger->clauses.of[i], scope, error);
	return err;
}

bool trigger_mixes_limits(const struct trigger *trigger, const struct trigger_scope *scope)
{
	bool compares = false;

	for (u32 i = 0; i < trigger->clauses.count; i++) {
		enum event_key_id key = trigger->tests[i].key;

		if (key == EV_OBJECT || key == EV_CAP || key == EV_FLOOR)
			return false;
		compares |= !!(event_keys[key].flags & IS_AMOUNT);
	}
	return compares && has_watch(scope, DIMENSION_HZ, true);
}

static bool find_name(struct trigger_test *test, const struct session *session)
{
	static const struct wc_name_table only_errnos;
	const struct subject *probe;

	array_for_each(probe, &session->probes) {
		const struct value_names *names = legend_find(&session->legend, span_of(probe->name), test->key - EV_VALUE);

		if (wc_name_find(names ? &names->table : &only_errnos,
				 (struct wc_slice){ test->text, strlen(test->text) }, &test->constant.number))
			return true;
	}
	return false;
}

int trigger_find_names(struct trigger *trigger, const struct session *session, struct error *error)
{
	for (u32 i = 0; i < trigger->clauses.count; i++) {
		struct trigger_test *test = &trigger->tests[i];

		if (test->text && is_value(test->key) && !find_name(test, session))
			return fail(error, -EINVAL, "--stop-on: no number of %s is called %s; to compare a string or a symbol, put it in quotes",
				    event_keys[test->key].name, test->text);
	}
	return 0;
}

static bool matches(const char *text, const char *constant, enum wc_comparison comparison)
{
	return comparison == WC_GLOB ? !fnmatch(constant, text, 0) : !strcmp(text, constant);
}

/* A symbol matches as it is printed, by its name, or by that without the compiler's suffix. */
static bool symbol_matches(char *symbol, const char *constant, enum wc_comparison comparison)
{
	static const char *const ends[] = { "", "+ ", "." };

	for (size_t i = 0; i < ARRAY_SIZE(ends); i++) {
		symbol[strcspn(symbol, ends[i])] = '\0';
		if (matches(symbol, constant, comparison))
			return true;
	}
	return false;
}

/* Whether a value's text is spelled as a module's symbol is. */
static bool is_in_module(const char *text)
{
	const char *space = strchr(text, ' ');

	return space && space[1] == '[' && strchr(space, '\0')[-1] == ']';
}

static bool test_text(const struct trigger_test *test, enum wc_comparison comparison,
		      const struct keyed_event *event)
{
	char room[KEY_TEXT_SIZE], *text = event_text(event, test->key, room);
	bool found = false;

	if (!text)
		return false;
	if (event_keys[test->key].flags & IS_SYMBOL)
		for (char *symbol; !found && (symbol = strsep(&text, ";"));)
			found = symbol_matches(symbol, test->text, comparison);
	else
		found = matches(text, test->text, comparison) ||
			(test->key == EV_TEXT && is_in_module(text) && symbol_matches(text, test->text, comparison));
	return found != (comparison == WC_NE);
}

static bool compare(s64 left, enum wc_comparison comparison, s64 right)
{
	const bool results[WC_NR_COMPARISONS] = {
		[WC_EQ] = left == right, [WC_NE] = left != right, [WC_LE] = left <= right,
		[WC_GE] = left >= right, [WC_LT] = left < right, [WC_GT] = left > right,
		[WC_AND] = left & right,
	};

	return results[comparison];
}

static bool test_amount(s64 amount, enum wc_comparison comparison, struct quantity constant,
			struct measure measure)
{
	if (constant.dimension && constant.dimension != measure.unit.dimension)
		return false;
	/* The default is no limit at all: never a low value, and above every cap. */
	if (measure.is_limit && amount == WC_DEFAULT_VALUE && constant.number != WC_DEFAULT_VALUE)
		return comparison == WC_NE || (!measure.is_minimum && (comparison == WC_GT || comparison == WC_GE));
	if (constant.dimension && __builtin_mul_overflow(amount, measure.unit.number, &amount))
		return false;
	return compare(amount, comparison, constant.number);
}

static bool test_number(const struct trigger_test *test, enum wc_comparison comparison,
			const struct keyed_event *event)
{
	s64 number;

	if (!event_number(event, test->key, &number))
		return false;
	if (event->kind == HOLD_EVENT && (event_keys[test->key].flags & IS_AMOUNT))
		return test_amount(number, comparison, test->constant, event_measure(event));
	return test->constant.dimension != DIMENSION_HZ && compare(number, comparison, test->constant.number);
}

bool trigger_is_met(const struct trigger *trigger, const struct keyed_event *event)
{
	u32 at = 0;

	while (at < WC_ACCEPT) {
		const struct wc_clause *clause = &trigger->clauses.of[at];
		const struct trigger_test *test = &trigger->tests[at];

		at = clause->next[event_keys[test->key].flags & IS_TEXT ? test_text(test, clause->comparison, event) :
									  test_number(test, clause->comparison, event)];
	}
	return at == WC_ACCEPT;
}

void trigger_free(struct trigger *trigger)
{
	for (size_t i = 0; i < ARRAY_SIZE(trigger->tests); i++)
		free(trigger->tests[i].text);
}
