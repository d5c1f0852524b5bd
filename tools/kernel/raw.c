// SPDX-License-Identifier: GPL-2.0-or-later
#include <event-parse.h>
#include <string.h>

#include "kernel/raw.h"

int raw_each_field(const char *format, field_fn visit, void *data)
{
	struct tep_handle *tep = tep_alloc();
	struct tep_event *event = NULL;
	int err;

	if (!tep)
		return -ENOMEM;
	tep_set_loglevel(TEP_LOG_NONE);
	/* The fields are good even if the library cannot make sense of how they are printed. */
	tep_parse_format(tep, &event, format, strlen(format), "");
	err = event ? 0 : -EBADMSG;
	for (struct tep_format_field *field = event ? event->format.fields : NULL; field && !err;
	     field = field->next)
		err = visit(data, &(struct raw_field){
			.name = field->name,
			.type = field->type,
			.event_type = event->id,
			.offset = field->offset,
			.size = field->size,
			.is_signed = field->flags & TEP_FIELD_IS_SIGNED,
			.is_string = strstr(field->type, "char[") && !strstr(field->type, "unsigned"),
			.is_integer = !(field->flags & TEP_FIELD_IS_ARRAY) && field->size <= 8,
		});
	tep_free(tep);
	return err;
}

struct wanted_fields {
	const char *const *names;
	int *offsets;
	size_t count;
	struct raw_layout *layout;
};

static int note_field(void *data, const struct raw_field *field)
{
	const struct wanted_fields *wanted = data;

	wanted->layout->type = field->event_type;
	wanted->layout->fixed_size = MAX(wanted->layout->fixed_size, field->offset + field->size);
	for (size_t i = 0; i < wanted->count; i++)
		if (!strcmp(field->name, wanted->names[i]))
			wanted->offsets[i] = field->offset;
	return 0;
}

int raw_find_fields(const char *format, const char *const *names, int *offsets, size_t count,
		    struct raw_layout *layout)
{
	return raw_each_field(format, note_field, &(struct wanted_fields){ names, offsets, count, layout });
}

int raw_long_size(char *header_page)
{
	struct tep_handle *tep = tep_alloc();
	int size;

	if (!tep)
		return -ENOMEM;
	tep_parse_header_page(tep, header_page, strlen(header_page), sizeof(long));
	size = tep_get_header_page_size(tep);
	tep_free(tep);
	return size;
}

void raw_record_set(struct raw_record *record, char *data, int size)
{
	struct raw_entry entry;

	memcpy(&entry, data, sizeof(entry));
	record->type = entry.type;
	record->pid = entry.pid;
	record->data = data;
	record->size = size;
}
