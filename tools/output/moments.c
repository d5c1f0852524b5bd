// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>
#include <stdlib.h>

#include "output/escape.h"
#include "output/moments.h"

/* The kernel numbers its events from 1 upwards, so the last number is free. */
#define MOMENT_TYPE 65535

#define CUT_MARK ";" WC_UNKNOWN

const char moment_format[] =
	"name: " WC_MOMENT_EVENT "\n"
	"ID: 65535\n"
	"format:\n"
	"\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n"
	"\tfield:unsigned char common_flags;\toffset:2;\tsize:1;\tsigned:0;\n"
	"\tfield:unsigned char common_preempt_count;\toffset:3;\tsize:1;\tsigned:0;\n"
	"\tfield:int common_pid;\toffset:4;\tsize:4;\tsigned:1;\n"
	"\n"
	"\tfield:__data_loc char[] text;\toffset:8;\tsize:4;\tsigned:0;\n"
	"\n"
	"print fmt: \"%s\", __get_str(text)\n";

/* The record, which its text follows. */
struct moment_record {
	struct raw_entry entry;
	u32 text;	/* its size << 16, and its offset */
};

static int add_record(struct moments *moments, size_t room, const char *lead, const char *row)
{
	size_t fixed = sizeof(struct moment_record) + strlen(lead) + 1, len = strlen(row), text_size, size;
	const char *cut = fixed + len > room ? memrchr(row, ';', room - fixed - strlen(CUT_MARK)) : NULL;
	struct moment_record *record;
	int err;

	if (cut)
		len = cut - row;
	text_size = strlen(lead) + len + (cut ? strlen(CUT_MARK) : 0) + 1;
	size = roundup(sizeof(*record) + text_size, sizeof(u32));
	if (size > room)
		return -E2BIG;
	record = calloc(1, size);
	if (!record)
		return -ENOMEM;

	*record = (struct moment_record){
		.entry = { .type = MOMENT_TYPE, .pid = moments->pid }, .text = text_size << 16 | sizeof(*record),
	};
	stpcpy(mempcpy(stpcpy((char *)(record + 1), lead), row, len), cut ? CUT_MARK : "");
	err = packer_add(moments->packer, &(struct raw_record){
		.data = (char *)record, .size = (int)size, .time = moments->time,
	}, false);
	free(record);
	return err;
}

/* Cuts the stack that follows @key in @row to at most @most bytes. */
static void cut_stack(char *row, const char *key, size_t most)
{
	char *stack = strstr(row, key), *rest = stack ? strchrnul(stack + 1, ' ') : NULL;
	char *cut = stack && (size_t)(rest - stack) > most ? memrchr(stack, ';', most - strlen(CUT_MARK)) : NULL;

	if (cut)
		memmove(mempcpy(cut, CUT_MARK, strlen(CUT_MARK)), rest, strlen(rest) + 1);
}

/*
 * The stacks of a cause and of a lock's holder come before the caller, so in a row that is too
 * long each gets only a third of the room.
 */
int moments_add(struct moments *moments, const char *lead, const char *row)
{
	size_t room = MIN(packer_room(moments->packer), UINT16_MAX + 1 - sizeof(u32));
	char *shorter;
	int err;

	if (sizeof(struct moment_record) + strlen(lead) + strlen(row) < room)
		return add_record(moments, room, lead, row);
	shorter = strdup(row);
	if (!shorter)
		return -ENOMEM;
	cut_stack(shorter, " cause_stack=", room / 3);
	cut_stack(shorter, " holder_stack=", room / 3);
	err = add_record(moments, room, lead, shorter);
	free(shorter);
	return err;
}

int moments_name_task(struct packer *packer, struct packed_task *task, const struct raw_record *record)
{
	struct moments moments = { packer, record->time, record->pid };
	char comm[WC_COMM_SIZE] = "", *escaped = escape_copy(memcpy(comm, record->comm, sizeof(comm) - 1), " =;\\");
	int err = escaped ? moments_add(&moments, WC_MOMENT_OF_TASK "name=", escaped) : -ENOMEM;

	free(escaped);
	*task = (struct packed_task){ .is_named = true, .pid = record->pid };
	memcpy(task->comm, record->comm, sizeof(task->comm));
	return err;
}
