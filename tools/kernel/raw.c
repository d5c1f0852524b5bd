// SPDX-License-Identifier: GPL-2.0-or-later
#include <event-parse.h>
#include <kbuffer.h>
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

int raw_layout_init(struct raw_layout *layout, char *header_page)
{
	struct tep_handle *tep = tep_alloc();

	if (!tep)
		return -ENOMEM;
	tep_parse_header_page(tep, header_page, strlen(header_page), sizeof(long));
	layout->long_size = tep_get_header_page_size(tep);
	tep_free(tep);
	layout->kbuffer = kbuffer_alloc(layout->long_size == 8 ? KBUFFER_LSIZE_8 : KBUFFER_LSIZE_4,
					KBUFFER_ENDIAN_SAME_AS_HOST);
	return layout->kbuffer ? 0 : -ENOMEM;
}

void raw_layout_free(struct raw_layout *layout)
{
	kbuffer_free(layout->kbuffer);
}

void raw_record_set(struct raw_record *record, char *data, int size)
{
	/* The kernel's struct trace_entry. */
	struct {
		__u16 type, flags;
		__s32 pid;
	} head;

	memcpy(&head, data, sizeof(head));
	record->type = head.type;
	record->pid = head.pid;
	record->data = data;
	record->size = size;
}

int raw_each_record(struct raw_layout *layout, void *page, record_fn visit, void *data)
{
	int err = kbuffer_load_subbuffer(layout->kbuffer, page) ? -EBADMSG : 0;
	struct raw_record record = {};

	for (char *at = kbuffer_read_event(layout->kbuffer, &record.time); at && !err;
	     at = kbuffer_next_event(layout->kbuffer, &record.time)) {
		raw_record_set(&record, at, kbuffer_event_size(layout->kbuffer));
		err = visit(data, &record);
	}
	return err;
}
