/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What tracefs gives: the text of an event's format, and pages of a ring buffer. */
#ifndef WHOCALLED_KERNEL_RAW_H
#define WHOCALLED_KERNEL_RAW_H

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

struct raw_record {
	int type, pid;
	char *data;
	int size;
	int cpu;
	u64 time;
	s64 missed;	/* events that its CPU dropped just before it; -1 for an unknown number */
};

/* Sets @record's data, and the type and the pid that the data begins with. */
void raw_record_set(struct raw_record *record, char *data, int size);

typedef int (*record_fn)(void *data, const struct raw_record *record);

/* The running kernel's layout of a page. */
struct raw_layout {
	struct kbuffer *kbuffer;
	int long_size;
};

int raw_layout_init(struct raw_layout *layout, char *header_page);
void raw_layout_free(struct raw_layout *layout);

/* The records have no cpu, and do not say what was missed. */
int raw_each_record(struct raw_layout *layout, void *page, record_fn visit, void *data);

#endif /* WHOCALLED_KERNEL_RAW_H */
