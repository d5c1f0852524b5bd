// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Callers are read straight from the binary fields of most events. Other events are formatted
 * by libtraceevent, and then parsed as text by payload.c.
 */
#include <stdio.h>

#include "input/kallsyms.h"
#include "input/notes.h"
#include "input/pages.h"
#include "input/plan.h"
#include "input/records.h"
#include "input/values.h"
#include "util/row.h"

#define NR_TYPES	(1 << 16)
#define NEARBY_BITS	13

struct known_address {
	u64 address;
	struct site *site;
};

struct known_pid {
	u64 key;	/* the pid; with the CPU too, once a moment has named a task */
	struct task *task;
};

struct dat {
	struct reader *reader;
	struct tep_handle *tep;
	bool swapped;
	enum clock clock;
	struct map addresses, pids;
	struct known_pid *recent;
	u32 cpu_mask;		/* all ones, once a moment has named a task */
	struct known_address nearby[BIT(NEARBY_BITS)];	/* a cache in front of addresses */
	struct trace_seq seq;
	struct plan *plans[NR_TYPES];
};

static inline u64 read_number(const struct dat *dat, const void *at, int size)
{
	unsigned short u16;
	u32 word;
	u64 n;

	if (dat->swapped)
		return tep_read_number(dat->tep, at, size);

	switch (size) {
	case 8:
		memcpy(&n, at, sizeof(n));
		return n;
	case 4:
		memcpy(&word, at, sizeof(word));
		return word;
	case 2:
		memcpy(&u16, at, sizeof(u16));
		return u16;
	default:
		return *(const u8 *)at;
	}
}

static s64 field_number(const struct dat *dat, const struct tep_record *record,
			const struct tep_format_field *field)
{
	u64 n = read_number(dat, (char *)record->data + field->offset, field->size);
	int spare = 64 - 8 * field->size;

	return field->flags & TEP_FIELD_IS_SIGNED ? (s64)(n << spare) >> spare : (s64)n;
}

static struct span field_string(const struct dat *dat, const struct tep_record *record,
				const struct tep_format_field *field)
{
	const char *data = record->data;
	int offset = field->offset, len = field->size;

	if (field->flags & TEP_FIELD_IS_DYNAMIC) {
		u32 place = read_number(dat, data + offset, field->size);

		offset = (int)(place & 0xffff) + (field->flags & TEP_FIELD_IS_RELATIVE ? offset + len : 0);
		len = (int)(place >> 16);
	}
	if (offset >= record->size)
		return span_of("");
	return (struct span){ data + offset, strnlen(data + offset, MIN(len, record->size - offset)) };
}

static int look_up_address(struct dat *dat, u64 address, struct site **site)
{
	struct known_address *known;
	int err = 0;

	known = map_intern(&dat->addresses, struct known_address, address, &address, sizeof(address));
	if (!known)
		return -ENOMEM;

	if (!known->site) {
		const char *name = tep_find_function(dat->tep, address);
		u64 offset = address - tep_find_function_address(dat->tep, address);
		char text[1024];

		/*
		 * Try --kallsyms before the file's own symbols, since only it gives module
		 * names.
		 */
		snprintf(text, sizeof(text), "0x%llx", address);
		err = reader_site(dat->reader, span_of(text), &known->site);
		if (!err && (known->site->flags & SITE_ADDRESS) && name && offset <= MAX_FUNCTION_BYTES) {
			snprintf(text, sizeof(text), "%s+0x%llx", name, offset);
			err = reader_site(dat->reader, span_of(text), &known->site);
		}
	}
	*site = known->site;
	return err;
}

static inline int name_address(struct dat *dat, u64 address, struct site **site)
{
	struct known_address *known = &dat->nearby[hash_64(address, NEARBY_BITS)];
	int err = 0;

	if (known->address != address || !known->site) {
		*known = (struct known_address){ .address = address };
		err = look_up_address(dat, address, &known->site);
	}
	*site = known->site;
	return err;
}

static inline int field_site(struct dat *dat, const struct tep_record *record,
		      const struct tep_format_field *field, struct site **site)
{
	struct span text;

	if (!field)
		return 0;
	if (!is_string(field))
		return name_address(dat, read_number(dat, (char *)record->data + field->offset,
						     field->size), site);
	text = field_string(dat, record, field);
	return text.len ? reader_site(dat->reader, text, site) : 0;
}

static int get_plan(struct dat *dat, u32 type, const struct plan **result)
{
	struct tep_event *event;
	struct plan *plan;

	*result = dat->plans[type];
	if (*result)
		return 0;

	event = tep_find_event(dat->tep, (int)type);
	if (!event)
		return -EBADMSG;
	plan = calloc(1, sizeof(*plan));
	if (!plan)
		return -ENOMEM;
	dat->plans[type] = plan;
	*result = plan;

	plan->kind = kind_of(dat->reader, span_of(event->name));
	if (!plan->kind)
		return -ENOMEM;
	plan_make(plan, event, dat->reader);
	dat->reader->result->found_caller_fields |= plan->named;
	return 0;
}

