// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/notices.h"

/* The header says how many events the buffer holds, and how many were written to it. */
int notices_read_comment(struct reader *reader, const char *p)
{
	u64 kept, written;

	/* The kernel prints this only if events were overwritten, and the header may have been cut off. */
	if (starts_with(p, "##### CPU ") && strstr(p, " buffer started ") && !reader->told_of_overrun) {
		reader->told_of_overrun = true;
		return reader_lost(reader, MAX_CPUS, -1);
	}

	if (take(&p, "# latency: ") && strchr(p, '#'))
		p = strchr(p, '#') + 1;
	else if (!take(&p, "# entries-in-buffer/entries-written: "))
		return 0;

	if (!take_decimal(&p, &kept) || !take(&p, "/") || !take_decimal(&p, &written) || written <= kept)
		return 0;
	reader->told_of_overrun = true;
	return reader_lost(reader, MAX_CPUS, (s64)((written - kept) & INT64_MAX));
}

/* "CPU:1 [LOST 12 EVENTS]", or trace-cmd's "CPU:1 [12 EVENTS DROPPED]"; both may lack the number. */
static int read_lost(struct reader *reader, const char *p)
{
	u64 cpu, count = 0;
	bool counted;

	if (!take_decimal(&p, &cpu) || !take(&p, " ["))
		return -EBADMSG;
	take(&p, "LOST ");
	counted = take_decimal(&p, &count) && take(&p, " ");
	if (!take(&p, "EVENTS"))
		return -EBADMSG;
	return reader_lost(reader, cpu, counted ? (s64)(count & INT64_MAX) : -1);
}

/* Of trace-cmd, atrace, a dump to the kernel's log, and function_graph at a switch of tasks. */
static bool is_banner(const char *p)
{
	static const char *const banners[] = {
		"cpus=", "version = ", "TRACE:", "capturing trace...", "Dumping ftrace ",
		"(ftrace buffer empty)", "--------------------", NULL
	};

	return starts_with_any(p, banners) || (starts_with(p, "CPU ") && strstr(p, " is empty"));
}

/* The console's words, and the journal's two. */
static bool tells_of_lost_messages(const char *p)
{
	return strstr(p, " printk messages dropped") || starts_with(p, "/dev/kmsg buffer overrun") ||
	       (starts_with(p, "Missed ") && strstr(p, " kernel messages"));
}

int notices_read(struct reader *reader, const char *p)
{
	if (is_banner(p))
		return 0;
	/* The next stack may be that of an event which was among them, on any CPU. */
	if (tells_of_lost_messages(p))
		return reader_lost(reader, MAX_CPUS, -1) ?: join_flush_all(reader);
	p = strstr(p, "CPU:");
	return p ? read_lost(reader, p + strlen("CPU:")) : -EBADMSG;
}
