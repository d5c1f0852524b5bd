/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the readers of text, trace.dat and saved files share while one input is read. */
#ifndef WHOCALLED_INPUT_READER_H
#define WHOCALLED_INPUT_READER_H

#include "input/input.h"
#include "input/join.h"
#include "input/sleepers.h"
#include "model/value_names.h"
#include "util/map_cache.h"

struct reader {
	struct report *report;
	const char *name;
	const struct input_options *options;
	struct input_result *result;
	struct error *error;
	struct losses *losses;
	bool needs_frames;
	bool knows_overrun;		/* a recording's notes have the total of its pages' marks of loss */
	bool told_of_overrun;		/* a header of text said that events were overwritten */

	struct join join;
	struct sleepers sleepers;
	struct map_cache recent_sites, recent_kinds;
	struct map kinds;		/* see kind.c */
	struct map variants;		/* see payload.c */
	struct map notes;		/* see notes.c, for this and the next */
	struct task *flagged[NR_IRQ_CONTEXTS];
	struct legend legend;		/* each input has its own, as kernels number enums differently */
	bool has_legend;
	const struct value_set *field_set;	/* the fields of --value, if there are several */
	/* [0] for holds from saved files, [1] for those from events. */
	struct source *sources[2];
	struct array settings;		/* of struct hold: for holds_impose(), once the rest is read */
	bool is_closing;		/* the list that ends a recording has begun */

	const char *cut_at;		/* the end of a line that may be cut, or NULL */
	s64 events;			/* with or without a caller */
	/* The input had a caller, or was one of the module's files. */
	bool fruitful;
	enum clock clock;
	bool ticks_are_ns;		/* trace-cmd prints the boot clock of a recording as a bare number */
	s64 first_time, last_time;
};

/* Returns NULL if memory runs out. */
struct reader *reader_new(struct report *report, const char *name,
			  const struct input_options *options, struct input_result *result,
			  struct error *error);
int reader_finish(struct reader *reader);
void reader_free(struct reader *reader);

/* Notes that the trace has an event, of any kind, at this time. */
static inline void reader_tick(struct reader *reader, const struct origin *origin)
{
	reader->events++;
	if (origin->clock == CLOCK_NONE)
		return;
	if (reader->clock == CLOCK_NONE || origin->time < reader->first_time)
		reader->first_time = origin->time;
	reader->last_time = MAX(reader->last_time, origin->time);
	reader->clock = origin->clock;
}

/*
 * Looks a symbol up, and names it if it is an address and --kallsyms can.
 * Returns -ENODATA if the input may have been cut inside it.
 */
int reader_site(struct reader *reader, struct span text, struct site **site);

/* As reader_site(), but returns NULL for a symbol that has not been seen before. */
static inline struct site *reader_known_site(struct reader *reader, struct span text)
{
	struct site *site = map_cache_find(&reader->recent_sites, &reader->report->names.sites, text,
					   offsetof(struct site, text));

	return site && (site->flags & SITE_ADDRESS) && reader->options->kallsyms ? site->resolved : site;
}

/* Reads "A;B;C" into @origin, whose frames have room for @room. */
int reader_stack(struct reader *reader, struct span text, struct origin *origin, u32 room);

int reader_add(struct reader *reader, const struct record *record);

/* Each finds or adds something of this input, and returns NULL if memory runs out. */
struct source *reader_source(struct reader *reader, bool recorded);
struct object *reader_object(struct reader *reader, struct span watch, struct span name,
			     struct span instance, bool recorded);

/* Notes that @cpu dropped events. @count is 0 or less if the kernel did not say how many. */
int reader_lost(struct reader *reader, u64 cpu, s64 count);

void reader_unread(struct reader *reader, s64 line_number);

#endif /* WHOCALLED_INPUT_READER_H */