static int read_stack(struct dat *dat, const struct plan *plan, const struct tep_record *record,
		      const struct context *context)
{
	int size = tep_get_long_size(dat->tep), at = plan->caller->offset;
	s64 left = plan->depth ? field_number(dat, record, plan->depth) : MAX_FRAMES;
	int err = join_begin_stack(dat->reader, context);

	for (; !err && left-- > 0 && size <= record->size - at && join_wants_frames(dat->reader);
	     at += size) {
		u64 address = read_number(dat, (char *)record->data + at, size);
		struct site *site;

		if (!address || address == (size == 8 ? UINT64_MAX : UINT32_MAX))
			break;
		/* Skip FTRACE_TRAMPOLINE_MARKER, which stands for a trampoline since Linux 6.12. */
		if (address != INT32_MAX)
			err = name_address(dat, address, &site) ?: join_add_frame(dat->reader, site);
	}
	return err ?: join_end_stack(dat->reader);
}

static int read_text(struct dat *dat, const struct plan *plan, struct tep_record *record,
		     struct slot *slot)
{
	struct trace_seq *seq = &dat->seq;

	trace_seq_reset(seq);
	tep_print_event(dat->tep, seq, record, "%s", TEP_PRINT_INFO);
	while (seq->len && seq->buffer[seq->len - 1] == '\n')
		seq->len--;
	trace_seq_terminate(seq);
	if (seq->state != TRACE_SEQ__GOOD)
		return -ENOMEM;
	return payload_read(dat->reader, slot, plan->kind, seq->buffer, seq->buffer + seq->len);
}

static __noinline int read_values(struct dat *dat, const struct plan *plan,
				  const struct tep_record *record, struct slot *slot)
{
	struct tally tallies[WC_MAX_VALUES];

	for (int i = 0; i < WC_MAX_VALUES && dat->reader->options->value_fields[i]; i++) {
		tallies[i] = slot->record.tally;
		if (plan->values[i])
			tally_set_value(&tallies[i], field_number(dat, record, plan->values[i]));
	}
	return values_of_fields(dat->reader, tallies, slot);
}

static void place_probe(struct slot *slot, bool names_no_caller)
{
	if (names_no_caller)
		slot->stack_start = START_AT_PROBE;
	if (slot->point->flags & SITE_ADDRESS)
		slot->point = NULL;
}

static int read_fields(struct dat *dat, const struct plan *plan, const struct tep_record *record,
		       struct slot *slot)
{
	struct reader *reader = dat->reader;
	struct record *ours = &slot->record;
	const struct kind *kind = plan->kind;
	int err = field_site(dat, record, plan->caller, &ours->origin.caller) ?:
		  field_site(dat, record, plan->point, &slot->point);

	if (err)
		return err;
	if (plan->method == AS_FUNCTION || plan->probe)
		kind = kind_of(reader, plan->probe ? field_string(dat, record, plan->probe) :
						     span_of(slot->point->name));
	else if (slot->point)
		place_probe(slot, !plan->caller);

	if (plan->cid) {
		ours->event = payload_freq_event(reader, field_number(dat, record, plan->cid),
						 field_number(dat, record, plan->type));
		tally_set_freq(&ours->tally, field_number(dat, record, *plan->values));
	} else {
		ours->event = kind ? kind->event : NULL;
		if (plan->probe)
			tally_set_value(&ours->tally, field_number(dat, record, *plan->values));
		else if (ours->event && *reader->options->value_fields && read_values(dat, plan, record, slot))
			return -ENOMEM;
	}
	if (!ours->event)
		return -ENOMEM;

	if (plan->probe || plan->cid || (plan->point && plan->method != AS_FUNCTION))
		slot_doubt_nmi(slot);
	if (plan->notes) {
		struct span notes = field_string(dat, record, plan->notes);

		err = plan->probe ? notes_read_call(reader, notes, slot) : notes_read(reader, notes, slot);
	}
	if (!err && plan->stack && reader->needs_frames) {
		err = reader_stack(reader, field_string(dat, record, plan->stack), &ours->origin,
				   SLOT_FRAMES);
		slot->has_stack = ours->origin.depth;
	}
	return err;
}

static inline struct known_pid *find_pid(struct dat *dat, const struct tep_record *record, int pid)
{
	u64 key = (u64)(record->cpu & dat->cpu_mask) << 32 | (u32)pid;

	if (!dat->recent || dat->recent->key != key)
		dat->recent = map_intern(&dat->pids, struct known_pid, key, &key, sizeof(key));
	return dat->recent;
}

static struct task *task_of(struct dat *dat, const struct tep_record *record, int pid)
{
	struct known_pid *known = find_pid(dat, record, pid);

