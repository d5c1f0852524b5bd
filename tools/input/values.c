// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/values.h"

/* What is known of one value, apart from its numbers. */
struct operand {
	const struct value_names *names;	/* or NULL */
	bool is_hex;
};

/* @stem for the first value, and then "@stem2" and so on. */
static struct span find_nth(const struct fields *fields, const char *stem, u32 index)
{
	return fields_find(fields, nth_key(stem, index).text);
}

static s64 nth_number(struct fields *fields, const char *stem, u32 index)
{
	return fields_number(fields, nth_key(stem, index).text);
}

static int keep_text(struct reader *reader, struct span text, const char **kept)
{
	if (!text.at)
		return 0;
	*kept = names_text(&reader->report->names, text);
	return *kept ? 0 : -ENOMEM;
}

static void read_sum(struct fields *fields, u32 index, struct tally *tally)
{
	tally->sum = fields_number_or(fields, nth_key("sum", index).text, 0);
	if (tally->sum)
		tally->flags |= TALLY_SUM;
	if (find_nth(fields, "min", index).at) {
		tally->least = nth_number(fields, "min", index);
		tally->greatest = nth_number(fields, "max", index);
		tally->flags |= TALLY_SUM | TALLY_RANGE;
	}
	if (find_nth(fields, "sum_overflow", index).at)
		tally->flags |= TALLY_OVERFLOW;
}

/* Whether the operand's type is x, or x8 to x64. */
static bool is_hex(struct span operand)
{
	const char *colon = memrchr(operand.at, ':', operand.len);

	return colon && colon + 1 < span_end(operand) && colon[1] == 'x';
}

/* With no legend, a signed result is still known to be an errno if it is negative. */
static const struct value_names *guess_names(struct span operand)
{
	static const struct value_names errnos = { .table.has_errnos = true };

	return span_is(operand, "retval:s32") || span_is(operand, "retval:s64") ? &errnos : NULL;
}

static bool is_amount(const struct operand *operand)
{
	const struct wc_name_table *table = operand->names ? &operand->names->table : NULL;

	return !operand->is_hex && !(table && (table->count || table->has_errnos));
}

/* A label comes from a snapshot's row, or else from the legend, or else from the probe's line. */
static int read_operands(struct reader *reader, struct fields *fields, const struct event *event,
			 struct value_set *set, struct operand *operands)
{
	struct span rest = fields_find(fields, "values");
	int err = 0;

	for (u32 i = 0; i < WC_MAX_VALUES && !err; i++) {
		const struct value_names *names = legend_find(&reader->legend, span_of(event->key.name), i);
		struct span label = find_nth(fields, "label", i), written = span_split(&rest, ',');

		if (!label.at) {
			operands[i].names = names ?: guess_names(written);
			operands[i].is_hex = written.at && is_hex(written);
			label = names ? span_of(names->label) : written;
		}
		if (!label.at)
			break;
		err = keep_text(reader, label, &set->labels[i]);
	}
	return err;
}

/* @given is the name that the input has for @number, if any. */
static int name_number(struct reader *reader, const struct operand *operand, s64 number,
		       struct span given, const char **name)
{
	struct value_name spelled = value_name(operand->names, number);

	if (!*spelled.text && !given.len && operand->is_hex)
		snprintf(spelled.text, sizeof(spelled.text), "0x%llx", number);
	return *spelled.text || given.len ?
	       keep_text(reader, *spelled.text ? span_of(spelled.text) : given, name) : 0;
}

static int name_value(struct reader *reader, struct fields *fields, const struct operand *operand,
		      u32 index, struct value *value)
{
	const struct wc_name_table *table = operand->names ? &operand->names->table : NULL;
	struct span text = index ? (struct span){} : fields_find(fields, "text");
	struct tally *tally = &value->tally;
	int err;

	tally->flags &= ~TALLY_LAST;
	if (!(tally->flags & TALLY_RANGE))
		return 0;
	err = name_number(reader, operand, tally->least,
			  text.at ? text : find_nth(fields, "min_text", index), &value->least_name);
	value->greatest_name = value->least_name;
	if (!err && tally->greatest != tally->least) {
		value->greatest_name = NULL;
		err = name_number(reader, operand, tally->greatest, find_nth(fields, "max_text", index),
				  &value->greatest_name);
	}
	if (value->least_name || find_nth(fields, "named", index).at ||
	    (table && (table->count || (table->has_errnos && tally->least < 0))))
		tally->flags |= TALLY_NAMED;
	return err;
}

