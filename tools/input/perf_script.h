/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The text of "perf script". The thread's process, the CPU and the period are optional, and a
 * line for each frame follows:
 *
 *   sh 298/298 [000] 72.000100: 1 kmem:kmalloc: call_site=f+0x1f ...
 *           ffffffff81001044 __kmalloc+0x44 ([kernel.kallsyms])
 */
#ifndef WHOCALLED_INPUT_PERF_SCRIPT_H
#define WHOCALLED_INPUT_PERF_SCRIPT_H

#include "input/columns.h"
#include "input/reader.h"

/* The sample whose frames are being read. */
struct perf_sample {
	bool is_open;
	bool has_frames;
	bool is_settled;	/* its frames would change nothing in the report */
	struct context context;
	u64 last_address;
	bool last_is_inlined;	/* and so gives its place to a next frame at the same address */
};

/* columns->event is left without the tracepoint's system. */
bool perf_script_parse_columns(struct span line, struct columns *columns);

/* Call once the event with these columns has been read. */
void perf_script_begin_sample(struct perf_sample *sample, struct reader *reader,
			      const struct context *context);

/* Returns -EBADMSG if @p is no frame. Frames of user space are passed over. */
int perf_script_read_frame(struct perf_sample *sample, struct reader *reader, const char *p,
			   const char *end);

#endif /* WHOCALLED_INPUT_PERF_SCRIPT_H */
