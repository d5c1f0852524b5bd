/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the kernel and the tools print around a trace: banners, and counts of lost events. */
#ifndef WHOCALLED_INPUT_NOTICES_H
#define WHOCALLED_INPUT_NOTICES_H

#include "input/reader.h"

/* Counts the loss that a line which begins with "#" tells of, if any. */
int notices_read_comment(struct reader *reader, const char *p);

/* Returns -EBADMSG if @p is no notice. */
int notices_read(struct reader *reader, const char *p);

#endif /* WHOCALLED_INPUT_NOTICES_H */