static int keep_set(struct reader *reader, const struct value_set *set, struct sums *sums)
{
	if (!*set->labels)
		return 0;
	sums->set = map_get(&reader->report->value_sets, set, sizeof(*set), 0, sizeof(*set));
	return sums->set ? 0 : -ENOMEM;
}

static void give_details(struct reader *reader, struct record *record, const struct details *details)
{
	record->details = details;
	reader->result->valued += !record->tally.flags;
}

static void set_bucket(struct fields *fields, struct details *details, s64 ns)
{
	fields->invalid |= ns < 0;
	details->has_bucket = true;
	details->bucket = time_bucket(MAX(ns, 0));
}

/* Labels and names the numbers in @details, and gives it to @record if it adds anything. */
static int finish(struct reader *reader, struct fields *fields, struct record *record,
		  struct details *details)
{
	s64 timed = fields_number_or(fields, "timed", 0), summed = fields_number_or(fields, "summed", 0);
	struct operand operands[WC_MAX_VALUES] = {};
	struct sums *sums = &details->sums;
	struct value_set set = {};
	int err = read_operands(reader, fields, record->event, &set, operands);

	if (err || timed < 0 || timed > WC_MAX_VALUES || summed < 0 || summed > WC_MAX_VALUES ||
	    (timed && !set.labels[timed - 1]) || fields->invalid)
		return err ?: -EBADMSG;
	if (!set.labels[1] && !timed && is_amount(operands) && !fields_find(fields, "label").at &&
	    !details->text)
		*set.labels = NULL;

	for (u32 i = 0; i < WC_MAX_VALUES && !err; i++) {
		if (i && !set.labels[i])
			sums->of[i].tally.flags = 0;
		if (!summed && sums->of[i].tally.flags && is_amount(&operands[i]))
			summed = i + 1;
		err = name_value(reader, fields, &operands[i], i, &sums->of[i]);
	}
	set.timed = timed;
	set.summed = summed ? summed - 1 : 0;
	if (timed && !sums->time.flags && sums->of[timed - 1].tally.flags)
		sums->time = sums->of[timed - 1].tally;
	details->is_cut = details->text && fields_number_or(fields, "text_cut", 0);

	if (*set.labels || details->text || details->has_bucket || sums->time.flags ||
	    (sums->of->tally.flags & TALLY_NAMED))
		give_details(reader, record, details);
	return err ?: keep_set(reader, &set, sums);
}

static void read_first_value(struct fields *fields, const struct event *event, struct tally *tally)
{
	bool is_freq = !strcmp(event->key.unit, UNIT_KHZ);

	/* For a duration, value= is only its bucket. */
	if (!fields_find(fields, "value").at || fields_number_or(fields, "timed", 0) == 1)
		read_sum(fields, 0, tally);
	else if (is_freq)
		tally_set_freq(tally, fields_number(fields, "value"));
	else
		tally_set_value(tally, fields_number(fields, "value"));
	if (is_freq)
		tally->flags &= ~TALLY_SUM;

	/* Rows come in no order, so a row of by=value does not tell which value came last. */
	tally->flags &= ~TALLY_LAST;
	if (fields_find(fields, "last").at) {
		tally->last = fields_number(fields, "last");
		tally->flags |= TALLY_LAST;
	}
}

/* A snapshot's keys for durations that are not a value. */
static void read_time(struct fields *fields, struct tally *time)
{
	*time = (struct tally){
		.count = fields_number(fields, "timed_calls"),
		.sum = fields_number(fields, "total_ns"),
		.least = fields_number(fields, "min_ns"),
		.greatest = fields_number(fields, "max_ns"),
		.flags = TALLY_SUM | TALLY_RANGE,
	};
	fields->invalid |= time->count < 0;
}

/* Whether a row may have more than one plain number. Most have not, and are read the faster for it. */
static bool may_have_details(const struct reader *reader, const struct fields *fields)
{
	static const char *const keys[] = { "values", "label", "text", "bucket_ns", "named" };

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		if (fields_find(fields, keys[i]).at)
			return true;
	return reader->has_legend;
}

