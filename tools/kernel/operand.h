/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Turns "req->pnode.prio" into the module's "arg1@8:s32". What is in the module's syntax already
 * needs no BTF.
 */
#ifndef WHOCALLED_KERNEL_OPERAND_H
#define WHOCALLED_KERNEL_OPERAND_H

#include "kernel/request.h"
#include "kernel/tracepoints.h"
#include "kernel/types.h"

/* Where operands are read, and where a refusal goes. */
struct scope {
	const char *target;
	struct types *types;
	bool waits;		/* the target and the symbols may be in a module that is not loaded */
	struct error *error;
};

enum form { FORM_NUMBER, FORM_HEX, FORM_DURATION, FORM_STRING, FORM_SYMBOL };

struct operand {
	const char *text;	/* as the user gave it */
	struct words path;	/* in the module's syntax, up to the type */
	char suffix[8];		/* the type; empty if the module knows it */
	enum form form;
	enum form natural;	/* for a pointer to char or to code, the text that it stands for */
	bool is_cast;		/* the user gave the type */
	bool is_result;		/* it may hold an errno */
	int field_error;	/* of tracepoint_field(), if it is a field: then nothing is known of it */
	bool points_to_record;
	bool is_signed;
	u32 size;		/* 0 if it is not known */

	/* Where names for its numbers may be found. At most one of these is not zeroed. */
	struct type type;
	struct event_field field;
};

/*
 * With @is_text, an argument or a result that has no type and no BTF is a string.
 * Call operand_free() even if it fails.
 */
int operand_parse(const struct scope *scope, const char *text, bool is_text, struct operand *operand);

/* Has an operand that is a number be read as FORM_STRING or FORM_SYMBOL. */
int operand_read_as(const struct scope *scope, struct operand *operand, enum form form);

static inline bool operand_is_text(const struct operand *operand)
{
	return operand->form == FORM_STRING || operand->form == FORM_SYMBOL;
}

void operand_print(const struct operand *operand, struct words *words);
void operand_free(struct operand *operand);

#endif /* WHOCALLED_KERNEL_OPERAND_H */
