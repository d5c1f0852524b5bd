/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What tracefs gives: the text of an event's format, and its records. */
#ifndef WHOCALLED_KERNEL_RAW_H
#define WHOCALLED_KERNEL_RAW_H

#include "trace/abi.h"
#include "util/types.h"

struct raw_field {
	const char *name, *type;
	int event_type, offset, size;
	bool is_signed;
	bool is_string;		/* an array of char, of a fixed length or not */
	bool is_integer;	/* or a pointer: what an operand can read */
};

/* A result other than 0 ends the walk, and is returned. */
typedef int (*field_fn)(void *data, const struct raw_field *field);

int raw_each_field(const char *format, field_fn visit, void *data);

struct raw_layout {
	int type;
	int fixed_size;	/* of a record, before its strings */
};

/* Sets offsets[i] for each of the @count names that is a field, and fills the zeroed @layout. */
int raw_find_fields(const char *format, const char *const *names, int *offsets, size_t count,
		    struct raw_layout *layout);

/* The kernel's struct trace_entry, with which every record begins. */
struct raw_entry {
	__u16 type;
	u8 flags, preempt_count;
	int pid;
};

struct raw_record {
	int type, pid;
	const char *comm;	/* the task's name, in WC_COMM_SIZE bytes */
	char *data;
	int size;
	int cpu;
	u64 time;
	s64 missed;	/* events that its CPU dropped just before it; -1 for an unknown number */
};

/* Sets @record's data, and the type and the pid that the data begins with. */
void raw_record_set(struct raw_record *record, char *data, int size);

typedef int (*record_fn)(void *data, const struct raw_record *record);

/* The size of the kernel's long, from the text of events/header_page; or -ENOMEM. */
int raw_long_size(char *header_page);

#endif /* WHOCALLED_KERNEL_RAW_H */