int values_read_row(struct reader *reader, struct fields *fields, struct record *record,
		    struct details *details)
{
	bool has_value = fields_find(fields, "value").at;
	struct sums *sums = &details->sums;

	read_first_value(fields, record->event, &record->tally);
	if (fields->invalid || !may_have_details(reader, fields))
		return fields->invalid ? -EBADMSG : 0;

	*details = (struct details){ .sums.of[0].tally = record->tally };
	for (u32 i = 1; i < WC_MAX_VALUES; i++) {
		sums->of[i].tally.count = record->tally.count;
		read_sum(fields, i, &sums->of[i].tally);
	}
	if (fields_find(fields, "total_ns").at)
		read_time(fields, &sums->time);
	if (fields_find(fields, "bucket_ns").at)
		set_bucket(fields, details, fields_number(fields, "bucket_ns"));
	else if (has_value && fields_number_or(fields, "timed", 0) == 1)
		set_bucket(fields, details, fields_number(fields, "value"));

	if (!record->tally.flags && keep_text(reader, fields_find(fields, "text"), &details->text))
		return -ENOMEM;
	return finish(reader, fields, record, details);
}

static void set_single(struct tally *tally, s64 value)
{
	tally->count = 1;
	tally_set_value(tally, value);
}

/* An event has value=0 for a string, and also for a number of 0, which has text only as hex. */
static bool is_string(const struct fields *fields, const struct tally *first)
{
	struct span operands = fields_find(fields, "values");

	return !first->least && operands.at && fields_find(fields, "text").at &&
	       !is_hex(span_split(&operands, ','));
}

static int read_event(struct reader *reader, struct fields *fields, struct slot *slot)
{
	struct details *details = &slot->details;
	struct record *record = &slot->record;
	struct sums *sums = &details->sums;

	*details = (struct details){};
	if (is_string(fields, &record->tally)) {
		record->tally.flags = 0;
		if (keep_text(reader, fields_find(fields, "text"), &details->text))
			return -ENOMEM;
	}
	sums->of->tally = record->tally;
	for (u32 i = 1; i < WC_MAX_VALUES && find_nth(fields, "value", i).at; i++)
		set_single(&sums->of[i].tally, nth_number(fields, "value", i));
	if (fields_find(fields, "duration_ns").at) {
		set_single(&sums->time, fields_number(fields, "duration_ns"));
		set_bucket(fields, details, sums->time.sum);
	}
	return finish(reader, fields, record, details);
}

int values_read_event(struct reader *reader, struct span text, struct slot *slot)
{
	char *copy = strndup(text.at, text.len), *start;
	struct fields fields;
	int err;

	if (!copy)
		return -ENOMEM;
	start = (char *)skip_spaces(copy);
	err = fields_parse(&fields, start, strchr(start, '\0')) || !*start ?
	      read_event(reader, &fields, slot) : -EBADMSG;
	free(copy);
	return err;
}

static __noinline int give_several(struct reader *reader, const struct tally *tallies, struct slot *slot)
{
	const char *const *names = reader->options->value_fields;
	struct details *details = &slot->details;
	struct value_set set = {};
	bool has_any = false;

	*details = (struct details){};
	for (u32 i = 0; i < WC_MAX_VALUES && names[i]; i++) {
		if (!reader->field_set && keep_text(reader, span_of(names[i]), &set.labels[i]))
			return -ENOMEM;
		details->sums.of[i].tally = tallies[i];
		details->sums.of[i].tally.flags &= ~TALLY_LAST;
		has_any |= tallies[i].flags;
		reader->result->found_fields |= tallies[i].flags ? BIT(i) : 0;
	}
	if (has_any)
		give_details(reader, &slot->record, details);
	details->sums.set = reader->field_set;
	if (keep_set(reader, &set, &details->sums))
		return -ENOMEM;
	reader->field_set = details->sums.set;
	return 0;
}

int values_of_fields(struct reader *reader, const struct tally tallies[WC_MAX_VALUES],
		     struct slot *slot)
{
	const char *const *names = reader->options->value_fields;

	if (names[1])
		return give_several(reader, tallies, slot);
	slot->record.tally = *tallies;
	slot->record.event->value_field = *names;
	return 0;
}