	if (known && !known->task)
		known->task = names_task(&dat->reader->report->names,
					 span_of(tep_data_comm_from_pid(dat->tep, pid)));
	return known ? known->task : NULL;
}

/*
 * The file's header has one name for each pid, but a task may be renamed and a pid used again. So
 * a moment names the task for the events that follow on its CPU. Returns 1 if this is such a moment.
 */
static __noinline int read_task_name(struct dat *dat, const struct plan *plan,
				     const struct tep_record *record, int pid)
{
	struct span text = field_string(dat, record, plan->moment), name;
	char row[8 * WC_COMM_SIZE] = "";
	struct known_pid *known;
	struct fields fields;

	memcpy(row, text.at, MIN(text.len, sizeof(row) - 1));
	if (!starts_with(row, WC_MOMENT_OF_TASK))
		return 0;
	name = fields_parse(&fields, row, strchr(row, '\0')) ? fields_find(&fields, "name") : (struct span){};
	if (!name.at)
		return -EBADMSG;
	dat->cpu_mask = UINT32_MAX;
	known = find_pid(dat, record, pid);
	/* Pid 0 keeps the name that all other inputs give it. */
	if (known && pid)
		known->task = names_task(&dat->reader->report->names, name);
	return known && (known->task || !pid) ? 1 : -ENOMEM;
}

static __noinline int read_sleeper(struct dat *dat, const struct plan *plan,
				   struct tep_record *record, struct slot *slot)
{
	int pid = (int)field_number(dat, record, plan->sleeper);
	struct task *task = task_of(dat, record, pid);
	int err = task ? sleepers_name(&dat->reader->sleepers, pid, task) : -ENOMEM;

	if (err || plan->method == BY_TEXT)
		return err ?: read_text(dat, plan, record, slot);
	return read_fields(dat, plan, record, slot) ?: sleepers_add(dat->reader, slot, pid);
}

/* Every entry begins with struct trace_entry: a type, flags, a preempt count and a pid. */
static int read_record(struct dat *dat, struct tep_record *record)
{
	struct context context = { .origin = {
		.cpu = record->cpu, .clock = dat->clock, .time = (s64)(record->ts & INT64_MAX),
	} };
	const char *data = record->data;
	const struct plan *plan;
	struct slot *slot;
	int err;

	if (record->size < 8)
		return -EBADMSG;
	err = get_plan(dat, read_number(dat, data, 2), &plan);
	if (err || plan->method == IGNORED)
		return err;
	if ((u64)record->size < plan->least_size)
		return -EBADMSG;

	context_set_flags(&context, (u8)data[2]);
	context.origin.pid = (int)read_number(dat, data + 4, 4);
	context.origin.task = task_of(dat, record, context.origin.pid);
	if (!context.origin.task)
		return -ENOMEM;
	err = plan->moment ? read_task_name(dat, plan, record, context.origin.pid) : 0;
	if (err)
		return MIN(err, 0);
	if (plan->method == AS_STACK)
		return read_stack(dat, plan, record, &context);

	err = join_begin_event(dat->reader, &context, &slot);
	if (err)
		return err;
	err = plan->sleeper ? read_sleeper(dat, plan, record, slot) :
	      plan->method == BY_TEXT ? read_text(dat, plan, record, slot) :
					read_fields(dat, plan, record, slot);
	if (err)
		slot->record.event = NULL;
	return err;
}

static int on_record(void *data, struct tep_record *record)
{
	struct dat *dat = data;
	struct reader *reader = dat->reader;
	int err = record ? 0 : -EBADMSG;

	if (reader->options->stop && *reader->options->stop)
		return fail(reader->error, -EINTR, "interrupted");
	if (record && record->missed_events)
		err = reader_lost(reader, record->cpu, record->missed_events);

	err = err ?: read_record(dat, record);
	if (err != -EBADMSG)
		return err;
	reader_unread(reader, 0);
	return 0;
}

int records_read(struct reader *reader, struct tep_handle *tep, enum clock clock,
		 const struct array *cursors)
{
	int err, long_size = tep_get_long_size(tep);
	struct dat *dat;

	if (long_size != sizeof(u32) && long_size != sizeof(u64))
		return -EBADMSG;
	dat = calloc(1, sizeof(*dat));
	if (!dat)
		return -ENOMEM;
	dat->reader = reader;
	dat->tep = tep;
	dat->clock = clock;
	dat->swapped = tep_is_file_bigendian(tep) != tep_is_local_bigendian(tep);
	trace_seq_init(&dat->seq);

	/* Only holds need the CPUs' records in order of time. */
	err = pages_walk(cursors, tep_find_event_by_name(tep, NULL, "hold"), on_record, dat);

	for (int type = 0; type < NR_TYPES; type++)
		free(dat->plans[type]);
	trace_seq_destroy(&dat->seq);
	map_free(&dat->addresses);
	map_free(&dat->pids);
	free(dat);
	return err;
}
